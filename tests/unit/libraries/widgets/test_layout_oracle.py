"""Seeded random layouts must have the same geometry as on real Tk."""

# Each line of a compared program is run alone, so it cannot be wrapped.
# ruff: noqa: E501

import random

import pytest

LAYOUT_COUNT = 60
MEASURE_LAYOUTS = """
import tkinter as tk
root = tk.Tk()
root.geometry("900x800")
layouts = []
for manager, container_options, size, children, tracks in cases:
    container = tk.Frame(root, **container_options)
    container.place(x=0, y=0, **size)
    for (width, height), options in children:
        getattr(tk.Frame(container, width=width, height=height), manager)(**options)
    for method, index, options in tracks:
        getattr(container, method)(index, **options)
    layouts.append(container)
root.update()
result = [
    [(frame.winfo_reqwidth(), frame.winfo_reqheight())]
    + [child.winfo_ismapped() and child.winfo_geometry() for child in frame.winfo_children()]
    for frame in layouts
]
"""
ANCHORS = ["n", "ne", "e", "se", "s", "sw", "w", "nw", "center"]
PADDING = {"padx": [3, (1, 8)], "pady": [2, (7, 0)], "ipadx": [1, 5], "ipady": [4]}
CHILD_OPTIONS = {
    "pack": {
        "side": ["top", "bottom", "left", "right"],
        "fill": ["x", "y", "both"],
        "expand": [True],
        "anchor": ANCHORS,
        **PADDING,
    },
    "grid": {
        "row": range(4),
        "column": range(4),
        "rowspan": [1, 2, 3],
        "columnspan": [1, 2, 3],
        "sticky": ["n", "e", "sw", "ew", "ns", "nsew"],
        **PADDING,
    },
    "place": {
        "x": [-5, 7, 40],
        "relx": [0.25, 0.333, 1],
        "rely": [0.1, 0.5],
        "width": [15, 40],
        "relwidth": [0.333, 1],
        "relheight": [0.25],
        "anchor": ANCHORS,
        "bordermode": ["outside", "ignore"],
    },
}
TRACK_OPTIONS = {"weight": [1, 1, 2, 3], "minsize": [10, 45], "pad": [6], "uniform": ["a"]}


def create_case(manager, generator):
    def choose_options(choices):
        return {
            name: generator.choice(choices[name]) for name in choices if generator.random() < 0.5
        }

    def choose_size(maximum):
        return generator.randint(1, maximum), generator.randint(1, maximum)

    size = dict(zip(("width", "height"), choose_size(400), strict=True))
    children = [
        (
            choose_size(90),
            choose_options(CHILD_OPTIONS[manager]) | ({"y": 3} if manager == "place" else {}),
        )
        for _ in range(generator.randint(1, 7))
    ]
    tracks = [
        (method, generator.randrange(5), choose_options(TRACK_OPTIONS))
        for method in ("rowconfigure", "columnconfigure") * generator.randrange(4)
        if manager == "grid"
    ]
    container_options = choose_options({"borderwidth": [2], "padx": [5], "highlightthickness": [1]})
    return manager, container_options, generator.choice([size, {}]), children, tracks


@pytest.mark.parametrize("manager", list(CHILD_OPTIONS))
def test_random_layouts_match_tk(real_tk, framelab_tk, manager):
    generator = random.Random(1)
    cases = [create_case(manager, generator) for _ in range(LAYOUT_COUNT)]
    expected = real_tk.run(MEASURE_LAYOUTS, cases=cases)
    actual = framelab_tk.run(MEASURE_LAYOUTS, cases=cases)
    assert [row for row in zip(cases, expected, actual, strict=True) if row[1] != row[2]] == []


def test_geometry_methods_match_tk(assert_matches_tk):
    assert_matches_tk("""
        frame = tk.Frame(root); label = tk.Label(root); inner = tk.Label(frame, text="abc")
        label.pack(side="x")
        label.pack(fill="z")
        label.pack(foo=1)
        label.pack(padx=-1)
        label.pack(padx=(1, "a"))
        label.pack(padx=(1, 2, 3))
        label.pack(ipadx="a")
        label.pack(before=frame)
        label.pack(in_=label)
        inner.pack(in_=root)
        label.pack(pady=(1, 2), exp=1), label.pack_info()
        frame.grid()
        frame.pack(before=label), root.pack_slaves()
        frame.pack(after=label), root.slaves()
        inner.grid(row=-1)
        inner.grid(column=1.5)
        inner.grid(rowspan=0)
        inner.grid(sticky="q")
        inner.grid(foo=1)
        inner.grid(row=2, column=1, sticky=(tk.W, tk.N), padx=(1, 2)), inner.grid_info()
        inner.grid_remove(), inner.grid_info(), inner.winfo_manager()
        inner.grid(), inner.grid_info(), frame.grid_size()
        other = tk.Label(frame); other.grid()
        other.grid_info()["row"], frame.grid_slaves(), frame.grid_slaves(row=2)
        frame.columnconfigure(0, foo=1)
        frame.columnconfigure(0, weight=-1)
        frame.columnconfigure("a", weight=1)
        frame.columnconfigure((0, 1), weight=2), frame.columnconfigure(1), frame.rowconfigure(0, "pad")
        root.update(), frame.grid_bbox(), frame.grid_bbox(1, 2), frame.grid_location(10, 20)
        label.pack(in_=frame)
        label.grid(in_=frame, row=0), root.update(), label.winfo_geometry()
        frame.grid_propagate(False), frame.config(width=90, height=80), frame.grid_anchor("se")
        root.update(), inner.winfo_geometry(), root.winfo_width(), root.winfo_height()
        frame.pack_forget(), root.update(), label.winfo_ismapped(), inner.winfo_viewable()
        other.place(foo=1)
        other.place(relx="a")
        other.place(x=1, relwidth=0.5), other.place_info(), other.grid_info()
        frame.lift(), root.winfo_children(), frame.lower(label), root.winfo_children()
        box = tk.LabelFrame(root, text="Title", padx=3); box.pack(); child = tk.Label(box); child.pack()
        root.update(), box.winfo_reqwidth(), box.winfo_reqheight(), child.winfo_geometry()
    """)


def test_requested_sizes_match_tk(assert_matches_tk):
    assert_matches_tk(r"""
        measure = lambda widget: (widget.winfo_reqwidth(), widget.winfo_reqheight())
        image = tk.PhotoImage(width=30, height=20)
        measure(tk.Label(root, text="two\nlines", padx=4, bd=3))
        measure(tk.Label(root, text="a b c d e f g h", wraplength=40))
        measure(tk.Label(root, text="a", width=10, height=2))
        measure(tk.Label(root, image=image, text="abc"))
        measure(tk.Label(root, image=image, text="abc", compound="left"))
        measure(tk.Button(root, text="Press"))
        measure(tk.Button(root, image=image, width=50))
        measure(tk.Button(root, image=image, text="abc", compound="top"))
        measure(tk.Message(root, text="several words that wrap " * 5))
        measure(tk.Message(root, text="several words that wrap", width=70))
        measure(tk.Entry(root)), measure(tk.Text(root, width=30, height=4))
        measure(tk.Listbox(root)), measure(tk.Menubutton(root, text="File"))
        measure(tk.Scale(root)), measure(tk.Scale(root, orient="horizontal", label="a", tickinterval=50))
        measure(tk.Scale(root, label="abc", tickinterval=10))
        measure(ttk.Label(root, text="abc", padding=(1, 2, 3))), measure(ttk.Progressbar(root))
    """)
