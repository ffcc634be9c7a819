"""The base class of the items that `index`, `insert` and `dchars` apply to."""

from contextlib import suppress

from ...errors import TclError
from ...tcl_values import parse_float, parse_int, to_string
from .item import Item


class EditableItem(Item):
    def parse_index(self, value: object) -> int:
        """`value` is a number, "end", or "@x,y" for the index nearest to that point."""
        text = to_string(value)
        if text and "end".startswith(text):
            return self.get_length()
        with suppress(TclError):
            if text.startswith("@"):
                x, _, y = text[1:].partition(",")
                return self.find_index_at(parse_float(x), parse_float(y))
            return self.clamp_index(parse_int(text))
        raise TclError(f'bad index "{text}"')

    def clamp_index(self, index: int) -> int:
        return min(max(index, 0), self.get_length())

    def get_length(self) -> int:
        raise NotImplementedError

    def find_index_at(self, x: float, y: float) -> int:
        raise NotImplementedError

    def insert(self, index: int, value: object) -> None:
        raise NotImplementedError

    def delete_range(self, first: int, last: int) -> None:
        """Both indices are inclusive."""
        raise NotImplementedError
