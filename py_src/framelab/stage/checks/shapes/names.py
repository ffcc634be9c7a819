"""The names of each kind of shape. An article depends on its noun, so each form is a message."""

from typing import NamedTuple

from framelab.core.i18n import pgettext


class KindNames(NamedTuple):
    bare: str
    definite: str
    singular_object: str
    plural_object: str


def get_kind_names(kind: str) -> KindNames:
    return {
        "circle": KindNames(
            pgettext("shape", "circle"),
            pgettext("shape", "the circle"),
            pgettext("direct object", "a circle"),
            pgettext("direct object", "several circles"),
        ),
        "square": KindNames(
            pgettext("shape", "square"),
            pgettext("shape", "the square"),
            pgettext("direct object", "a square"),
            pgettext("direct object", "several squares"),
        ),
        "rectangle": KindNames(
            pgettext("shape", "rectangle"),
            pgettext("shape", "the rectangle"),
            pgettext("direct object", "a rectangle"),
            pgettext("direct object", "several rectangles"),
        ),
        "triangle": KindNames(
            pgettext("shape", "triangle"),
            pgettext("shape", "the triangle"),
            pgettext("direct object", "a triangle"),
            pgettext("direct object", "several triangles"),
        ),
        "polygon": KindNames(
            pgettext("shape", "polygon"),
            pgettext("shape", "the polygon"),
            pgettext("direct object", "a polygon"),
            pgettext("direct object", "several polygons"),
        ),
        "line": KindNames(
            pgettext("shape", "line"),
            pgettext("shape", "the line"),
            pgettext("direct object", "a line"),
            pgettext("direct object", "several lines"),
        ),
        "image": KindNames(
            pgettext("shape", "image"),
            pgettext("shape", "the image"),
            pgettext("direct object", "an image"),
            pgettext("direct object", "several images"),
        ),
        "text": KindNames(
            pgettext("shape", "text"),
            pgettext("shape", "the text"),
            pgettext("direct object", "some text"),
            pgettext("direct object", "some text"),
        ),
    }[kind]
