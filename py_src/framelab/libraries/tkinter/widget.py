"""The base classes of the public widgets."""

from typing import Any, ClassVar

from framelab.core.i18n import gettext_noop

from .application import Application, get_default_root
from .commands import Callback, register_command
from .desktop import desktop
from .errors import TclError, create_unsupported_error
from .event_methods import EventMethods
from .geometry.methods import ContainerMethods, Grid, Pack, Place
from .options import merge_options
from .peer import Peer
from .tcl_values import parse_boolean, parse_choice, parse_float, parse_int, to_string
from .unsupported import add_unsupported_methods, report_no_effect
from .window_info import WindowInfoMethods


def _describe_option(peer: Peer, name: str) -> tuple[Any, ...]:
    default = peer.option_table.options[name].default
    return name, name, name.capitalize(), default, peer.get_option(name)


def _restack(peer: Peer, sibling: object, is_raising: bool) -> None:
    peer.require_alive("raise" if is_raising else "lower")
    # Windows lie side by side, so they have no stacking order.
    if peer.is_toplevel or not peer.parent:
        return
    siblings = [child for child in peer.parent.children if child is not peer]
    index = len(siblings) if is_raising else 0
    if sibling is not None:
        other = peer.app.get_peer(sibling)
        reference = next((a for a in other.walk_ancestors() if a.parent is peer.parent), None)
        if reference is None:
            verb, preposition = ("raise", "above") if is_raising else ("lower", "below")
            raise TclError(f'can\'t {verb} "{peer.path}" {preposition} "{other.path}"')
        if reference is peer:
            return
        index = siblings.index(reference) + is_raising
    siblings.insert(index, peer)
    if siblings != peer.parent.children:
        peer.parent.children = siblings
        if peer.node:
            peer.attach_node(peer.node)
            desktop.restore_dom_focus()


def _parse_or_raise_value_error(parse: Callback, value: object) -> Any:
    try:
        return parse(value)
    except TclError as error:
        raise ValueError(str(error)) from None


class Misc(EventMethods, WindowInfoMethods, ContainerMethods):
    _tk_peer: Any
    _w: str
    tk: Application
    master: Any
    children: dict[str, Any]

    def __str__(self) -> str:
        return self._w

    def __repr__(self) -> str:
        module = type(self).__module__
        if module.startswith("tkinter."):
            module = "tkinter.ttk" if ".ttk" in module else "tkinter"
        return f"<{module}.{type(self).__qualname__} object {self._w}>"

    def _require_peer(self) -> Any:
        """Return the peer, or raise Tk's error if the widget is destroyed."""
        self._tk_peer.require_alive()
        return self._tk_peer

    def _root(self) -> Any:
        return [*self._tk_peer.walk_ancestors()][-1].widget

    def _get_element(self) -> Any:
        """Return the element that a user acts on, or None until it is rendered."""
        peer = self._tk_peer
        node = peer.get_focus_node()
        return node.element if node else peer.element

    def destroy(self) -> None:
        peer = self._tk_peer
        if peer.app.is_destroyed:
            peer.require_alive("destroy")
        # A subclass may extend `destroy`.
        for child in list(peer.children):
            if not child.is_destroyed:
                type(child.widget).destroy(child.widget)
        peer.destroy()

    def configure(self, cnf: Any = None, **kw: Any) -> Any:
        peer = self._tk_peer
        peer.require_alive()
        table = peer.option_table
        if isinstance(cnf, str):
            return _describe_option(peer, table.resolve_name(cnf))
        if cnf is None and not kw:
            aliases = {alias: (alias, f"-{name}") for alias, name in table.aliases.items()}
            return {name: _describe_option(peer, name) for name in table.options} | aliases
        return peer.configure(merge_options(cnf, kw))

    def cget(self, key: str) -> Any:
        peer = self._tk_peer
        peer.require_alive()
        return peer.get_option(peer.option_table.resolve_name("" + key))

    config = configure
    __getitem__ = cget

    def __setitem__(self, key: str, value: object) -> None:
        self.configure({key: value})

    def keys(self) -> list[str]:
        table = self._tk_peer.option_table
        return sorted([*table.options, *table.aliases])

    def tkraise(self, aboveThis: object = None) -> None:
        _restack(self._tk_peer, aboveThis, is_raising=True)

    def lower(self, belowThis: object = None) -> None:
        _restack(self._tk_peer, belowThis, is_raising=False)

    lift = tkraise

    def nametowidget(self, name: object) -> Any:
        path = str(name)
        widget = self._root() if path.startswith(".") else self
        for part in filter(None, path.split(".")):
            widget = widget.children[part]
        return widget

    _nametowidget = nametowidget

    def register(self, func: Callback, subst: Any = None, needcleanup: object = 1) -> str:
        return register_command((lambda *args: func(*subst(*args))) if subst else func)

    _register = register

    def deletecommand(self, name: str) -> None:
        self.tk.deletecommand(name)

    def getvar(self, name: str = "PY_VAR") -> Any:
        return self.tk.getvar(name)

    def setvar(self, name: str = "PY_VAR", value: object = "1") -> None:
        self.tk.setvar(name, value)

    def getint(self, s: object) -> Any:
        return _parse_or_raise_value_error(parse_int, s)

    def getdouble(self, s: object) -> Any:
        return _parse_or_raise_value_error(parse_float, s)

    def getboolean(self, s: object) -> Any:
        return _parse_or_raise_value_error(parse_boolean, s)

    def option_add(self, pattern: str, value: object, priority: object = None) -> None:
        self.tk.option_defaults.append((pattern, value))

    def option_clear(self) -> None:
        self.tk.option_defaults.clear()

    def clipboard_clear(self, **_kw: Any) -> None:
        desktop.clipboard = None

    def clipboard_append(self, string: object, **_kw: Any) -> None:
        desktop.clipboard = (desktop.clipboard or "") + to_string(string)

    def clipboard_get(self, **_kw: Any) -> str:
        if desktop.clipboard is None:
            raise TclError('CLIPBOARD selection doesn\'t exist or form "STRING" not defined')
        return desktop.clipboard

    def selection_get(self, **kw: Any) -> str:
        if kw.get("selection") == "CLIPBOARD":
            return Misc.clipboard_get(self)
        for peer in (self._tk_peer, desktop.focus):
            if peer and (text := peer.get_selected_text()):
                return str(text)
        raise TclError('PRIMARY selection doesn\'t exist or form "STRING" not defined')

    def bell(self, displayof: object = 0) -> None:
        report_no_effect("bell()")

    def image_names(self) -> Any:
        from .images import image_names

        return image_names()

    def image_types(self) -> Any:
        from .images import image_types

        return image_types()


