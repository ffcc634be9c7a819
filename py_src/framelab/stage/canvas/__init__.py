"""Wrappers for canvas objects, which queue drawing calls for replay in one batch."""
