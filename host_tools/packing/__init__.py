"""What decks and the interface share on their way into a pack."""
