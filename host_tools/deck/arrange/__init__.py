"""Laying items out on cards."""
