"""Maps Tk's cursor names to CSS cursors."""

from .errors import TclError
from .tcl_values import split_list, to_string

_NAMES_BY_CSS_CURSOR = {
    "default": """arrow X_cursor based_arrow_down based_arrow_up boat bogosity box_spiral center_ptr
        coffee_mug draft_large draft_small draped_box exchange gobbler gumby heart icon left_ptr
        leftbutton man middlebutton mouse pirate right_ptr rightbutton rtl_logo sailboat shuttle
        spider star top_left_arrow trek umbrella uparrow""",
    "pointer": "hand1 hand2 pointinghand",
    "text": "xterm ibeam",
    "wait": "watch clock wait starting",
    "help": "question_arrow",
    "move": "fleur size",
    "none": "none",
    "not-allowed": "no",
    "cell": "plus",
    "crosshair": """circle cross cross_reverse crosshair diamond_cross dot dotbox iron_cross pencil
        spraycan target tcross""",
    "ew-resize": """sb_h_double_arrow sb_left_arrow sb_right_arrow left_side right_side left_tee
        right_tee size_we""",
    "ns-resize": """double_arrow sb_v_double_arrow sb_up_arrow sb_down_arrow top_side bottom_side
        top_tee bottom_tee size_ns""",
    "nwse-resize": "sizing top_left_corner bottom_right_corner ul_angle lr_angle size_nw_se",
    "nesw-resize": "top_right_corner bottom_left_corner ur_angle ll_angle size_ne_sw",
}
_CSS_CURSORS = {name: css for css, names in _NAMES_BY_CSS_CURSOR.items() for name in names.split()}


def parse_cursor(value: object) -> str:
    """Return a CSS cursor. The colours that may follow the name have no CSS equivalent."""
    words = split_list(value)
    if not words:
        return "inherit"
    if words[0] not in _CSS_CURSORS:
        raise TclError(f'bad cursor spec "{to_string(value)}"')
    return _CSS_CURSORS[words[0]]
