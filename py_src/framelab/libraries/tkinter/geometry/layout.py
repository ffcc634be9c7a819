"""What the geometry managers share. Each container has its own layout of each kind."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from ..errors import TclError
from ..event_loop import loop
from ..peer import Peer
from ..tcl_values import parse_choice, parse_pixels, split_list, to_string

type Padding = tuple[int, int]


class Layout:
    name: ClassVar[str]

    def __init__(self, container: Peer) -> None:
        self.container = container
        # Each child's options, in layout order.
        self.children: dict[Peer, dict[str, Any]] = {}
        self.is_propagating = True

    @classmethod
    def get_instance(cls, container: Peer) -> Self:
        if cls.name not in container.layouts:
            container.layouts[cls.name] = cls(container)
        layout: Self = container.layouts[cls.name]
        return layout

    @classmethod
    def find_owner(cls, child: Peer) -> Self | None:
        return child.manager if isinstance(child.manager, cls) else None

    @classmethod
    def forget_child(cls, child: Peer) -> None:
        if cls.find_owner(child):
            child.set_manager(None)

    @classmethod
    def resolve_layout(cls, child: Peer, container_option: object) -> Self:
        """Return the layout of the `in` option, or else the current one, or else the parent's."""
        if container_option is not None:
            return cls.get_instance(child.app.get_peer(container_option))
        assert child.parent
        return cls.find_owner(child) or cls.get_instance(child.parent)

    def add_child(self, child: Peer, options: dict[str, Any]) -> None:
        self._validate_child(child)
        child.set_manager(self)
        self.children[child] = options
        self.schedule_update()

    def _validate_child(self, child: Peer) -> None:
        container, verb = self.container, "pack" if self.name == "pack" else "put"
        if container is child:
            raise TclError(f"can't {verb} {child.path} inside itself")
        ancestors = list(container.walk_ancestors())
        if child.parent not in ancestors or container.toplevel is not child.toplevel:
            raise TclError(f"can't {verb} {child.path} inside {container.path}")
        ancestor = container
        while ancestor.manager:
            ancestor = ancestor.manager.container
            if ancestor is child:
                message = f"can't put {child.path} inside {container.path}"
                raise TclError(f"{message}, would cause management loop")
        rival = container.layouts.get({"pack": "grid", "grid": "pack"}.get(self.name, ""))
        if (
            rival
            and rival.children.keys() - {child}
            and rival.is_propagating
            and self.is_propagating
        ):
            raise TclError(
                f"cannot use geometry manager {self.name} inside {container.path} "
                f"which already has slaves managed by {rival.name}",
                code="tk-mixed-geometry",
            )

    def move_child(self, child: Peer, index: int) -> None:
        order = [other for other in self.children if other is not child]
        order.insert(index, child)
        self.children = {other: self.children[other] for other in order}

    def remove(self, child: Peer) -> None:
        del self.children[child]
        self.schedule_update()

    def release_children(self) -> None:
        for child in list(self.children):
            child.set_manager(None)

    def on_request(self, _child: Peer) -> None:
        self.schedule_update()

    def schedule_update(self) -> None:
        loop.call_when_idle(self._update)

    def _update(self) -> None:
        container = self.container
        if not self.children or container.is_destroyed:
            return
        left, top, right, bottom = container.get_content_insets()
        if self.is_propagating and (size := self.measure_content()):
            old_request = (container.requested_width, container.requested_height)
            container.request_size(size[0] + left + right, size[1] + top + bottom)
            if old_request != (container.requested_width, container.requested_height):
                # The container's own manager goes first, as it may grant the request.
                return self.schedule_update()
        width, height = container.width - left - right, container.height - top - bottom
        self.arrange_children(left, top, width, height)

    def measure_content(self) -> tuple[int, int] | None:
        """Return the size that the children need, or None if the container is not asked for it."""
        return None

    def arrange_children(self, left: int, top: int, width: int, height: int) -> None:
        raise NotImplementedError


def show_child(child: Peer, x: int, y: int, width: int, height: int) -> None:
    """A child with no area is unmapped, and keeps its last geometry."""
    has_area = width > 0 and height > 0
    if has_area:
        child.set_geometry(x, y, width, height)
    child.set_mapped(has_area)


def get_anchor_fractions(anchor: str) -> tuple[float, float]:
    """Return 0, 0.5 or 1 for each axis: the share of the free space that precedes the content."""
    sides = "" if anchor == "center" else anchor
    return (1 + ("e" in sides) - ("w" in sides)) / 2, (1 + ("s" in sides) - ("n" in sides)) / 2


def resolve_option_names(options: Mapping[str, Any], names: Sequence[str]) -> dict[str, Any]:
    choices = [f"-{name}" for name in names]
    return {parse_choice(f"-{key}", choices, "option")[1:]: options[key] for key in options}


def parse_pad_amount(value: object, kind: str) -> int:
    try:
        if (amount := parse_pixels(value)) >= 0:
            return amount
    except TclError:
        pass
    raise TclError(f'bad {kind} value "{to_string(value)}": must be positive screen distance')


def parse_padding(value: object) -> Padding:
    parts = split_list(value)
    if len(parts) not in (1, 2):
        raise TclError("wrong number of parts to pad specification")
    return parse_pad_amount(parts[0], "pad"), parse_pad_amount(parts[-1], "2nd pad")


PADDING_PARSERS = {
    "ipadx": lambda value: parse_pad_amount(value, "ipadx"),
    "ipady": lambda value: parse_pad_amount(value, "ipady"),
    "padx": parse_padding,
    "pady": parse_padding,
}
DEFAULT_PADDING = {"ipadx": 0, "ipady": 0, "padx": (0, 0), "pady": (0, 0)}


def measure_child(child: Peer, options: dict[str, Any], axis: str) -> int:
    """Return the length that `child` needs along `axis`, with its internal and external padding."""
    length = child.requested_width if axis == "x" else child.requested_height
    padded_length: int = length + 2 * options[f"ipad{axis}"] + sum(options[f"pad{axis}"])
    return padded_length


def describe_child(layout: Layout, child: Peer) -> dict[str, Any]:
    """Return the result of `pack_info` or `grid_info`."""
    info = {"in": layout.container.widget, **layout.children[child]}
    for name in ("padx", "pady"):
        before, after = info[name]
        info[name] = before if before == after else (before, after)
    return info
