"""Reading a deck's folder, and pictures however they were saved."""
