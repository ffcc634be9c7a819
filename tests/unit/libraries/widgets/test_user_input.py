"""DOM events, on the fake browser, become Tk's events."""

from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framelab.libraries.tkinter.widgets.editable import find_edit


@pytest.fixture
def root(tk, hooks):
    root = tk.Tk()
    root.geometry("200x200+30+40")
    yield root
    assert hooks.errors == []


@pytest.fixture
def send_event(hooks):
    def send_and_process(widget, event_type, **fields):
        hooks.advance_clock()
        event = widget._get_element().send_event(event_type, **fields)
        hooks.advance_clock()
        return event

    return send_and_process


def record_events(widget, sequences, describe):
    log = []
    for sequence in sequences.split():
        widget.bind(sequence, lambda event, name=sequence: log.append((name, *describe(event))))
    return log


def test_drag_stays_with_the_pressed_widget(tk, root, send_event):
    frame = tk.Frame(root)
    frame.place(x=10, y=20, width=50, height=50)
    sequences = "<Enter> <1> <B1-Motion> <B1-Button-3> <ButtonRelease> <Leave>"
    log = record_events(frame, sequences, lambda event: (event.x, event.y, event.x_root))
    send_event(frame, "pointerdown", clientX=15.5, clientY=26, buttons=1)
    send_event(root, "pointermove", clientX=5, clientY=150, buttons=1)
    send_event(root, "pointermove", clientX=5, clientY=150, buttons=3)
    send_event(root, "pointerup", clientX=6, clientY=150, buttons=0)
    assert log == [
        ("<Enter>", 5, 6, 45),
        ("<1>", 5, 6, 45),
        ("<B1-Motion>", -5, 130, 35),
        ("<B1-Button-3>", -5, 130, 35),
        ("<ButtonRelease>", -4, 130, 36),
        ("<ButtonRelease>", -4, 130, 36),
        ("<Leave>", -4, 130, 36),
    ]


def test_queued_motions_collapse_to_the_last(root, hooks):
    log = record_events(root, "<Motion>", lambda event: [event.x])
    hooks.advance_clock()
    for x in range(50):
        root._get_element().send_event("pointermove", clientX=x, clientY=0, buttons=0)
    hooks.advance_clock()
    assert log == [("<Motion>", 49)]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"key": "ArrowLeft"}, ("Left", "", 0)),
        ({"key": " "}, ("space", " ", 0)),
        ({"key": "Enter"}, ("Return", "\r", 0)),
        ({"key": "?", "shiftKey": True}, ("question", "?", 1)),
        ({"key": "é"}, ("eacute", "é", 0)),
        ({"key": "s", "ctrlKey": True}, ("s", "\x13", 4)),
        ({"key": "Shift", "code": "ShiftRight"}, ("Shift_R", "", 0)),
    ],
)
def test_key_fields(root, send_event, fields, expected):
    log = record_events(root, "<Key>", lambda event: (event.keysym, event.char, event.state))
    assert not send_event(root, "keydown", **fields).defaultPrevented
    assert log == [("<Key>", *expected)]


def test_only_bound_shortcuts_are_taken_from_the_browser(root, send_event):
    root.bind("<Control-s>", lambda event: None)
    assert send_event(root, "keydown", key="s", ctrlKey=True).defaultPrevented
    assert not send_event(root, "keydown", key="r", ctrlKey=True).defaultPrevented


def test_program_without_key_bindings_adds_no_key_listener(tk, root, hooks):
    tk.Entry(root).pack()
    root.bind("<1>", print)
    hooks.advance_clock()
    assert not tk.browser.window.document.listeners["keydown"]


def test_break_on_a_press_prevents_the_command(tk, root, send_event):
    calls = []
    button = tk.Button(root, command=lambda: calls.append("command"))
    button.pack()
    for result in (None, "break"):
        button.bind("<1>", lambda event, result=result: result)
        send_event(button, "pointerdown", clientX=0, clientY=0, buttons=1)
        send_event(button, "pointerup", clientX=0, clientY=0, buttons=0)
        send_event(button, "click", detail=1)
    assert calls == ["command"]


