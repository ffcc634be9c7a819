"""Data that the commands and the stage share. It uses only the standard library of Python 3.14."""
