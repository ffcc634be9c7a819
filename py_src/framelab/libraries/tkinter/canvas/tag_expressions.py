"""Compiles tag expressions such as `enemy && !(boss || hidden)`."""

import re
from collections.abc import Callable, Container
from functools import lru_cache

from ..errors import TclError

type Predicate = Callable[[Container[str]], bool]

_QUOTED_TAG = r'"(?:\\.|[^"\\])*"?'
_TOKEN = rf'{_QUOTED_TAG}|&&|\|\||[&|^!()]|[^\s&|^!()"](?:[^&|^!()"]*[^\s&|^!()"])?'


@lru_cache(1024)
def compile_expression(text: str) -> Predicate | None:
    """Return a predicate on an item's tags, or None if `text` is a plain tag."""
    if not any(operator in text for operator in ("&&", "||", "^", "!")):
        return None
    if not re.search(r"&&|\|\||[!^]", re.sub(_QUOTED_TAG, " ", text)):
        return None
    return _parse_expression(re.findall(_TOKEN, text)[::-1])


def _create_error(description: str) -> TclError:
    return TclError(f"{description} in tag search expression")


def _parse_expression(tokens: list[str]) -> Predicate:
    """Pops from `tokens`. Tk gives `&&` and `||` one precedence, and groups them from the right."""
    operands = [_parse_operand(tokens)]
    while (operator := tokens.pop() if tokens else ")") == "^":
        operands.append(_parse_operand(tokens))

    def evaluate_left(tags: Container[str]) -> bool:
        return sum([operand(tags) for operand in operands]) % 2 == 1

    if operator == ")":
        return evaluate_left
    if operator in ("&", "|"):
        raise _create_error(f"singleton '{operator}'")
    if operator not in ("&&", "||"):
        raise _create_error("invalid boolean operator")
    evaluate_right = _parse_expression(tokens)
    if operator == "&&":
        return lambda tags: evaluate_left(tags) and evaluate_right(tags)
    return lambda tags: evaluate_left(tags) or evaluate_right(tags)


def _parse_operand(tokens: list[str]) -> Predicate:
    if not tokens:
        raise _create_error("missing tag")
    token = tokens.pop()
    if token == "!":
        if tokens[-1:] == ["!"]:
            raise _create_error("too many '!'")
        operand = _parse_operand(tokens)
        return lambda tags: not operand(tags)
    if token == "(":
        return _parse_expression(tokens)
    if token[0] in "&|^)":
        raise _create_error("unexpected operator")
    if token[0] == '"':
        if not re.fullmatch(_QUOTED_TAG.removesuffix("?"), token):
            raise _create_error("missing endquote")
        token = re.sub(r"\\(.)", r"\1", token[1:-1])
        if not token:
            raise _create_error("null quoted tag string")
    return lambda tags: token in tags
