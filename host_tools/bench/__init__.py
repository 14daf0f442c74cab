"""Measuring the firmware."""
