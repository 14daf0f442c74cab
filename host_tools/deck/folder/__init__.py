"""Editing a deck in its folder. `deck_folder.DeckFolder` is the way in, for commands and the studio."""
