"""The parts of the play screen, some of which the quiet modes use too."""