def test_enter_does_not_click_a_button_if_the_program_binds_it(tk, root, send_event):
    button = tk.Button(root)
    button.pack()
    button.focus_set()
    root.bind("<Key>", lambda event: None)
    assert not send_event(button, "keydown", key="Enter").defaultPrevented
    root.bind("<Return>", lambda event: None)
    assert send_event(button, "keydown", key="Enter").defaultPrevented


def test_elements_are_in_stacking_order(tk, root, hooks):
    frames = [tk.Frame(root, width=5, height=5) for _ in range(4)]
    for frame in (frames[3], frames[0], frames[2], frames[1]):
        frame.pack()
        hooks.advance_clock()
    frames[0].lift(frames[2])
    expected = [frames[index]._get_element() for index in (1, 2, 0, 3)]
    assert root._get_element().children == expected


def test_listeners_end_with_the_last_window_and_return_with_a_new_one(tk, hooks, send_event):
    for _ in range(2):
        root = tk.Tk()
        log = record_events(root, "a <1>", lambda event: ())
        send_event(root, "keydown", key="a")
        send_event(root, "pointerdown", clientX=0, clientY=0, buttons=1)
        assert log == [("a",), ("<1>",)]
        root.destroy()
        assert not any(tk.browser.window.document.listeners.values())


def test_grab_blocks_other_windows(tk, root, send_event):
    calls = []
    button = tk.Button(root, command=lambda: calls.append("command"))
    button.pack()
    window = tk.Toplevel(root)
    window.grab_set()
    send_event(button, "click")
    assert calls == []
    window.destroy()
    send_event(button, "click")
    assert calls == ["command"]


def test_rejected_edit_is_reverted_in_the_field(tk, root, hooks, send_event):
    entry = tk.Entry(root, validate="key", validatecommand=(root.register(str.isdigit), "%S"))
    entry.pack()
    hooks.advance_clock()
    element = entry._get_element()
    for text in ("12", "12x"):
        element.value, element.selectionStart, element.selectionEnd = text, len(text), len(text)
        send_event(entry, "input")
    assert entry.get() == element.value == "12"


def test_listbox_extended_selection(tk, root, send_event):
    listbox = tk.Listbox(root, selectmode="extended")
    listbox.insert(0, *"abcdef")
    listbox.place(x=0, y=0)
    log = record_events(listbox, "<<ListboxSelect>>", lambda event: listbox.curselection())
    for row, modifiers in ((1, {}), (3, {"shiftKey": True}), (2, {"ctrlKey": True})):
        for event_type, buttons in (("pointerdown", 1), ("pointerup", 0)):
            send_event(
                listbox, event_type, clientX=5, clientY=14 * row + 5, buttons=buttons, **modifiers
            )
    assert [row[1:] for row in log] == [(1,), (1, 2, 3), (1, 3)]


def test_widget_text_stays_text(tk, root, hooks):
    label = tk.Label(root, text='<img src="x">&')
    label.pack()
    hooks.advance_clock()
    assert (
        "&lt;img src=&quot;x&quot;&gt;&amp;" in label._get_element().find_all("span")[0].innerHTML
    )


def test_dialog_asks_again_until_the_number_is_in_range(tk, root):
    simpledialog, errors = import_module(f"{tk.__name__}.simpledialog"), []

    def answer_dialog(text):
        [dialog] = tk.browser.window.document.find_all("dialog")
        dialog.find_all("input")[0].value = text
        dialog.find_all("button")[0].send_event("click")
        errors.append(dialog.find_all("div")[-1].innerHTML)

    for delay_ms, text in enumerate(["many", "11", "7"]):
        root.after(delay_ms, answer_dialog, text)
    assert simpledialog.askinteger("Dice", "How many?", maxvalue=10) == 7
    assert errors[:2] == [
        "Please enter a whole number.",
        "The largest value that you can enter is 10.",
    ]
    assert not tk.browser.window.document.find_all("dialog")


@settings(derandomize=True, max_examples=50)
@given(*[st.text("ab😀", max_size=4)] * 4)
def test_found_edit_turns_the_old_text_into_the_new(head, deleted, inserted, tail):
    old_text, new_text = head + deleted + tail, head + inserted + tail
    start, end, text = find_edit(old_text, new_text, len(head + inserted))
    assert old_text[:start] + text + old_text[end:] == new_text
    assert start + len(text) == len(head + inserted)