add_unsupported_methods(
    Misc,
    """busy busy_cget busy_config busy_configure busy_current busy_forget busy_hold busy_status
    tk_busy tk_busy_cget tk_busy_config tk_busy_configure tk_busy_current tk_busy_forget
    tk_busy_hold tk_busy_status info_patchlevel option_get option_readfile selection_clear
    selection_handle selection_own selection_own_get send tk_bisque tk_focusFollowsMouse
    tk_setPalette tk_strictMotif""",
)


class BaseWidget(Misc):
    _peer_class: ClassVar[type[Peer]]

    def __init__(self, master: Any = None, cnf: Any = None, **kw: Any) -> None:
        if isinstance(cnf, str) and not hasattr(self, "_peer_class"):
            raise create_unsupported_error(
                str(cnf),
                gettext_noop('The Tcl widget "{feature}" is not supported by Framelab\'s tkinter'),
            )
        options = merge_options(cnf, kw)
        self.master = master = get_default_root() if master is None else master
        self.tk = master.tk
        parent: Peer = master._tk_peer
        parent.require_alive(self._peer_class.class_name.lower())
        self._name = options.pop("name", None) or parent.generate_child_name(type(self).__name__)
        if self._name[0].isupper():
            raise TclError(f'window name starts with an upper-case letter: "{self._name}"')
        self._w = f"{parent.path.removesuffix('.')}.{self._name}"
        if self._w in parent.app.peers:
            parent.app.peers[self._w].destroy()
        self.children = {}
        self._tk_peer = self._peer_class(self, parent.app, parent, self._w)
        self._tk_peer.child_widgets = self.children
        self._tk_peer.create(options)
        parent.child_widgets[self._name] = self


class Widget(BaseWidget, Pack, Place, Grid):
    pass


def _access_view(peer: Peer, axis: str, arguments: tuple[Any, ...]) -> tuple[float, float] | None:
    peer.require_alive()
    if not arguments:
        return peer.get_view(axis)
    if len(arguments) == 1:
        peer.scroll_to_index(axis, arguments[0])
    elif parse_choice(arguments[0], ("moveto", "scroll"), "option") == "moveto":
        peer.move_view(axis, parse_float(arguments[1]))
    else:
        unit = parse_choice(arguments[-1], ("units", "pages"), "argument")
        peer.scroll_view(axis, parse_int(arguments[1]), unit)
    return None


class XView:
    _tk_peer: Any

    def xview(self, *args: Any) -> tuple[float, float] | None:
        return _access_view(self._tk_peer, "x", args)

    def xview_moveto(self, fraction: object) -> None:
        _access_view(self._tk_peer, "x", ("moveto", fraction))

    def xview_scroll(self, number: object, what: object) -> None:
        _access_view(self._tk_peer, "x", ("scroll", number, what))


class YView:
    _tk_peer: Any

    def yview(self, *args: Any) -> tuple[float, float] | None:
        return _access_view(self._tk_peer, "y", args)

    def yview_moveto(self, fraction: object) -> None:
        _access_view(self._tk_peer, "y", ("moveto", fraction))

    def yview_scroll(self, number: object, what: object) -> None:
        _access_view(self._tk_peer, "y", ("scroll", number, what))
