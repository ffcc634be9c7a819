"""The implementation behind every widget: its options, geometry, events and DOM element.

Programs subclass widgets and reuse names such as `size` or `_draw`. So a public widget holds
nothing but its peer, and the library never calls a public method that a program may replace.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Protocol

from . import browser
from .application import Application
from .desktop import desktop
from .dom import Node
from .errors import TclError
from .event_loop import loop
from .events import Event, EventType, create_event
from .fonts import FontFace, resolve_font, watch_font
from .options import OptionTable
from .tcl_values import to_string
from .variable_store import Cell
from .widget_options import format_option


class GeometryManager(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def container(self) -> Peer: ...
    def on_request(self, child: Peer, /) -> None: ...
    def remove(self, child: Peer, /) -> None: ...


class Peer:
    class_name = ""
    option_table: ClassVar[OptionTable]
    is_toplevel = False
    # Whether Tab stops at the widget, unless `takefocus` says otherwise.
    is_interactive = False
    # Whether a click moves the keyboard focus to the widget.
    is_focused_by_click = False
    opens_select = False

    def __init__(self, widget: Any, app: Application, parent: Peer | None, path: str) -> None:
        self.widget, self.app, self.parent, self.path = widget, app, parent, path
        self.toplevel: Any = self if self.is_toplevel or not parent else parent.toplevel
        # In stacking order, lowest first.
        self.children: list[Peer] = []
        # The public `children` attribute, which programs sometimes replace.
        self.child_widgets: dict[str, Any] = {}
        self._name_counts: dict[str, int] = {}
        options = self.option_table.options
        self.raw_values = {name: option.default for name, option in options.items()}
        self.values = {name: option.parse(option.default) for name, option in options.items()}
        self.bindtags: tuple[str, ...] | None = None
        self.manager: GeometryManager | None = None
        # The `pack`, `grid` and `place` layouts of which this is the container, by name.
        self.layouts: dict[str, Any] = {}
        self.requested_width = self.requested_height = self.width = self.height = 1
        self._container_x = self._container_y = 0
        self.is_mapped = self.is_destroyed = False
        self.node: Node | None = None
        # The native element that takes the keyboard focus, if there is one.
        self.control: Node | None = None
        self._reported_geometry = (0, 0, 1, 1)
        self._is_reported_mapped = self._is_report_pending = False
        self._watched_cells: dict[str, tuple[Cell, Callable[[], None]]] = {}
        self.id = desktop.allocate_id()

    def create(self, options: dict[str, Any]) -> None:
        """Raises before the widget is registered if any of `options` is invalid."""
        self.initialize()
        self._store_options(self._find_option_defaults() | options)
        self.apply_options(set(self.values))
        self.app.peers[self.path] = desktop.peers_by_id[self.id] = self
        if self.parent:
            self.parent.children.append(self)

    def initialize(self) -> None:
        """Create the subclass's state. The options still have their defaults."""

    def generate_child_name(self, class_name: str) -> str:
        name = f"!{class_name.lower()}{'!' * class_name[-1].isdigit()}"
        count = self._name_counts[name] = self._name_counts.get(name, 0) + 1
        return name if count == 1 else f"{name}{count}"

    def require_alive(self, command: str | None = None) -> None:
        """Raise Tk's error for a destroyed widget's own command, or for a global `command`."""
        if not self.is_destroyed:
            return
        if command is None:
            message = f'invalid command name "{self.path}"'
        elif self.app.is_destroyed:
            message = f'can\'t invoke "{command}" command: application has been destroyed'
        else:
            message = f'bad window path name "{self.path}"'
        raise TclError(message, code="tk-destroyed")

    def destroy(self) -> None:
        if self.is_destroyed:
            return
        self.is_destroyed = True
        for child in list(self.children):
            child.destroy()
        self.dispatch_event(create_event(EventType.Destroy))
        self.on_destroy()
        self.set_manager(None)
        for layout in self.layouts.values():
            layout.release_children()
        for cell, listener in self._watched_cells.values():
            cell.listeners.remove(listener)
        if self.parent:
            self.parent.children.remove(self)
            self.parent.child_widgets.pop(self.path.rpartition(".")[2], None)
        del self.app.peers[self.path]
        self.app.bindings.remove_tag(self.path)
        desktop.remove_peer(self)
        loop.request_wakeup()

    def on_destroy(self) -> None:
        pass

    def walk_ancestors(self) -> Iterator[Peer]:
        """Yield this peer and its ancestors, up to the root."""
        peer: Peer | None = self
        while peer:
            yield peer
            peer = peer.parent

    def walk_descendants(self) -> Iterator[Peer]:
        """Yield this peer and its descendants in the same window, in stacking order."""
        yield self
        for child in self.children:
            if not child.is_toplevel:
                yield from child.walk_descendants()

    # Options.

    def configure(self, options: dict[str, Any]) -> None:
        self.apply_options(self._store_options(options))
        self.schedule_render()

    def apply_options(self, changed: set[str]) -> None:
        """React to new `values`. At creation, `changed` has every option."""

    def get_option(self, name: str) -> Any:
        return format_option(self, name)

    def _store_options(self, options: dict[str, Any]) -> set[str]:
        parsed_options = self.option_table.parse_options(options)
        for name, (raw_value, value) in parsed_options.items():
            self.raw_values[name], self.values[name] = raw_value, value
            if name.endswith("image") and value:
                value._watch(self)
        if self.raw_values.get("font"):
            watch_font(self.raw_values["font"], self)
        return set(parsed_options)

    def _find_option_defaults(self) -> dict[str, Any]:
        """Return the values of `option_add` whose patterns match this widget."""
        defaults = {}
        for pattern, value in self.app.option_defaults:
            *qualifiers, name = re.findall(r"[^*.]+", pattern)
            labels = [{p.class_name, p.path.rpartition(".")[2]} for p in self.walk_ancestors()]
            # `*Frame.font` is for frames, and `*Frame*font` for their content too.
            is_tight = bool(qualifiers) and pattern.endswith(f".{name}")
            if (
                name.lower() in self.option_table.options
                and set().union(*labels).issuperset(qualifiers)
                and (not is_tight or qualifiers[-1] in labels[0])
            ):
                defaults[name.lower()] = value
        return defaults

    def watch_variable(self, name: str, listener: Callable[[], None]) -> None:
        """Call `listener` after each write to the variable that the option `name` has now."""
        if name in self._watched_cells:
            old_cell, old_listener = self._watched_cells.pop(name)
            old_cell.listeners.remove(old_listener)
        if cell := self.values[name]:
            cell.listeners.append(listener)
            self._watched_cells[name] = (cell, listener)

    def invoke_command(self, name: str, *arguments: object) -> Any:
        """Call the option `name`. As in Tcl, the callback receives `arguments` as strings."""
        if callback := self.values[name]:
            return loop.run_callback(callback, *map(to_string, arguments))
        return ""

    @property
    def font(self) -> FontFace:
        return resolve_font(self.values["font"])

    @property
    def is_disabled(self) -> bool:
        return self.values.get("state") == "disabled"

    def refresh(self) -> None:
        """Measure and render again, after a change to something other than an option."""
        if not self.is_destroyed:
            self.apply_options(set())
            self.schedule_render()

    def _on_font_changed(self) -> None:
        self.refresh()

    def _on_image_changed(self) -> None:
        loop.call_when_idle(self.refresh)

    # Geometry.

    @property
    def inset(self) -> int:
        inset: int = self.values.get("borderwidth", 0) + self.values.get("highlightthickness", 0)
        return inset

    def get_content_insets(self) -> tuple[int, int, int, int]:
        """Return the left, top, right and bottom margins that layouts leave free."""
        return 0, 0, 0, 0

    def get_position(self) -> tuple[int, int]:
        """Return the position in the parent, which `in_` makes differ from the container."""
        x, y = self._container_x, self._container_y
        container = self.manager.container if self.manager else self.parent
        while container and container is not self.parent:
            container_x, container_y = container.get_position()
            x, y, container = x + container_x, y + container_y, container.parent
        return x, y

    def get_screen_position(self) -> tuple[int, int]:
        x, y = self.get_position()
        if self.is_toplevel or not self.parent:
            return x, y
        parent_x, parent_y = self.parent.get_screen_position()
        return parent_x + x, parent_y + y

    @property
    def x(self) -> int:
        return self.get_position()[0]

    @property
    def y(self) -> int:
        return self.get_position()[1]

    @property
    def is_viewable(self) -> bool:
        return self.is_mapped and (not self.manager or self.manager.container.is_viewable)

    def request_size(self, width: int, height: int) -> None:
        size = (max(width, 1), max(height, 1))
        if size != (self.requested_width, self.requested_height):
            self.requested_width, self.requested_height = size
            self.on_request()

    def on_request(self) -> None:
        if self.manager:
            self.manager.on_request(self)

    def set_manager(self, manager: GeometryManager | None) -> None:
        old_manager, self.manager = self.manager, manager
        if old_manager and old_manager is not manager:
            old_manager.remove(self)
            self.set_mapped(False)
        desktop.track_container(self)

    def set_geometry(self, x: int, y: int, width: int, height: int) -> None:
        is_resized = (width, height) != (self.width, self.height)
        if not is_resized and (x, y) == (self._container_x, self._container_y):
            return
        self._container_x, self._container_y, self.width, self.height = x, y, width, height
        self._on_geometry_changed()
        if is_resized:
            self.schedule_layouts()
            self.on_resize()

    def set_mapped(self, is_mapped: bool) -> None:
        if is_mapped != self.is_mapped:
            self.is_mapped = is_mapped
            self._on_geometry_changed()

    def schedule_layouts(self) -> None:
        for layout in self.layouts.values():
            layout.schedule_update()

    def on_resize(self) -> None:
        pass

    def _on_geometry_changed(self) -> None:
        self.schedule_render()
        desktop.schedule_foreign_content()
        if not self._is_report_pending:
            self._is_report_pending = True
            loop.post_event(self._report_geometry)

    def _report_geometry(self) -> None:
        """Send one event for all the changes of a layout pass."""
        self._is_report_pending = False
        x, y, width, height = geometry = (*self.get_position(), self.width, self.height)
        events = []
        if geometry != self._reported_geometry:
            events.append(create_event(EventType.Configure, x=x, y=y, width=width, height=height))
        if self.is_mapped != self._is_reported_mapped:
            shown_types = (EventType.Map, EventType.Visibility, EventType.Expose)
            events += map(create_event, shown_types if self.is_mapped else [EventType.Unmap])
        self._reported_geometry, self._is_reported_mapped = geometry, self.is_mapped
        for event in events:
            if not self.is_destroyed:
                self.dispatch_event(event)

    # Scrolling. An `axis` is "x" or "y".

    def get_view(self, axis: str) -> tuple[float, float]:
        return 0.0, 1.0

    def move_view(self, axis: str, fraction: float) -> None:
        pass

    def scroll_view(self, axis: str, count: int, unit: str) -> None:
        pass

    def scroll_to_index(self, axis: str, index: object) -> None:
        raise TclError(f'unknown option "{to_string(index)}": must be moveto or scroll')

    def notify_scroll(self) -> None:
        loop.call_when_idle(self._invoke_scroll_commands)

    def _invoke_scroll_commands(self) -> None:
        for axis in "xy":
            if self.values.get(f"{axis}scrollcommand") and not self.is_destroyed:
                self.invoke_command(f"{axis}scrollcommand", *self.get_view(axis))

    # Events.

    def get_bindtags(self) -> tuple[str, ...]:
        window_tags = () if self.is_toplevel else (self.toplevel.path,)
        return self.bindtags or (self.path, self.class_name, *window_tags, "all")

    def dispatch_event(self, event: Event) -> bool:
        """Return whether the event reached the widget's class, so that its default action ran."""
        event.widget = self.widget
        event.time = event.time or int(browser.hooks.get_time_ms())
        self.handle_event(event)
        has_reached_class = False
        for tag in self.get_bindtags():
            if self.is_destroyed and event.type is not EventType.Destroy:
                break
            if self.app.bindings.dispatch((tag,), event):
                break
            if tag == self.class_name and not self.is_destroyed:
                has_reached_class = True
                self.run_default_action(event)
        return has_reached_class

    def send_virtual_event(self, name: str) -> None:
        def dispatch() -> None:
            if not self.is_destroyed:
                event = create_event(EventType.VirtualEvent, _virtual_name=name, x=0, y=0, state=0)
                self.dispatch_event(event)

        loop.post_event(dispatch)

    def handle_event(self, event: Event) -> None:
        """Called for each event, before its bindings."""

    def run_default_action(self, event: Event) -> None:
        """The class binding. An earlier handler that returns `"break"` prevents it."""

    def read_dom_event(self, dom_event: Any) -> Callable[[], object] | None:
        """Read a native control's event at once, and return the job that applies it, if any."""
        return None

    def has_key_binding(self, event: Event) -> bool:
        """Return whether a binding names the key of `event`. One for any key does not count."""
        bindings, other_key = self.app.bindings, create_event(event.type, state=event.state)
        return any(
            bindings.find_handlers(tag, event) != bindings.find_handlers(tag, other_key)
            for tag in self.get_bindtags()
        )

    def consumes_key(self, event: Event) -> bool:
        """Return whether the default action replaces the browser's for this key press."""
        return False

    def get_selected_text(self) -> str:
        return ""

    # Rendering.

    @property
    def element(self) -> Any:
        return self.node.element if self.node else None

    @property
    def accepts_tab(self) -> bool:
        takefocus = to_string(self.raw_values.get("takefocus", ""))
        return takefocus == "1" or (self.is_interactive and takefocus != "0")

    def get_focus_node(self) -> Node | None:
        return self.control

    def find_label_text(self) -> str:
        """Return the accessible name: the text of a label created just before, or the class."""
        siblings = self.parent.children if self.parent else []
        previous = siblings[siblings.index(self) - 1] if self in siblings[1:] else self
        text = previous.values["text"] if previous.class_name.endswith("Label") else ""
        return text or type(self.widget).__name__

    def schedule_render(self) -> None:
        desktop.schedule_render(self)

    def get_node(self) -> Node:
        """Return the positioned `<div>`, which is created on first use."""
        if self.node is None:
            attributes = {"data-tk": self.path, "data-class": self.class_name, "data-id": self.id}
            self.node = Node("div", None, {**attributes, "class": "tk-widget", "hidden": ""})
            self.create_content(self.node)
            self.attach_node(self.node)
        return self.node

    def create_content(self, node: Node) -> None:
        """Create the native elements inside `node`."""

    def attach_node(self, node: Node) -> None:
        """Insert `node` in the parent's, so that document order is stacking order."""
        assert self.parent
        siblings = self.parent.children
        higher_siblings = siblings[siblings.index(self) + 1 :]
        successor = next((s for s in higher_siblings if s.node and not s.is_toplevel), None)
        parent_element = self.parent.get_node().element
        if successor:
            parent_element.insertBefore(node.element, successor.element)
        else:
            parent_element.append(node.element)

    def get_style(self) -> dict[str, object]:
        values = self.values
        x, y = self.get_position()
        highlight_name = "highlightcolor" if desktop.focus is self else "highlightbackground"
        return {
            "left": x,
            "top": y,
            "width": self.width,
            "height": self.height,
            "cursor": values.get("cursor"),
            "--background": values.get("background") or "transparent",
            "--border": values.get("borderwidth", 0),
            "--highlight": values.get("highlightthickness", 0),
            "--highlight-color": values.get(highlight_name),
        }

    def get_relief(self) -> str:
        relief: str = self.values.get("relief", "flat")
        return relief

    def render(self) -> None:
        node = self.get_node()
        node.set_style(self.get_style())
        node.set_attributes({"data-relief": self.get_relief()})
        is_foreign = self in desktop.foreign_content
        node.set_flag("hidden", not (self.is_viewable if is_foreign else self.is_mapped))
        if self.control:
            self.control.set_attributes({"tabindex": 0 if self.accepts_tab else -1})
            self.control.set_flag("disabled", self.is_disabled)
