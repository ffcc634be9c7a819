"""Recognizes JavaScript objects without importing Pyodide, so callers also run on CPython."""

# The top-level packages whose classes belong to Pyodide or to the stage, and not to a program.
STAGE_PACKAGE = __name__.partition(".")[0]
INTERNAL_PACKAGES = frozenset({STAGE_PACKAGE, "pyodide", "_pyodide"})
# The `__module__` of the `JsProxy` subclasses that Pyodide creates.
PROXY_CLASS_MODULE = "pyodide.ffi"


class JsObjectWrapper:
    """Base class of a Python object that a program holds instead of a `JsProxy`."""

    __slots__ = ()

    # Private to Pyodide: makes `isinstance(wrapper, JsProxy)` true, as for the proxy itself.
    _js_type_flags = 0


def is_js_object(value: object) -> bool:
    """Return whether `value` is a `JsProxy` or a `JsObjectWrapper`. Runs no code of `value`."""
    return any(cls is JsObjectWrapper or cls.__name__ == "JsProxy" for cls in type(value).__mro__)
