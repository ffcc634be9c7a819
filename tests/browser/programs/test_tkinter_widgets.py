"""tkinter programs, used with a real mouse and keyboard on a scaled stage."""

from textwrap import dedent

import pytest
from selenium.webdriver import ActionChains, Keys

GET_RELATIVE_POINT = """
    const [element, xFraction, yFraction] = arguments;
    const box = element.getBoundingClientRect();
    const { scrollWidth: width, scrollHeight: height } = document.body;
    const [x, y] = [box.x + box.width * xFraction, box.y + box.height * yFraction];
    return [x / width - 0.5, y / height - 0.5, width / height];
"""


def click_on_stage(page, selector, x_fraction=0.5, y_fraction=0.5):
    """WebDriver's own click ignores the scale of the iframe."""
    with page.switch_to_stage():
        element = page.find_element(selector)
        x, y, aspect_ratio = page.run_script(GET_RELATIVE_POINT, element, x_fraction, y_fraction)
    window = page.find_element(".stage-window")
    page.wait_until(lambda: abs(window.rect["width"] / window.rect["height"] - aspect_ratio) < 0.01)
    offset = round(x * window.rect["width"]), round(y * window.rect["height"])
    ActionChains(page.driver, 0).move_to_element_with_offset(window, *offset).click().perform()


def start_program(page, source):
    page.run_code(dedent(source))
    page.wait_for_log("ready")


def test_form_without_mainloop(playground):
    start_program(
        playground,
        """\
        import tkinter as tk
        from tkinter import messagebox, simpledialog, ttk
        root = tk.Tk()
        root.geometry("400x400")
        name, is_large, colour = tk.StringVar(value="A"), tk.BooleanVar(), tk.StringVar()
        tk.Label(text="Name").pack()
        tk.Entry(textvariable=name).pack()
        tk.Checkbutton(text="Large", variable=is_large).pack()
        scale = tk.Scale(from_=5, to=9, orient="horizontal")
        scale.pack()
        tk.OptionMenu(root, colour, "red", "green").pack()
        size = ttk.Combobox(values=["S", "M"], state="readonly")
        size.pack()
        toppings = tk.Listbox(height=2)
        toppings.insert("end", "ham", "egg")
        toppings.pack()
        notes = tk.Text(width=20, height=4)
        notes.insert("end", "Dear ", "greeting", "Al", ())
        notes.tag_config("greeting", foreground="blue")
        notes.pack()
        def order():
            count = simpledialog.askinteger("Order", "How many?")
            print(name.get(), is_large.get(), scale.get(), colour.get(), size.get(), count)
            print(toppings.curselection(), repr(notes.get("1.0", "end")))
            print("confirmed", messagebox.askyesno("Order", "Sure?"))
            count / 0
        tk.Button(text="Order", command=order).pack()
        menu_bar, game_menu = tk.Menu(), tk.Menu()
        game_menu.add_command(label="Quit", command=root.destroy)
        menu_bar.add_cascade(label="Game", menu=game_menu)
        root.config(menu=menu_bar)
        root.after_idle(print, "ready")
        """,
    )
    click_on_stage(playground, "[data-class=Entry]", 0.9)
    playground.press_keys("nnx", Keys.BACKSPACE, Keys.TAB, " ", Keys.TAB, Keys.RIGHT, Keys.TAB, "g")
    playground.press_keys(Keys.TAB, "M")
    click_on_stage(playground, "[role=option]:last-child")
    click_on_stage(playground, "[data-run]", 0.98)
    playground.press_keys("ac", Keys.LEFT, "b", Keys.END, Keys.ENTER, "x", Keys.BACKSPACE, "d")
    click_on_stage(playground, "[data-class=Button]")
    with playground.switch_to_stage():
        playground.wait_until(lambda: playground.has_focus("dialog input"))
    playground.press_keys("3", Keys.ENTER)
    log = playground.wait_for_log("\\n'")
    assert "Ann True 6 green M 3\n(1,) 'Dear abcAl\\nd\\n'" in log
    click_on_stage(playground, "dialog button:last-child")
    log = playground.wait_for_log("ZeroDivisionError")
    assert "confirmed False" in log
    assert "line 26" in log.lower()
    click_on_stage(playground, ".tk-menu-bar button")
    click_on_stage(playground, "[role=menuitem]")
    playground.wait_for_status("finished")
    with playground.switch_to_stage():
        assert not playground.find_all(".tk-window")


def test_game_loop_in_a_window_larger_than_the_stage(playground):
    source = """\
        import time
        from tkinter import *
        root = Tk()
        canvas = Canvas(root, width=1200, height=900, highlightthickness=0)
        canvas.pack()
        button = Button(text="Start", command=lambda: print("started"))
        button.pack()
        entry = Entry()
        entry.pack()
        print("path", button)
        canvas.bind("<Button-1>", lambda event: print("at", event.x, event.y, "px"))
        root.bind("<KeyRelease-Left>", lambda event: print("released", event.keysym))
        root.bind("<space>", lambda event: print("jump"))
        entry.bind("<Return>", lambda event: print("typed", entry.get()))
        root.protocol("WM_DELETE_WINDOW", lambda: print("closing"))
        root.after(20, print, "ready")
        while True:
            root.update()
            time.sleep(0.01)
    """
    start_program(playground, source)
    click_on_stage(playground, "[data-class=Canvas]", 0.75, 0.25)
    x, y = map(int, playground.wait_for_log("px").split()[-3:-1])
    assert (x, y) == pytest.approx((900, 225), abs=6)
    # A click leaves the focus where it was, so the space bar does not press the button again.
    click_on_stage(playground, "[data-class=Button]")
    playground.wait_for_log("started")
    playground.press_keys(" ", Keys.LEFT)
    log = playground.wait_for_log("released Left")
    assert (log.count("started"), log.count("jump")) == (1, 1)
    click_on_stage(playground, "[data-class=Entry]")
    playground.press_keys("abc", Keys.BACKSPACE, Keys.ENTER)
    assert playground.wait_for_log("typed").split()[-1] == "ab"
    click_on_stage(playground, "[aria-label=Close]")
    playground.wait_for_log("closing")
    playground.stop_program()

    log = playground.run_to_end(
        "import tkinter\nprint('root', tkinter._default_root, 'path', tkinter.Button())\nexit()"
    )
    assert "root None path .!button" in log


def test_break_keeps_a_key_out_of_an_entry_while_the_program_is_idle(playground):
    source = """\
        from tkinter import *
        root = Tk()
        entry = Entry()
        entry.pack()
        entry.bind("<Key>", lambda event: "break" if event.char.isdigit() else None)
        entry.bind("<KeyRelease>", lambda event: print("after", event.keysym, repr(entry.get())))
        root.after(20, print, "ready")
        root.mainloop()
    """
    start_program(playground, source)
    click_on_stage(playground, "[data-class=Entry]")
    for key in "a1b":
        playground.press_keys(key)
        log = playground.wait_for_log(f"after {key}")
    assert "after b 'ab'" in log


def test_timers_and_commands_run_without_stack_switching(harness_without_jspi):
    harness_without_jspi.start_program("""
        import tkinter as tk
        root = tk.Tk()
        button = tk.Button(text="Go", command=lambda: print("RESULT", button.winfo_viewable()))
        button.pack()
        root.update()
        root.after(20, button.invoke)
        root.mainloop()
    """)
    assert harness_without_jspi.get_result() == "1"
