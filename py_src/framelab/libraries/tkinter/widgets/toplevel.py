"""`Tk`, `Toplevel`, and the window manager's methods."""

import re
from typing import Any

from framelab.core.i18n import gettext_noop

from ..application import Application, live_applications, replace_default_root
from ..commands import parse_command, register_command
from ..desktop import SCREEN_HEIGHT, SCREEN_WIDTH
from ..errors import METHOD_MESSAGE, TclError, create_unsupported_error
from ..event_loop import loop, report_exception
from ..tcl_values import parse_boolean, parse_choice, parse_float, parse_int, to_string
from ..unsupported import add_unsupported_methods, report_no_effect
from ..widget import BaseWidget, Misc
from .toplevel_peer import ToplevelPeer

_GEOMETRY = r"=?(?:(\d+)x(\d+))?(?:([-+])(-?\d+)([-+])(-?\d+))?"
# Those after `-type` exist on Windows or macOS only, and worksheets are written there.
_COSMETIC_ATTRIBUTES = ("-type", "-toolwindow", "-transparentcolor", "-transparent", "-disabled")


def _require_peer(window: Wm) -> ToplevelPeer:
    peer: ToplevelPeer = window._tk_peer
    peer.require_alive("wm")
    return peer


def _update_window(window: Wm, **changes: Any) -> str:
    """Returns the empty string, as a Tcl command with no result does."""
    peer = _require_peer(window)
    vars(peer).update(changes)
    peer.on_request()
    peer.schedule_render()
    return ""


class Wm:
    _tk_peer: Any

    def wm_title(self, string: object = None) -> str:
        if string is None:
            return _require_peer(self).title
        return _update_window(self, title=to_string(string))

    def wm_geometry(self, newGeometry: object = None) -> str:
        peer = _require_peer(self)
        if newGeometry is None:
            return "{}x{}+{}+{}".format(peer.width, peer.height, *peer.screen_position)
        text = to_string(newGeometry)
        match = re.fullmatch(_GEOMETRY, text)
        if not match:
            message = f'bad geometry specifier "{text}"'
            raise TclError(message, code="tk-bad-geometry", geometry=text)
        if match[1] or not text:
            peer.explicit_size = (int(match[1]), int(match[2])) if text else None
        if match[3]:
            width, height = peer.explicit_size or (peer.width, peer.height)
            x, y = int(match[4]), int(match[6])
            peer.screen_position = (
                x if match[3] == "+" else SCREEN_WIDTH - width - x,
                y if match[5] == "+" else SCREEN_HEIGHT - height - y,
            )
        return _update_window(self)

    def wm_minsize(self, width: object = None, height: object = None) -> Any:
        if width is None:
            return _require_peer(self).min_size
        _update_window(self, min_size=(parse_int(width), parse_int(height)))

    def wm_maxsize(self, width: object = None, height: object = None) -> Any:
        if width is None:
            max_width, max_height = _require_peer(self).max_size
            return max_width or SCREEN_WIDTH, max_height or SCREEN_HEIGHT
        _update_window(self, max_size=(parse_int(width), parse_int(height)))

    def wm_resizable(self, width: object = None, height: object = None) -> Any:
        if width is None:
            return _require_peer(self).resizable
        if height is None:
            raise TclError('wrong # args: should be "wm resizable window ?width height?"')
        flags = (int(parse_boolean(width)), int(parse_boolean(height)))
        return _update_window(self, resizable=flags)

    def wm_state(self, newstate: object = None) -> str:
        if newstate is None:
            return _require_peer(self).state
        if newstate != "zoomed":
            newstate = parse_choice(newstate, ("normal", "iconic", "withdrawn"), "argument")
        return _update_window(self, state=newstate)

    def wm_withdraw(self) -> str:
        return _update_window(self, state="withdrawn")

    def wm_iconify(self) -> str:
        return _update_window(self, state="iconic")

    def wm_deiconify(self) -> str:
        return _update_window(self, state="normal")

    def wm_overrideredirect(self, boolean: object = None) -> bool | None:
        if boolean is None:
            return not _require_peer(self).has_title_bar or None
        _update_window(self, has_title_bar=not parse_boolean(boolean))
        return None

    def wm_transient(self, master: object = None) -> Any:
        if master is None:
            return _require_peer(self).transient_master or ""
        return _update_window(self, transient_master=master)

    def wm_protocol(self, name: str | None = None, func: Any = None) -> Any:
        protocols = _require_peer(self).protocols
        if name is None:
            return tuple(protocols)
        if func is None:
            return register_command(protocols[name]) if name in protocols else ""
        protocols.pop(name, None)
        if callback := parse_command(func):
            protocols[name] = callback
        return ""

    def wm_attributes(self, *args: Any, return_python_dict: bool = False, **kwargs: Any) -> Any:
        attributes = _require_peer(self).attributes
        if not (args or kwargs):
            pairs = [(f"-{name}", value) for name, value in attributes.items()]
            return dict(attributes) if return_python_dict else sum(pairs, ())
        options = [f"-{name}" for name in attributes] + ["-type"]
        if len(args) == 1:
            name = parse_choice(f"-{args[0].removeprefix('-')}", options, "attribute")
            return attributes.get(name[1:], "")
        changes = dict(zip(args[::2], args[1::2], strict=False))
        for option, value in (changes | {f"-{key}": kwargs[key] for key in kwargs}).items():
            if option in _COSMETIC_ATTRIBUTES:
                report_no_effect(option)
            elif (name := parse_choice(option, options, "attribute")[1:]) == "alpha":
                attributes[name] = min(max(parse_float(value), 0.0), 1.0)
            else:
                attributes[name] = int(parse_boolean(value))
        return _update_window(self)

    def wm_iconbitmap(self, bitmap: object = None, default: object = None) -> str:
        if bitmap or default:
            report_no_effect("iconbitmap()")
        return ""

    def wm_iconphoto(self, default: object = False, *args: object) -> None:
        report_no_effect("iconphoto()")

    def wm_iconname(self, newName: object = None) -> str:
        if newName is None:
            return _require_peer(self).icon_name
        return _update_window(self, icon_name=to_string(newName))

    def wm_grid(self, *args: object, **kwargs: object) -> None:
        """Programs call `root.grid()` by mistake. With no arguments it is only a query."""
        if args or kwargs:
            raise create_unsupported_error("wm_grid", METHOD_MESSAGE)


