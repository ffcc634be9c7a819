"""Attaches problem codes to exceptions."""

from framelab.core.problem import Parameters

_CODE_ATTRIBUTE = "_framelab_code"


def tag_exception[Error: BaseException](
    error: Error, code: str, **parameters: str | float
) -> Error:
    """Uses an attribute, not a subclass, so a program sees the type that Python would raise."""
    vars(error)[_CODE_ATTRIBUTE] = (code, parameters)
    return error


def classify_exception(error: BaseException) -> tuple[str, Parameters]:
    code, parameters = vars(error).get(_CODE_ATTRIBUTE, ("exception", {}))
    return code, {"type": type(error).__name__, **parameters}
