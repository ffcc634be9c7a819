"""Teach animation in Python, in the browser."""
