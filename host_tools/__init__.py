"""The `halfseek` command: the simulator, the deck tools, the flasher and the benchmark."""
