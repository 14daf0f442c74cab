"""Decks: their sources, checks, packs and printed form."""