add_unsupported_methods(
    Wm,
    """wm_aspect wm_client wm_colormapwindows wm_command wm_focusmodel wm_forget wm_frame wm_group
    wm_iconmask wm_iconposition wm_iconwindow wm_manage wm_positionfrom wm_sizefrom""",
)
for _name, _method in list(vars(Wm).items()):
    if _name.startswith("wm_"):
        setattr(Wm, _name.removeprefix("wm_"), _method)


class RootPeer(ToplevelPeer):
    def destroy(self) -> None:
        if not self.is_destroyed:
            super().destroy()
            self.app.close()
            replace_default_root(self.widget, None)


class Tk(Misc, Wm):
    _w = "."

    def __init__(
        self,
        screenName: str | None = None,
        baseName: str | None = None,
        className: str = "Tk",
        useTk: object = True,
        sync: object = False,
        use: object = None,
    ) -> None:
        if not isinstance(screenName, str | None):
            type_name = type(screenName).__name__
            raise TypeError(f"create() argument 1 must be str or None, not {type_name}")
        if not useTk:
            raise create_unsupported_error(
                "Tcl",
                gettext_noop("A {feature} interpreter is not supported by Framelab's tkinter"),
            )
        self.master, self.children, self.tk = None, {}, Application()
        self._tk_peer = peer = RootPeer(self, self.tk, None, ".")
        peer.child_widgets = self.children
        peer.create({"class": className.capitalize(), "use": use or ""})
        peer.title = className[:1].lower() + className[1:]
        live_applications.append(self.tk)
        replace_default_root(None, self)
        loop.handle_exception = lambda error: self.report_callback_exception(
            type(error), error, error.__traceback__
        )

    def report_callback_exception(self, exc: object, val: BaseException, tb: object) -> None:
        report_exception(val)

    def call(self, *args: object) -> Any:
        return self.tk.call(*args)

    eval = call


add_unsupported_methods(Tk, "loadtk readprofile")


class Toplevel(BaseWidget, Wm):
    _peer_class = ToplevelPeer
