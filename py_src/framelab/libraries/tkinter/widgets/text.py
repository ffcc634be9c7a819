"""`Text`."""

import re
from itertools import zip_longest
from typing import Any

from framelab.core.i18n import gettext_noop

from ..errors import TclError, create_unsupported_error
from ..options import Option, merge_options, optional, parse_justify, parse_relief
from ..tcl_values import parse_boolean, parse_choice, parse_pixels, split_list, to_string
from ..unsupported import add_unsupported_methods
from ..widget import Widget, XView, YView
from ..widget_options import COLOR_OR_EMPTY, SHARED_OPTIONS, create_table
from .text_buffer import Tag
from .text_peer import TextPeer

_FLAG = Option("", optional(parse_boolean))
_DISTANCE = Option("", optional(parse_pixels))
_TAG_OPTIONS = create_table(
    "",
    **dict.fromkeys(("background", "foreground"), COLOR_OR_EMPTY),
    **dict.fromkeys(("elide", "overstrike", "underline"), _FLAG),
    **dict.fromkeys(("lmargin1", "offset", "rmargin", "spacing1", "spacing3"), _DISTANCE),
    **dict.fromkeys(("borderwidth", "lmargin2", "spacing2"), _DISTANCE._replace(has_effect=False)),
    **dict.fromkeys(
        """bgstipple fgstipple lmargincolor overstrikefg rmargincolor selectbackground
        selectforeground tabs tabstyle underlinefg wrap""".split(),  # noqa: SIM905
        Option("", has_effect=False),
    ),
    font=Option("", optional(SHARED_OPTIONS["font"].parse)),
    justify=Option("", optional(parse_justify)),
    relief=Option("", optional(parse_relief), has_effect=False),
)


def _parse_range(peer: TextPeer, index1: object, index2: object) -> tuple[int, int]:
    start = peer.parse_index(index1)
    return start, min(start + 1, peer.buffer.end) if index2 is None else peer.parse_index(index2)


def _require_tag(peer: TextPeer, name: object) -> Tag:
    if to_string(name) not in peer.buffer.tags:
        raise TclError(f'tag "{name}" isn\'t defined in text widget')
    return peer.buffer.tags[to_string(name)]


def _move_tag(peer: TextPeer, name: object, reference: object, is_raising: bool) -> None:
    tag, tags = _require_tag(peer, name), peer.buffer.tags
    if reference is not None and _require_tag(peer, reference) is tag:
        return
    names = [other for other in tags if tags[other] is not tag]
    index = len(names) * is_raising
    if reference is not None:
        index = names.index(to_string(reference)) + is_raising
    names.insert(index, to_string(name))
    peer.buffer.tags = {other: tags[other] for other in names}
    peer.schedule_render()


def _insert_chunks(peer: TextPeer, offset: int, chunks: tuple[Any, ...]) -> None:
    """`chunks` alternates between a text and its tags."""
    if chunks[0] is None:
        usage = f"{peer.path} insert index chars ?tagList chars tagList ...?"
        raise TclError(f'wrong # args: should be "{usage}"')
    offset = min(offset, len(peer.text))
    for chars, tags in zip_longest(chunks[::2], chunks[1::2]):
        tag_names = None if tags is None else [to_string(name) for name in split_list(tags)]
        peer.insert_text(offset, to_string(chars), tag_names)
        offset += len(to_string(chars))


