"""Framing and protocol. Pure: bytes and time in, bytes and events out."""
