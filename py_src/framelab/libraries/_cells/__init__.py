"""Runs a step's cells. It is a download of its own, which a lab without cells never requests."""
