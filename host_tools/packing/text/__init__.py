"""Words as pictures, so that a device needs no font."""
