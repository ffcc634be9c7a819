"""The item types of the canvas. They hold options and geometry, and do no painting."""

from .anchored import BitmapItem, ImageItem, WindowItem
from .arc import ArcItem
from .boxes import OvalItem, RectangleItem
from .item import Item
from .paths import LineItem, PolygonItem
from .text import TextItem

__all__ = [
    "ITEM_CLASSES",
    "ArcItem",
    "BitmapItem",
    "ImageItem",
    "Item",
    "LineItem",
    "OvalItem",
    "PolygonItem",
    "RectangleItem",
    "TextItem",
    "WindowItem",
]

ITEM_CLASSES: dict[str, type[Item]] = {
    item_class.type_name: item_class
    for item_class in (
        ArcItem,
        BitmapItem,
        ImageItem,
        LineItem,
        OvalItem,
        PolygonItem,
        RectangleItem,
        TextItem,
        WindowItem,
    )
}
