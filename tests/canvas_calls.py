"""Generates seeded sequences of `Canvas` calls, valid and invalid. `PROGRAM` runs one."""

import random

# Records each call's result or exception, then the state of every item.
PROGRAM = """
import tkinter
root = tkinter.Tk()
canvas = tkinter.Canvas(root, width=200, height=150)
canvas.pack()
images = [tkinter.PhotoImage(f"image{n}", width=7 * n, height=10 + n) for n in (1, 2)]
frames = [tkinter.Frame(canvas, name=f"frame{n}", width=9 + n, height=13) for n in range(9)]
root.update()

def call(method, args=(), options={}):
    if method.endswith("closest") and any(map(is_unreachable, canvas.find_all())):
        return "skipped"
    try:
        is_edit = method in ("dchars", "insert") and canvas.type(args[0]) in ("line", "polygon")
        if is_edit and len(canvas.coords(args[0])) < 6:
            return "skipped"  # Tk can crash on so few points.
        value = getattr(canvas, method)(*args, **options)
        if method == "coords" and value and canvas.bbox(canvas.find_withtag(args[0])[0]) is None:
            value.sort()  # Tk orders a rectangle's corners only once it is visible.
        return normalize(value)
    except Exception as error:
        return f"{type(error).__name__}: {error}"

def is_unreachable(item):
    "Tk gives it a distance that overflows an integer, after which `closest` skips every item."
    if canvas.type(item) == "text":
        return not (canvas.itemcget(item, "text") and canvas.itemcget(item, "fill"))
    return not canvas.coords(item)

def normalize(value):
    if isinstance(value, list | tuple):
        return [normalize(each) for each in value]
    if isinstance(value, dict):
        return {name: normalize(each) for name, each in value.items()}
    return round(value, 6) + 0.0 if isinstance(value, float) else value

result = [call(*each) for each in calls]
for item in canvas.find_all():
    options = {name: canvas.itemcget(item, name) for name in canvas.itemconfigure(item)}
    result.append([item, options, *(call(name, [item]) for name in ("type", "coords", "bbox"))])
"""

TAGS = ["a", "b", "c", "two words"]
# The valid and the invalid values of each option. An `active` or `disabled` form has the same.
COLORS = (["red", "", "#12ab9F", "Light Blue", "gray50", "#f00"], ["reddish", "#12", (1, 2, 3)])
BITMAPS = (["", "gray25", "error", "info"], ["gray"])
OFFSETS = (["3,4", "#1,2", "ne", "center"], ["x", "1,x"])
OPTION_VALUES = {
    "fill": COLORS,
    "outline": COLORS,
    "foreground": (["red", "#123"], ["", "reddish"]),
    "background": COLORS,
    "stipple": BITMAPS,
    "outlinestipple": BITMAPS,
    "bitmap": BITMAPS,
    "offset": OFFSETS,
    "outlineoffset": OFFSETS,
    "width": ([0, 1, 2, 3, 4.5, 9, "14", "0.25i", 31], ["wide", "3x"]),
    "height": ([0, 20, "1c"], ["tall"]),
    "dash": ([(4, 2), 5, "-.", ". ,", "", [1, 2, 3]], ["-x", (0, 1), (1.5, 2), "x"]),
    "dashoffset": ([0, 3, 2.6], ["x"]),
    "state": (["normal", "hidden", "disabled", "", "norm"], ["active"]),
    "tags": (["a", ("a", "b"), "b c", ("two words", "c"), "", ["a", "a"], 5.5], ["{a"]),
    "anchor": (["n", "ne", "e", "se", "s", "sw", "w", "nw", "center", "c"], ["middle", ""]),
    "arrow": (["none", "first", "last", "both", "l"], ["end", 1]),
    "arrowshape": ([(16, 20, 6), "3 4 5", (2.5, 8, 1)], [(1, 2), "a b c"]),
    "capstyle": (["butt", "round", "projecting", "p"], ["square"]),
    "joinstyle": (["bevel", "miter", "round"], ["sharp"]),
    "smooth": ([True, False, "raw", "bezier", "yes", 0, "true"], ["very"]),
    "splinesteps": ([1, 5, 30], [1.5, "x"]),
    "start": ([0, 30, 90, -45, 400, 187.5], ["x"]),
    "extent": ([45, 90, 180, 270, -100, -200, 359.5, 360, 500], ["x"]),
    "style": (["arc", "chord", "pieslice", "pie"], ["slice"]),
    "text": (["", "Hi", "one two three four", "a\nlonger line\n", "x\ty", 12, 2.5, ("a b", 1)], []),
    "font": (["fixed"], [("Arial", "big"), ("Arial", 9, "heavy"), ""]),
    "justify": (["left", "center", "right"], ["full"]),
    "angle": ([0, 90, 33, -180, 725], ["x"]),
    "underline": ([-1, 0, 3], ["x"]),
    "image": (["image1", "image2", ""], ["image.gif"]),
    "window": ([""], []),
}
_STROKE = "dash dashoffset fill fill offset stipple width width activewidth activedash"
_SHAPE = f"{_STROKE} outline outline outlineoffset outlinestipple disabledfill activeoutline"
# Tk 8.6 stores a rectangle's or an oval's `disabledwidth` as the wrong type, so it is not tested.
OPTION_NAMES = {
    "arc": f"{_SHAPE} start start extent extent style style",
    "bitmap": "anchor background bitmap bitmap foreground disabledbitmap",
    "image": "anchor image image activeimage disabledimage",
    "line": f"{_STROKE} disabledwidth arrow arrow arrowshape capstyle joinstyle smooth splinesteps",
    "oval": _SHAPE,
    "polygon": f"{_SHAPE} disabledwidth joinstyle smooth splinesteps",
    "rectangle": _SHAPE,
    "text": "anchor angle fill font justify offset stipple text text text underline width",
    "window": "anchor height width window window",
}
EXPRESSIONS = ["a&&b", "a || c", "!a", "a^b", "(a||b)&&!c", "a&&b||c", '"two words"||a', "a^!b&&c"]
INVALID_EXPRESSIONS = ["a&&", "!!a", "a&b||c", "&&a", '!"a', '!""', "!(a)b"]


