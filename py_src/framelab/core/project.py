"""The unit that is run, stored and graded. site/src/protocol/project.ts is its counterpart."""

MAIN_FILE = "main.py"
STAGE_FILE = "stage.html"

type Project = dict[str, str | bytes]
"""Text or binary content, by path. Paths are relative and use `/`. `MAIN_FILE` is always text."""
