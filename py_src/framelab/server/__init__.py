"""Serves a site over HTTP."""
