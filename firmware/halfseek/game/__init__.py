"""The rules, the table and the bots. Pure: no clock, no I/O, no drawing."""
