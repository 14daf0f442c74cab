"""The game in a browser: the static site, and the server that puts it on a home network."""
