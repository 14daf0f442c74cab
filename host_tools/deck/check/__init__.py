"""What can be wrong with a card or a deck, and pictures that show it."""
