"""Resets the interpreter between runs, which is much faster than starting a new one."""
