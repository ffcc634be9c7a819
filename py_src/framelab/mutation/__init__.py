"""Mutation testing: finds the edits to a solution that change its behaviour and pass its check."""
