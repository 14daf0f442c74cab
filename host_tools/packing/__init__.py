"""Pack files, and how pictures and words are encoded in them. Nothing here reads a deck's folder."""
