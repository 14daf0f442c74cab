"""Turning a drawing of a whole thing into an item's half. `halving` is the way in.

picture -> scan (or sheet) -> figure -> axis -> sticker
"""
