"""Games with no screens: the firmware's own rules and link, on a virtual clock and a model network."""
