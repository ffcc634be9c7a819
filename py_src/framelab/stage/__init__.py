"""The part of Framelab that runs in Pyodide, beside the student's program."""
