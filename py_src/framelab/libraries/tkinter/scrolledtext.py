"""`ScrolledText`: a `Text` and its scrollbar, in a frame."""

from typing import Any

from .geometry.methods import Grid, Pack, Place
from .widgets.frame import Frame
from .widgets.scrollbar import Scrollbar
from .widgets.text import Text

__all__ = ["ScrolledText"]


class ScrolledText(Text):
    def __init__(self, master: Any = None, **kw: Any) -> None:
        self.frame = Frame(master)
        self.vbar = Scrollbar(self.frame, command=self.yview)
        super().__init__(self.frame, **kw | {"yscrollcommand": self.vbar.set})
        self.vbar.pack(side="right", fill="y")
        self.pack(side="left", fill="both", expand=True)
        # From now on, the program lays out the frame.
        for name in (*vars(Grid), *vars(Pack), *vars(Place)):
            if not name.startswith("_"):
                setattr(self, name, getattr(self.frame, name))

    def __str__(self) -> str:
        return str(self.frame)
