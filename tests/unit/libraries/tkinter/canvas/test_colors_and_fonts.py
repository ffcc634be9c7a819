"""Compares color names, font descriptions and `tkinter.font` with real Tk."""

from framelab.libraries.tkinter.color_names import get_color_table


def test_every_color_name_has_the_value_that_tk_gives_it(assert_same_as_tk):
    names = [name for name in get_color_table() if not name.startswith("system")]
    # X11 has 752 names, and Tk adds those of CSS.
    assert len(names) > 760
    candidates = [*names, *map(str.upper, names[::9])]
    candidates += [f"{name}{shade}" for name in names if name[-1].isalpha() for shade in (1, 4)]
    candidates += ["#f00", "#8A3", "#123456789", "#123456789abc", "#12", "#ggg", "#ff000080", ""]
    candidates += [" red", "light  blue", "gray101", "gray05", "red5", "rgb:ff/00/80", (1, 2, 3)]
    assert_same_as_tk(
        "result = [(name, evaluate(f'root.winfo_rgb({name!r})')) for name in names]",
        names=candidates,
    )


def test_font_descriptions_are_accepted_and_rejected_as_in_tk(assert_expressions_match_tk):
    descriptions = [
        *["Arial", "Arial 12 bold", "{Times New Roman} -9", "Times New Roman", "", "{a", 12],
        *["-family Arial -size 9", "-family", "-x 3", "-*-helvetica-bold-r-*-*-12-*-*-*-*-*-*-*"],
        *[("Arial", 12.5), ("Arial", "12", "Bold"), ("Arial", "bold"), (None, 20), ("", 20)],
        *[("Arial", 12, "bold italic"), ("Arial", 12, "bold", "underline"), ("Arial", 12, "")],
    ]
    assert_expressions_match_tk(
        "c = tkinter.Canvas(root)",
        "\n".join(
            f"c.itemcget(c.create_text(0, 0, font={each!r}), 'font')" for each in descriptions
        ),
    )


def test_named_fonts_behave_as_in_tk(assert_expressions_match_tk):
    assert_expressions_match_tk(
        "f = font.Font(name='title', family='fixed', weight='bold', underline=True)",
        """
        f.config(), f["underline"], str(f), f == font.nametofont("title"), "title" in font.names()
        f.config(size=-13, slant="italic"), f.copy().config(), f.cget("size")
        font.Font(font="fixed").measure("four"), font.Font(font="fixed").metrics()
        font.Font(size=1.5)
        font.Font(weight="heavy")
        font.Font(color="red")
        font.Font(name="title")
        font.nametofont("missing")
        f.metrics("height")
        """,
    )
