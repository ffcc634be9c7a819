"""Describes what a canvas shows as plain geometry, which checks turn into shapes."""

from typing import NamedTuple

from .geometry import Point, expand_box, sample_oval
from .items import BitmapItem, ImageItem, Item, LineItem, TextItem, WindowItem


class Figure(NamedTuple):
    item_id: int
    item_type: str
    tags: tuple[str, ...]
    # In the widget's pixels, with curves flattened. A text or an image has its four corners.
    points: list[Point]
    is_closed: bool
    # Each is `#rrggbb` or None. A line's color is `outline`, and a text's is `fill`.
    fill: str | None
    outline: str | None
    line_width: float
    text: str | None
    cap_style: str
    # The student's line that created the item.
    location_id: int


def create_figure(item: Item, origin: tuple[int, int]) -> Figure | None:
    """Return None if `item` paints nothing."""
    if not _is_visible(item):
        return None
    style = item.get_style()
    fill, outline, width = style.fill, style.outline, style.width
    points = item.get_points()
    is_closed = not isinstance(item, LineItem) and item.values.get("style") != "arc"
    if isinstance(item, LineItem) and item.is_dot():
        points = sample_oval(expand_box(points[0] * 2, max(width, 1) / 2), 0, -360)[:-1]
        is_closed, fill, outline = True, outline, ""
    elif is_closed and len(points) > 1 and points[0] == points[-1] and item.type_name == "polygon":
        points = points[:-1]
    return Figure(
        item.id,
        item.type_name,
        item.values["tags"],
        [(x - origin[0], y - origin[1]) for x, y in points],
        is_closed,
        fill or None,
        outline or None,
        max(width, 1) if outline else 0,
        item.values.get("text"),
        item.values.get("capstyle", "butt"),
        item.location_id,
    )


def _is_visible(item: Item) -> bool:
    if item.state == "hidden" or not item.coords or isinstance(item, WindowItem):
        return False
    if isinstance(item, ImageItem):
        image = item.get_image()
        return bool(image and not image._raster.is_blank)
    if isinstance(item, BitmapItem):
        return bool(item.get_bitmap())
    style = item.get_style()
    if isinstance(item, TextItem):
        return bool(style.fill and item.values["text"].strip())
    return bool(style.fill or style.outline)
