"""The exceptions of `tkinter`. Their problem codes select the advice that is shown with them."""

from framelab.core.i18n import gettext, gettext_noop
from framelab.stage.platform.errors import tag_exception

NAME_MESSAGE = gettext_noop("{feature} is not supported by Framelab's tkinter")
METHOD_MESSAGE = gettext_noop("The method {feature}() is not supported by Framelab's tkinter")
COMMAND_MESSAGE = gettext_noop(
    'The Tcl command "{feature}" is not supported by Framelab\'s tkinter'
)


class TclError(Exception):
    def __init__(self, *args: object, code: str | None = None, **parameters: str | float) -> None:
        super().__init__(*args)
        if code:
            tag_exception(self, code, **parameters)


def create_unsupported_error(feature: str, message: str = NAME_MESSAGE) -> NotImplementedError:
    """Not a `TclError`, which `turtle` and many programs catch and ignore.

    `feature` is an identifier. It fills that placeholder of `message`, which `gettext_noop` marks.
    """
    error = NotImplementedError(gettext(message, feature=feature))
    return tag_exception(error, "tk-unsupported", feature=feature)
