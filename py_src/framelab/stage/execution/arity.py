"""As in JavaScript, a callback may omit parameters for its trailing arguments."""

import inspect
from collections.abc import Callable
from types import FunctionType, MethodType

Parameter = inspect.Parameter


def get_max_argument_count(callback: Callable[..., object]) -> int | None:
    """Return how many positional arguments `callback` accepts, or None for any number."""
    is_bound = type(callback) is MethodType
    function = callback.__func__ if type(callback) is MethodType else callback
    # `inspect.signature` is too slow for every frame.
    if type(function) is FunctionType and not function.__code__.co_flags & inspect.CO_VARARGS:
        return max(function.__code__.co_argcount - is_bound, 0)
    try:
        kinds = [parameter.kind for parameter in inspect.signature(callback).parameters.values()]
    except TypeError, ValueError:
        return None
    if Parameter.VAR_POSITIONAL in kinds:
        return None
    return kinds.count(Parameter.POSITIONAL_ONLY) + kinds.count(Parameter.POSITIONAL_OR_KEYWORD)


def call_with_accepted_arguments(callback: Callable[..., object], *arguments: object) -> object:
    return callback(*arguments[: get_max_argument_count(callback)])
