"""Builds the files of a static site from a course."""
