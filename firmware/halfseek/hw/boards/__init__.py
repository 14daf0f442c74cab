"""One wiring file for each board. `docs/boards.md` lists the settings."""
