"""All that exists because this is a small chip: starting it, pacing it, and minding its heap."""