class Text(Widget, XView, YView):
    _peer_class = TextPeer

    def get(self, index1: object, index2: object = None) -> str:
        peer = self._require_peer()
        return f"{peer.text}\n"[slice(*_parse_range(peer, index1, index2))]

    def insert(self, index: object, chars: object, *args: object) -> None:
        peer = self._require_peer()
        _insert_chunks(peer, peer.parse_index(index), (chars, *args))

    def delete(self, index1: object, index2: object = None) -> None:
        peer = self._require_peer()
        peer.delete_text(*_parse_range(peer, index1, index2))

    def replace(self, index1: object, index2: object, chars: object, *args: object) -> None:
        peer = self._require_peer()
        start, end = _parse_range(peer, index1, index2)
        if end < start:
            raise TclError(f'index "{index2}" before "{index1}" in the text')
        peer.delete_text(start, end)
        _insert_chunks(peer, start, (chars, *args))

    def index(self, index: object) -> str:
        peer = self._require_peer()
        return str(peer.buffer.format_index(peer.parse_index(index)))

    def compare(self, index1: object, op: str, index2: object) -> bool:
        first, second = _parse_range(self._require_peer(), index1, index2)
        results = {"<": first < second, "<=": first <= second, "==": first == second}
        results |= {">=": first >= second, ">": first > second, "!=": first != second}
        return results[parse_choice(op, list(results), "comparison operator")]

    def count(
        self, index1: object, index2: object, *options: str, return_ints: bool = False
    ) -> Any:
        peer = self._require_peer()
        start, end = _parse_range(peer, index1, index2)
        line_count = peer.buffer.get_position(end)[0] - peer.buffer.get_position(start)[0]
        counts = {"chars": end - start, "indices": end - start, "lines": line_count}
        names = [name for name in options if name != "update"] or ["indices"]
        if unknown_names := [name for name in names if name not in counts]:
            raise create_unsupported_error(
                unknown_names[0],
                gettext_noop("Counting {feature} is not supported by Framelab's tkinter"),
            )
        results = tuple(counts[name] for name in names)
        if len(results) > 1:
            return results
        return results[0] if return_ints else results if results[0] else None

    def search(
        self,
        pattern: str,
        index: object,
        stopindex: object = None,
        forwards: object = None,
        backwards: object = None,
        exact: object = None,
        regexp: object = None,
        nocase: object = None,
        count: Any = None,
        elide: object = None,
    ) -> str:
        """A `regexp` is in Python's syntax, with Tcl's word boundaries added."""
        peer = self._require_peer()
        source = re.sub(r"\\[mMy]", r"\\b", pattern) if regexp else re.escape(pattern)
        try:
            expression = re.compile(f"(?=({source}))", re.MULTILINE | re.IGNORECASE * bool(nocase))
        except re.PatternError as error:
            raise TclError(f"couldn't compile regular expression pattern: {error.msg}") from None
        start, text = peer.parse_index(index), f"{peer.text}\n"
        stop = peer.parse_index(stopindex) if stopindex else None
        if backwards:
            matches = list(expression.finditer(text))
            before = [match for match in matches if (stop or 0) <= match.start() < start]
            match = next(reversed(before or (matches if stop is None else [])), None)
        else:
            match = expression.search(text, start)
            if stop is None:
                match = match or expression.search(text)
            elif match and match.start() >= stop:
                match = None
        if match and count:
            count.set(len(match[1]))
        return str(peer.buffer.format_index(match.start())) if match else ""

    def see(self, index: object) -> None:
        peer = self._require_peer()
        peer.reveal_offset(peer.parse_index(index))

    yview_pickplace = see

    def mark_set(self, markName: object, index: object) -> None:
        peer = self._require_peer()
        last_offset = peer.buffer.end - (markName == "insert")
        peer.buffer.marks[to_string(markName)] = min(peer.parse_index(index), last_offset)
        peer.schedule_render()

    def mark_unset(self, *markNames: str) -> None:
        buffer = self._require_peer().buffer
        for name in set(markNames) - {"insert", "current"}:
            buffer.marks.pop(name, None)
            buffer.left_gravity_marks.discard(name)

    def mark_names(self) -> tuple[str, ...]:
        return tuple(self._require_peer().buffer.marks)

    def mark_gravity(self, markName: str, direction: object = None) -> str:
        buffer = self._require_peer().buffer
        if markName not in buffer.marks:
            raise TclError(f'there is no mark named "{markName}"')
        if direction is None:
            return "left" if markName in buffer.left_gravity_marks else "right"
        buffer.left_gravity_marks.discard(markName)
        if parse_choice(direction, ("left", "right"), "mark gravity") == "left":
            buffer.left_gravity_marks.add(markName)
        return ""

    def tag_add(self, tagName: object, index1: object, *args: object) -> None:
        peer, indices = self._require_peer(), (index1, *args)
        tag = peer.buffer.get_tag(to_string(tagName))
        for first, last in zip_longest(indices[::2], indices[1::2]):
            tag.add_range(*_parse_range(peer, first, last))
        peer.schedule_render()

    def tag_remove(self, tagName: object, index1: object, index2: object = None) -> None:
        peer = self._require_peer()
        peer.buffer.get_tag(to_string(tagName)).remove_range(*_parse_range(peer, index1, index2))
        peer.schedule_render()

    def tag_delete(self, *tagNames: object) -> None:
        peer = self._require_peer()
        for name in set(map(to_string, tagNames)) - {"sel"}:
            peer.buffer.tags.pop(name, None)
            peer.tag_bindings.remove_tag(name)
        peer.schedule_render()

    def tag_configure(self, tagName: object, cnf: Any = None, **kw: Any) -> None:
        peer = self._require_peer()
        options = _TAG_OPTIONS.parse_options(merge_options(cnf, kw))
        peer.buffer.get_tag(to_string(tagName)).options |= options
        peer.schedule_render()

    tag_config = tag_configure

    def tag_cget(self, tagName: object, option: str) -> str:
        name = _TAG_OPTIONS.resolve_name(option.strip("-_"))
        return to_string(_require_tag(self._require_peer(), tagName).options.get(name, ("",))[0])

    def tag_names(self, index: object = None) -> tuple[str, ...]:
        peer = self._require_peer()
        offset = None if index is None else peer.parse_index(index)
        return tuple(
            n for n, tag in peer.buffer.tags.items() if offset is None or tag.contains(offset)
        )

    def tag_ranges(self, tagName: object) -> tuple[str, ...]:
        buffer = self._require_peer().buffer
        ranges = buffer.tags.get(to_string(tagName), Tag()).ranges
        return tuple(buffer.format_index(offset) for bounds in ranges for offset in bounds)

    def tag_nextrange(self, tagName: object, index1: object, index2: object = None) -> Any:
        peer = self._require_peer()
        start, stop = _parse_range(peer, index1, index2 or "end")
        ranges = peer.buffer.tags.get(to_string(tagName), Tag()).ranges
        bounds = next((bounds for bounds in ranges if start <= bounds[0] < stop), ())
        return tuple(map(peer.buffer.format_index, bounds))

    def tag_prevrange(self, tagName: object, index1: object, index2: object = None) -> Any:
        peer = self._require_peer()
        start, stop = _parse_range(peer, index1, index2 or "1.0")
        ranges = peer.buffer.tags.get(to_string(tagName), Tag()).ranges
        bounds = next((bounds for bounds in reversed(ranges) if stop <= bounds[0] < start), ())
        return tuple(map(peer.buffer.format_index, bounds))

    def tag_raise(self, tagName: object, aboveThis: object = None) -> None:
        _move_tag(self._require_peer(), tagName, aboveThis, is_raising=True)

    def tag_lower(self, tagName: object, belowThis: object = None) -> None:
        _move_tag(self._require_peer(), tagName, belowThis, is_raising=False)

    def tag_bind(
        self, tagName: object, sequence: Any = None, func: Any = None, add: Any = None
    ) -> Any:
        peer = self._require_peer()
        peer.buffer.get_tag(to_string(tagName))
        peer.has_tag_bindings = True
        return peer.tag_bindings.bind(to_string(tagName), sequence, func, add)

    def tag_unbind(self, tagName: object, sequence: str, funcid: str | None = None) -> None:
        self._require_peer().tag_bindings.unbind(to_string(tagName), sequence, funcid)

    def edit_modified(self, arg: object = None) -> Any:
        peer = self._require_peer()
        if arg is None:
            return int(peer.is_modified)
        peer.set_modified(parse_boolean(arg))
        return ""

    def edit_undo(self) -> None:
        peer = self._require_peer()
        if peer.values["undo"] and not peer.revert_edits(is_redo=False):
            raise TclError("nothing to undo")

    def edit_redo(self) -> None:
        peer = self._require_peer()
        if peer.values["undo"] and not peer.revert_edits(is_redo=True):
            raise TclError("nothing to redo")

    def edit_reset(self) -> None:
        buffer = self._require_peer().buffer
        buffer.undo_groups, buffer.redo_groups = [[]], []

    def edit_separator(self) -> None:
        self._require_peer().buffer.add_separator()


add_unsupported_methods(
    Text,
    """bbox debug dlineinfo dump edit image_cget image_configure image_create image_names mark_next
    mark_previous peer_create peer_names scan_dragto scan_mark search_all window_cget window_config
    window_configure window_create window_names""",
)
