"""Converts a Jupyter notebook to a lab."""
