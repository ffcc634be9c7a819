"""Grades the work files that students submit."""
