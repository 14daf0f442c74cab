"""The firmware's entry and hardware for a web page. `halfseek web` ships it, and no handheld has it."""