class CallGenerator:
    def __init__(self, seed):
        self._random = random.Random(seed)
        self._choose = self._random.choice
        # The type of each id, including those of failed calls.
        self._item_types = []
        self._unused_windows = [f".!canvas.frame{index}" for index in range(9)]

    def _is_rare(self):
        return self._random.random() < 0.06

    def _create_numbers(self, count):
        """Fractions are irregular, so that no result depends on the rounding of an exact tie."""
        uniform = self._random.uniform
        return [round(uniform(-20, 120), 3) + 0.000137 for _ in range(count)]

    def _create_coords(self, item_type):
        count = 2 if item_type in ("bitmap", "image", "text", "window") else 4
        if item_type in ("line", "polygon"):
            count = self._choose([4, 6, 8, 10, 14])
        numbers = self._create_numbers(count + self._is_rare() * self._choose([-1, 1, 2]))
        if self._random.random() < 0.4:
            numbers = [round(each) for each in numbers]
        pairs = [numbers[index : index + 2] for index in range(0, len(numbers), 2)]
        return self._choose([numbers, numbers, [numbers], pairs, [str(each) for each in numbers]])

    def _create_options(self, item_type, count, always_valid=()):
        """An invalid option comes alone: Tk applies those before it only in part."""
        names = [*OPTION_NAMES[item_type].split(), "state", "tags", "tags", "tags"]
        options = {}
        for name in self._random.choices(names, k=count):
            valid, invalid = OPTION_VALUES[name.removeprefix("active").removeprefix("disabled")]
            if invalid and not name.endswith(always_valid) and self._random.random() < 0.04:
                return {name: self._choose(invalid)}
            options[name] = self._choose(valid)
        if item_type == "polygon" and options.get("smooth") == "raw":
            del options["smooth"]  # Tk may leave such a polygon open, and then tests it wrongly.
        if "window" in options and self._unused_windows:
            options["window"] = self._unused_windows.pop()
        return (
            {self._choose(["color", "a", "ta"]): "a"} if self._random.random() < 0.02 else options
        )

    def _choose_id(self, *types):
        ids = [
            index for index, each in enumerate(self._item_types, 1) if each in types or not types
        ]
        return self._choose(ids or [999])

    def _choose_tag(self):
        if self._is_rare():
            return self._choose([999, "none", "", (1,), "1", *INVALID_EXPRESSIONS])
        return self._choose([self._choose_id(), self._choose([*TAGS, "all", *EXPRESSIONS])])

    def create_item(self):
        item_type = self._choose(list(OPTION_NAMES))
        self._item_types.append(item_type)
        options = self._create_options(item_type, self._random.randint(0, 7))
        font = {"font": "fixed"} if item_type == "text" else {}
        return f"create_{item_type}", self._create_coords(item_type), font | options

    def change_item(self):
        item = self._choose_id()
        item_type = self._item_types[item - 1]
        if self._random.random() < 0.3:
            return "coords", [item, *self._create_coords(item_type)]
        # Tk overwrites these with another value when it rejects the new one.
        always_valid = ("state", "arrow", "style", "image", "dash", "tags")
        options = self._create_options(item_type, self._random.randint(1, 3), always_valid)
        return "itemconfigure", [item], options

    def transform_items(self):
        numbers = [
            self._choose(["x", None]) if self._is_rare() else n for n in self._create_numbers(2)
        ]
        factors = self._random.choices([0.7, 1.3, -1, 1, 0], [5, 5, 2, 2, 1], k=2)
        return self._choose(
            [
                ("move", [self._choose_tag(), *numbers]),
                ("moveto", [self._choose_tag(), numbers[0], self._choose([numbers[1], ""])]),
                ("scale", [self._choose_tag(), *numbers, *factors]),
            ]
        )

    def _create_search(self):
        x, y = self._create_numbers(2)
        size = self._choose([0, 4, 25, 90, -40])
        area = [x, y, x + size, y + size * 0.83]
        name = self._choose(["overlapping", "overlapping", "enclosed", "closest", "closest", "tag"])
        if name == "closest":
            return name, [x, y, self._choose([0, 8, -1]), self._choose_id()][
                : self._choose([2, 2, 3, 4])
            ]
        if name == "tag":
            return self._choose(["above", "below", "withtag"]), [self._choose_tag()]
        return name, area if name == "overlapping" else [x - 70, y - 70, x + 60, y + 60]

    def find_items(self):
        name, args = self._create_search()
        return f"find_{name}", args

    def change_tags(self):
        name, args = self._create_search()
        tags = [self._choose_tag() for _ in range(self._choose([1, 1, 2]))]
        return self._choose(
            [
                (f"addtag_{name}", [self._choose(TAGS), *args]),
                ("dtag", [tags[0], self._choose(TAGS)][: len(tags)]),
                ("tag_raise", tags),
                ("tag_lower", tags),
                ("delete", [self._choose_id()]),
            ]
        )

    def query_items(self):
        method = self._choose(["bbox", "bbox", "coords", "gettags", "type", "itemcget", "find_all"])
        args = {"itemcget": [self._choose_tag(), self._choose(list(OPTION_VALUES))], "find_all": []}
        return method, args.get(method, [self._choose_tag()])

    def edit_item(self):
        text, path = self._choose_id("text"), self._choose_id("line", "polygon")
        numbers = [0, 1, 2, 5, 40, -1, "end"]
        first, last = self._random.choices([*numbers, "insert", "sel.first", "sel.last", "x"], k=2)
        point = "@{:.0f},{:.0f}".format(*self._create_numbers(2))
        return self._choose(
            [
                ("insert", [text, first, "new"]),
                ("dchars", [text, first, last]),
                ("icursor", [text, first]),
                ("index", [text, self._choose([first, point])]),
                (self._choose(["select_from", "select_to", "select_adjust"]), [text, first]),
                (self._choose(["select_item", "select_item", "select_clear", "focus"]), []),
                ("focus", [self._choose([text, ""])]),
                ("index", [path, self._choose([*numbers, point])]),
                ("insert", [path, self._choose(numbers), tuple(self._create_numbers(2))]),
                ("dchars", [path, 2]),
            ]
        )

    def change_view(self):
        axis, number = self._choose("xy"), self._random.randint(-30, 90)
        options = {
            "scrollregion": self._choose(
                [(-100, -50, 400, 300), (0, 0, 90, 90), "0 0 500 900", ""]
            ),
            "confine": self._choose([True, False]),
            f"{axis}scrollincrement": self._choose([0, 7]),
            "state": self._choose(["normal", "normal", "disabled"]),
            "closeenough": 2,
        }
        name = self._choose(["scrollregion", *options])
        return self._choose(
            [
                ("configure", [], {name: options[name]}),
                ("cget", [name]),
                (f"{axis}view_moveto", [number / 70]),
                (f"{axis}view_scroll", [number // 20, self._choose(["units", "pages"])]),
                (f"{axis}view", []),
                (f"canvas{axis}", [number, self._choose([None, 8])]),
                (self._choose(["scan_mark", "scan_dragto"]), [number, number // 2]),
            ]
        )


def generate_calls(seed, call_count):
    generator = CallGenerator(seed)
    weights = {
        generator.create_item: 3,
        generator.change_item: 3,
        generator.transform_items: 1,
        generator.find_items: 5,
        generator.change_tags: 2,
        generator.query_items: 3,
        generator.edit_item: 3,
        generator.change_view: 2,
    }
    creators = random.Random(seed).choices(list(weights), list(weights.values()), k=call_count)
    return [create_call() for create_call in [generator.create_item] * 5 + creators]
