"""Declares, resolves and validates options."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from framelab.core.i18n import gettext_noop

from .commands import parse_command
from .errors import TclError, create_unsupported_error
from .tcl_values import parse_choice, to_string
from .unsupported import report_no_effect

__all__ = ["Option", "OptionTable", "choice", "merge_options", "optional", "parse_command"]

type Parser = Callable[[Any], Any]


class Option(NamedTuple):
    """A value other than `default` raises unless `is_supported`, and warns unless `has_effect`."""

    default: Any
    parse: Parser = to_string
    is_supported: bool = True
    has_effect: bool = True


class OptionTable:
    def __init__(self, options: dict[str, Option], aliases: Mapping[str, str] = {}) -> None:
        self.options = options
        self.aliases = {alias: name for alias, name in aliases.items() if name in options}

    def resolve_name(self, name: str) -> str:
        """Return the option that `name` is, is an alias of, or is a unique prefix of."""
        if name in self.options:
            return name
        if name in self.aliases:
            return self.aliases[name]
        names = [*self.options, *self.aliases]
        matches = [other for other in names if other.startswith(name)]
        if len(matches) == 1:
            return self.resolve_name(matches[0])
        raise TclError(
            f'unknown option "-{name}"',
            code="tk-unknown-option",
            option=name,
            options=" ".join(names),
        )

    def parse_options(self, options: Mapping[str, Any]) -> dict[str, tuple[Any, Any]]:
        """Return the raw and the parsed value of each of `options`, by its full name."""
        results = {}
        for key, raw_value in options.items():
            name = self.resolve_name(key)
            option = self.options[name]
            value = option.parse(raw_value)
            is_implemented = option.is_supported and option.has_effect
            if not is_implemented and value != option.parse(option.default):
                if not option.is_supported:
                    raise create_unsupported_error(
                        name,
                        gettext_noop("The option {feature} is not supported by Framelab's tkinter"),
                    )
                report_no_effect(name)
            results[name] = (raw_value, value)
        return results


def merge_options(cnf: Any, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Merge a method's dictionary argument with its keywords. `from_` becomes `from`."""
    options = {**dict(cnf), **keywords} if cnf else keywords
    return {name.removesuffix("_"): value for name, value in options.items() if value is not None}


def choice(kind: str, *choices: str) -> Parser:
    return lambda value: parse_choice(value, choices, kind)


def optional(parse: Parser) -> Parser:
    """Return a parser that also accepts the empty string, as None."""
    return lambda value: None if isinstance(value, str) and not value else parse(value)


parse_anchor = choice("anchor", "n", "ne", "e", "se", "s", "sw", "w", "nw", "center")
parse_justify = choice("justification", "left", "right", "center")
parse_relief = choice("relief", "flat", "groove", "raised", "ridge", "solid", "sunken")
