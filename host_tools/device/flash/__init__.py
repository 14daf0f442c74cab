"""`halfseek flash`: selecting the files for a device, and copying them to it safely."""
