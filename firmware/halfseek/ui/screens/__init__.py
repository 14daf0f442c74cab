"""A file for each screen. `App.show` takes the name of the file."""
