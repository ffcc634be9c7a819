"""Runs checks against a student's program. docs/checks.md is the API reference."""

from framelab.stage.checks.runner import run_check

__all__ = ["run_check"]
