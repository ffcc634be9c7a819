"""The browser and standard-library functions that the stage replaces for a program."""
