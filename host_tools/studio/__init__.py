"""The studio: a page on which a teacher makes a deck of drawings. `docs/studio.md` is its manual."""
