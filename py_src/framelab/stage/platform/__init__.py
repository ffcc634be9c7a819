"""The stage's access to the browser, and to the private API of Pyodide and CPython."""
