"""The `halfseek` command: all that runs on a computer. `cli.py` lists its parts."""
