"""Compares `Canvas` with real Tk."""

import random

import pytest

from canvas_calls import PROGRAM, generate_calls

CANVAS = "c = tkinter.Canvas(root, width=200, height=150); c.pack(); root.update()"


@pytest.mark.parametrize("seed", range(30))
def test_random_calls_agree_with_tk(seed, real_tk, framelab_tk):
    calls = generate_calls(seed, 100)
    expected, actual = (tk.run(PROGRAM, calls=calls) for tk in (real_tk, framelab_tk))
    assert list(zip(calls, actual, strict=False)) == list(zip(calls, expected, strict=False))
    assert actual == expected


def test_argument_forms_agree_with_tk(assert_expressions_match_tk):
    assert_expressions_match_tk(
        CANVAS,
        """
        c.create_line(0, 0, 9, 9, {"fill": "red"}, width=None), sorted(c.itemconfig(1).values())
        c.create_oval("1 2 3 4", "-fill", "blue"), c.itemconfig(2, "fill"), c.coords(2)
        c.coords(c.create_text("1i", "2c", text=["a b", 1.0, True])), c.itemcget(3, "text")
        c.create_rectangle()
        c.create_rectangle(1, 2, 3, 4, "red")
        c.create_rectangle(1, 2, 3, "red")
        c.create_line(1, 2, 3, 4, "-fill")
        c.create_line(1, 2, fill="red")
        c.create_text(text="no position")
        c.create_polygon([]), c.find_all()
        c.create_polygon([], fill="red")
        c.delete(None), c.delete(), c.delete([1, 2]), c.find_all()
        c.move(1, 5)
        c.move(None, 5, 5)
        c.move((1,), True, "2"), c.coords([1])
        c.move(1, (1, 2), 3)
        c.itemconfig((), fill="red"), c.itemconfig(99, color="red"), c.itemconfig(99)
        c.itemconfig((1, 2), fill="red")
        c.itemconfig(None, fill="red"), c.itemcget(1, "fill")
        c.coords(1.0), c.coords(99, 1, 2), c.coords("1")
        c.coords()
        c.bbox()
        c.find("nearest", 1, 2)
        c.find_overlapping(1, 2, 3, None)
        c.tag_raise(1, 99)
        c.tag_lower(1, "none")
        c.lift()
        c.index(2, 0)
        c.select_from(1, 0)
        c.tag_bind(99, "<1>", print)
        c.tag_bind(1, "<Configure>", print)
        c.tag_bind(1, "<1>", print) and c.tag_bind(1), c.tag_unbind(1, "<1>"), c.tag_bind(1)
        c.create_window(0, 0, window="nothing")
        c.create_window(0, 0, window=root)
        c.config(scrollregion=(1, 2))
        c.config(scrollregion=c.bbox("all")), c["scrollregion"], c["width"], c["bg"], c["confine"]
        c.tk.call(c._w, "moveto", 1, 5, 5), c.tk.call(c._w, "type", 1), c.coords(1)
        c.destroy(), c.move(1, 1, 1)
        c.coords(1)
        c.itemconfig(1, fill="red")
        c.create_line(0, 0, 1, 1)
        """,
    )


def test_the_line_after_a_trailing_newline_has_a_distance_and_no_area(assert_expressions_match_tk):
    assert_expressions_match_tk(
        CANVAS,
        """
        c.create_text(10, 10, text="a" + chr(10), font="fixed", anchor="nw"), c.bbox(1)
        c.create_line(0, 48, 30, 48), c.find_closest(10, 38)
        c.find_enclosed(0, 0, 30, 28), c.find_overlapping(0, 28, 30, 34)
        """,
    )


def test_window_items_are_arranged_as_in_tk(assert_expressions_match_tk):
    assert_expressions_match_tk(
        f"""
        {CANVAS}
        f = tkinter.Frame(c, width=30, height=20)
        def describe():
            root.update()
            return f.winfo_manager(), f.winfo_ismapped() and f.winfo_geometry(), c.bbox("all")
        """,
        """
        c.create_window(50, 40, window=f), describe()
        f.config(width=60), describe()
        c.itemconfig(1, anchor="nw", height=35), c.move(1, 5, 5), describe()
        c.config(scrollregion=(0, 0, 900, 900)), c.yview_scroll(1, "units"), describe()
        c.yview_moveto(0.5), describe()
        c.yview_moveto(0), c.itemconfig(1, state="hidden"), describe()
        c.delete(1), describe()
        c.create_window(9, 9, window=f), f.destroy(), c.itemcget(2, "window")
        """,
    )


ITEM_EVENTS = f"""
{CANVAS}
result = []
def bind(tag, sequence, action=lambda: None):
    def on_event(event):
        result.append((tag, sequence, event.x, c.find_withtag("current"), c.bbox("current")))
        return action()
    c.tag_bind(tag, sequence, on_event)

c.create_rectangle(10, 10, 90, 90, fill="red", tags=("a", "b"), activewidth=9)
c.create_oval(50, 50, 130, 130, fill="blue", tags="b")
c.create_rectangle(0, 0, 70, 70, fill="gray", state="disabled")
c.create_line(0, 140, 140, 0, width=25, tags="c")
for tag in ("all", "a", "b", 1, 2, "b&&!a"):
    for sequence in ("<Enter>", "<Leave>", "<Button-1>", "<ButtonRelease-1>", "<B1-Motion>"):
        bind(tag, sequence)
bind("a", "<Button-1>", lambda: "break")
bind("c", "<ButtonRelease-1>", lambda: c.delete("current"))
for sequence, x, y, state in events:
    c.event_generate(sequence, x=x, y=y, state=state)
    result.append(c.find_withtag("current"))
"""


@pytest.mark.parametrize("seed", range(4))
def test_item_bindings_run_as_in_tk(seed, assert_same_as_tk):
    generator, events, state = random.Random(seed), [], 0
    for _ in range(60):
        is_button_event = generator.random() < 0.3
        button_sequence = "<ButtonRelease-1>" if state else "<Button-1>"
        position = generator.randrange(150), generator.randrange(150)
        events.append((button_sequence if is_button_event else "<Motion>", *position, state))
        state ^= 256 * is_button_event
    assert_same_as_tk(ITEM_EVENTS, events=events)


def test_postscript_names_what_is_missing(framelab_tk):
    with pytest.raises(Exception, match=r"NotImplementedError: The method postscript\(\)"):
        framelab_tk.run("import tkinter; tkinter.Canvas().postscript()")
