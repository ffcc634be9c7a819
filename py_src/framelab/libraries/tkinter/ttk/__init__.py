"""The themed widgets."""

from ..unsupported import add_unsupported_names
from .captions import Button, Checkbutton, Label, Menubutton, OptionMenu, Radiobutton
from .containers import Frame, Labelframe, Separator
from .fields import Combobox, Entry, Spinbox
from .notebook import Notebook
from .ranges import Progressbar, Scale, Scrollbar
from .style import Style
from .themed import Widget as Widget

LabelFrame = Labelframe

__all__ = [
    "Button",
    "Checkbutton",
    "Combobox",
    "Entry",
    "Frame",
    "Label",
    "LabelFrame",
    "Labelframe",
    "Menubutton",
    "Notebook",
    "OptionMenu",
    "Progressbar",
    "Radiobutton",
    "Scale",
    "Scrollbar",
    "Separator",
    "Spinbox",
    "Style",
]
__all__ += add_unsupported_names(
    globals(), "LabeledScale PanedWindow Panedwindow Sizegrip Treeview setup_master tclobjs_to_py"
)
