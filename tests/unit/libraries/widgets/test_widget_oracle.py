"""Options, state and errors of each widget must be those of real Tk."""

# Each line of a compared program is run alone, so it cannot be wrapped.
# ruff: noqa: E501

import random


def test_options_match_tk(assert_matches_tk):
    assert_matches_tk("""
        label = tk.Label(root, {"text": "a"}, fg="red")
        label.config(width="a")
        label.config(width=1.5)
        label.config(padx="a")
        label.config(relief="x")
        label.config(anchor="")
        label.config(justify="x")
        label.config(state="x")
        label.config(cursor="x")
        label.config(bg="bleu")
        label.config(font=("Arial", "big"))
        label.config(image="ball.gif")
        label.config(colour="red")
        label.config(text="changed", width="a")
        label["text"], label["foreground"], label.cget("fg"), label["wid"], label["bg"]
        label.config(text=5, width="7"), label["text"], label["width"]
        label.config(text=["a", "b c"]), label["text"], label.config("text")[-1]
        tk.Button(root, foo=1)
        tk.Scale(root, orient="x")
        tk.Text(root, wrap="x")
        tk.Entry(root, state="x")
        ttk.Label(root, bg="red")
        ttk.Button(root, style="Missing")
        tk.Frame(root, name="Upper")
        frame = tk.Frame(root, name="box", class_="Box"); child = tk.Button(frame)
        str(child), child.winfo_class(), frame.winfo_class(), child.bindtags(), list(frame.children)
        root.nametowidget(".box.!button") is child, child.winfo_parent(), child.winfo_name()
        root.option_add("*Button.foreground", "blue"), tk.Button()["fg"], tk.Label()["fg"]
        root.option_add("*Box.background", "red"), tk.Label(frame)["bg"]
        frame.destroy(), frame.winfo_exists(), child.winfo_exists(), frame.destroy()
        child.config(text="a")
        child.pack()
        child.bind("a", print)
        tk.Label(frame)
    """)


def test_windows_match_tk(assert_matches_tk):
    assert_matches_tk("""
        root.title(), root.title("Game"), root.title(), root.geometry()
        root.tk.call("wm", "title", root._w, "Two words"), root.title(), root.tk.call("tk", "windowingsystem")
        tk.Tcl().eval("info patchlevel")[:3]
        root.geometry("100 x 100")
        root.geometry("300x200+10+20"), root.update(), root.geometry(), root.winfo_width()
        root.minsize(400, 100), root.update(), root.winfo_width(), root.minsize()
        root.resizable(False, True), root.resizable(), root.state(), root.grid()
        root.withdraw(), root.state(), root.deiconify(), root.protocol()
        root.state("a")
        root.attributes("-foo", 1)
        root.attributes("-alpha", 0.5), root.attributes("-alpha")
        window = tk.Toplevel(root)
        window.title(), window.bindtags(), root.update(), window.winfo_width(), window.winfo_manager()
        root.clipboard_clear(), root.clipboard_append("a"), root.clipboard_append(1), root.clipboard_get()
        variable = tk.StringVar(value="kept")
        root.destroy(), variable.get(), root.update()
        root.title()
        root.winfo_exists()
        root.destroy()
        tk.Label(root)
        tk.StringVar()
    """)


def test_variables_and_buttons_match_tk(assert_matches_tk):
    assert_matches_tk("""
        text, number, real, flag = tk.StringVar(), tk.IntVar(), tk.DoubleVar(), tk.BooleanVar()
        text.get(), number.get(), real.get(), flag.get()
        text.set(1.5), number.set("2.7"), real.set("3"), flag.set("yes")
        text.get(), number.get(), real.get(), flag.get()
        text.set(["a", "b c"]), text.get(), text.set(True), text.get(), text.set(None), text.get()
        number.set("")
        number.get()
        flag.set("maybe")
        first = text.trace_add("write", lambda *args: log.append(("first", args[1:])))
        second = text.trace_add(("read", "write"), lambda *args: log.append(("second", args[2])))
        text.set("a"), text.get(), take_log()
        text.trace_remove(("read", "write"), second), [modes for modes, _ in text.trace_info()]
        text.trace_add("w", print)
        label = tk.Label(root, textvariable=text, text="ignored")
        label["text"], text.set("b"), label["text"], take_log()
        button = tk.Button(root, command=lambda: log.append("pressed"))
        button.invoke(), button.config(state="disabled"), button.invoke(), take_log()
        tk.Button(root, command=button["command"]).invoke(), take_log()
        check = tk.Checkbutton(root, variable=number, onvalue=5, command=lambda: log.append(number.get()))
        check.invoke(), check.invoke(), check.select(), number.get(), check.toggle(), number.get()
        take_log()
        radios = [tk.Radiobutton(root, variable=real, value=value) for value in (0.5, 1.5)]
        radios[1].invoke(), real.get(), radios[0].select(), real.get()
        themed = ttk.Checkbutton(root, variable=flag)
        themed.state(), themed.invoke(), flag.get(), themed.instate(["!selected"])
        themed.state(["disabled"]), themed.invoke(), flag.get(), themed.state(["!disabled", "!active"])
        themed.state(["foo"])
        style = ttk.Style(); style.configure("TButton", foreground="red"); style.configure("Big.TButton", padding=9)
        style.map("Big.TButton", foreground=[("pressed", "!disabled", "blue")]); pass
        style.lookup("Big.TButton", "foreground"), style.lookup("Big.TButton", "foreground", ["pressed"])
    """)


def test_entries_match_tk(assert_matches_tk):
    assert_matches_tk("""
        variable = tk.StringVar(value="hello"); entry = tk.Entry(root, textvariable=variable)
        entry.insert(tk.END, 12), entry.insert(0, "<"), entry.get(), variable.get()
        entry.delete(1), entry.delete(3, 99), entry.get(), entry.index("end"), entry.index("insert")
        entry.icursor(1), entry.insert("insert", "ab"), entry.index("insert"), entry.get()
        entry.index("sel.first")
        entry.select_range(1, 4), entry.insert(0, "x"), entry.index("sel.first"), entry.selection_get()
        entry.delete("sel.first", "sel.last"), entry.get(), entry.selection_present()
        entry.insert("1.0", "a")
        entry.insert(0, None)
        entry.config(state="readonly"), entry.insert(0, "no"), entry.get(), variable.set("yes"), entry.get()
        command = root.register(lambda *args: log.append(args) or args[0].isdigit())
        digits = tk.Entry(root, validate="key", validatecommand=(command, "%P", "%S", "%d", "%i", "%V"))
        digits.insert(0, "12"), digits.insert(1, "a b"), digits.delete(0), digits.get(), take_log()
        spinbox = tk.Spinbox(root, from_=1, to=2, increment=0.5, command=lambda: log.append(spinbox.get()))
        spinbox.get(), [spinbox.invoke("buttonup") for _ in range(3)], take_log()
        days = tk.Spinbox(root, values=("Mon", "Tue day"), wrap=True)
        days.get(), days.invoke("buttondown"), days.get()
        combobox = ttk.Combobox(root, values=["a b", "c"], state="readonly")
        combobox.get(), combobox.current(), combobox.current(1), combobox.get(), combobox["values"]
        combobox.set("a b"), combobox.current()
        combobox.current(2)
    """)


def test_scales_and_bars_match_tk(assert_matches_tk):
    assert_matches_tk("""
        variable = tk.DoubleVar(value=7); scale = tk.Scale(root, from_=2, to=10, variable=variable)
        scale.pack(), root.update(), scale.config(command=log.append), scale.get()
        scale.set(3.6), scale.get(), variable.get(), take_log()
        scale.set(99), scale.get(), take_log(), variable.set(4.2), scale.get(), take_log()
        scale.config(resolution=0.25), scale.set(5.6), scale.get(), take_log()
        scale.set("a")
        tk.Scale(root, from_=5, to=9).get(), tk.Scale(root, from_=10, to=-10).get()
        themed = ttk.Scale(root, to=10, command=log.append)
        themed.set(2.5), themed.get(), themed["value"], take_log()
        bar = ttk.Progressbar(root, maximum=10)
        bar.step(4), bar["value"], bar.step(7), bar["value"], bar.config(value=3), bar["value"]
        scrollbar = tk.Scrollbar(root)
        scrollbar.set("0.25", 2), scrollbar.get()
    """)


def test_listbox_and_menus_match_tk(assert_matches_tk):
    assert_matches_tk("""
        items = tk.Variable(value=["a", "b c"]); box = tk.Listbox(root, listvariable=items, height=3)
        box.pack(), box.insert("end", 3, "d", "e"), box.insert(0, "z"), box.get(0, "end"), box.size()
        box.get(1), box.get(99), box.get("end"), box.index("end"), items.get()
        box.selection_set(1, 3), box.selection_clear(2), box.curselection(), box.selection_includes(3)
        box.activate(3), box.delete(0), box.curselection(), box.get("active"), box.get(box.curselection()[:1])
        box.get(box.curselection())
        box.delete(())
        box.itemconfig(0, bg="red"), box.itemcget(0, "background")
        box.itemconfig(9, bg="red")
        root.update(), box.yview(), box.see("end"), box.yview(), box.nearest(20)
        box.config(yscrollcommand=lambda *args: log.append(args)), box.yview_scroll(-1, "units"), take_log()
        box.delete(0, "end"), box.size(), box.get("active"), box.yview()
        menu = tk.Menu(root); flag = tk.BooleanVar(); choice = tk.StringVar()
        menu.add_command(label="Open", command=lambda: log.append("open")), menu.add_separator()
        menu.add_checkbutton(label="Grid", variable=flag), menu.add_radiobutton(label="Red", variable=choice)
        menu.index("end"), menu.index("Gr*"), [menu.type(index) for index in range(5)]
        [menu.invoke(label) and None for label in ("Open", "Grid", "Red")] and take_log()
        flag.get(), choice.get()
        menu.entryconfig("Open", state="disabled"), menu.invoke(1), menu.entrycget(1, "state"), take_log()
        menu.index("Missing")
        menu.add_command(text="a")
        menu.delete(0, "end"), menu.index("end")
        option = tk.OptionMenu(root, choice, "a", "b", command=log.append)
        option["menu"].invoke(1) and None, choice.get(), option["text"], take_log()
        notebook = ttk.Notebook(root); pages = [ttk.Frame(notebook) for _ in range(3)]; notebook.pack()
        [notebook.add(page, text=f"Tab {index}") for index, page in enumerate(pages)]
        notebook.select(), notebook.select(1), notebook.index("current"), notebook.tab(2, "text")
        root.update(), notebook.forget(0), notebook.tabs(), notebook.index("end")
    """)


def test_text_matches_tk(assert_matches_tk):
    assert_matches_tk(r"""
        text = tk.Text(root, undo=True)
        text.get("1.0", "end"), text.index("end"), text.edit_modified()
        text.insert(1.0, "one two\nthree_3 four\n\nlast"), text.edit_modified(), text.index("insert")
        text.get(0, "end")
        text.get(0.0, "end-1c"), text.get("2.1"), text.get("2.0", "2.end"), text.get("3.0", "1.0")
        [text.index(f"2.3 {word}") for word in ("wordstart", "wordend", "lineend", "linestart", "+1l")]
        text.index("end - 2 lines linestart + 3 chars"), text.index("1.5-9l"), text.index("9.9")
        text.index("1.0 + 2 foo")
        text.index("sel.first")
        text.search("o", "1.1"), text.search("ONE", "2.0", nocase=True), text.search("one", "2.0", "end")
        text.search("o", "end", backwards=True), text.search(r"\d", "1.0", regexp=True)
        text.count("1.0", "end"), text.count("1.0", "end", "lines", "chars"), text.compare("1.0", "<", "end")
        text.tag_add("a", "1.1", "1.3", "2.0", "2.2"), text.tag_config("b", foreground="red")
        text.tag_nextrange("a", "1.4"), text.tag_prevrange("a", "end"), text.tag_cget("b", "foreground")
        text.tag_lower("b"), text.tag_names(), text.tag_raise("sel", "a"), text.tag_names()
        text.tag_config("a", foreground="bleu")
        text.tag_raise("missing")
        text.edit_separator(); text.delete("1.0", "2.0"); text.insert("end", "!")
        [edit() or text.get("1.0", "end") for edit in (text.edit_undo, text.edit_undo, text.edit_redo)]
        text.edit_reset(), text.edit_undo()
        text.config(state="disabled"), text.insert("1.0", "no"), text.delete("1.0"), text.get("1.0", "1.end")
    """)


def test_random_text_edits_match_tk(assert_matches_tk):
    generator = random.Random(2)

    def choose_index():
        position = f"{generator.randint(1, 4)}.{generator.randint(0, 6)}"
        base = generator.choice([position, position, position, "end", "insert", "left", "right"])
        return base + generator.choice(["", "", "", "-1c", "+2c", " lineend", "-1l", " linestart"])

    lines = [
        "text = tk.Text(root)",
        "text.mark_set('left', 1.0), text.mark_set('right', 1.0), text.mark_gravity('left', 'left')",
        "read_marks = lambda: [text.index(mark) for mark in ('insert', 'left', 'right')]",
        "read_state = lambda: (text.get(1.0, 'end'), [text.tag_ranges(t) for t in 'ab'], read_marks())",
    ]
    for _ in range(300):
        first, last, tag = choose_index(), choose_index(), generator.choice("ab")
        chars = generator.choice(["x", "ab cd", "\n", "e\nfg"])
        method, *arguments = generator.choice(
            [
                ("insert", first, chars),
                ("insert", first, chars),
                ("insert", first, chars, tag),
                ("delete", first),
                ("delete", first, last),
                ("tag_add", tag, first, last),
                ("tag_remove", tag, first, last),
                ("mark_set", generator.choice(["insert", "left", "right"]), first),
            ]
        )
        lines.append(f"text.{method}(*{arguments!r}), read_state()")
    assert_matches_tk("\n".join(lines))


def test_bindings_match_tk(assert_matches_tk):
    assert_matches_tk("""
        frame = tk.Frame(root, width=50, height=50); frame.pack(); root.update(); frame.focus_force()
        record = lambda name, result=None: lambda event: log.append(name) or result
        send = lambda sequence, **fields: frame.event_generate(sequence, **fields) or take_log()
        frame.bind("<left>", print)
        frame.bind("<Button-9>", print)
        frame.bind("<Motion-1>", print)
        frame.bind("<Key-a-b>", print)
        frame.bind("<Key", print)
        frame.bind("<>", print)
        frame.bind("", print)
        frame.bind("<<a>", print)
        frame.bind("<Control>", print)
        frame.bind("<<a>>b", print)
        sequences = "<1> a <Control-KeyPress-s> <B1-Motion> <Double-1> <space> Up <Key-6> <Any-Key> <Up>"
        for sequence in sequences.split(): frame.bind(sequence, record(sequence))
        frame.bind(), take_log()
        send("<a>"), send("<b>"), send("<Control-s>"), send("<Control-a>"), send("<space>"), send("<Up>")
        send("<U>"), send("<p>"), send("<Key>", keysym="6")
        send("<Motion>"), send("<B1-Motion>"), send("<Button-3>")
        send("<1>", time=1000), send("<ButtonRelease-1>", time=1010), send("<1>", time=1100)
        root.bind("a", record("window")); root.bind_all("<Key>", record("all"))
        frame.bind_class("Frame", "a", record("class")); added = frame.bind("a", record("added"), "+")
        send("<a>"), frame.unbind("a", added), send("<a>")
        frame.bind("a", record("break", "break")) and send("<a>")
        frame.bindtags(("all", frame)), send("<a>"), frame.bindtags(()), root.unbind_all("<Key>")
        frame.bind("<<Jump>>", record("jump")) and send("<<Jump>>")
        frame.event_add("<<Jump>>", "<F5>", "<a>"), frame.event_info("<<Jump>>"), send("<F5>"), send("<a>")
        frame.event_delete("<<Jump>>"), send("<F5>")
        frame.bind("<3>", lambda e: log.append((e.type.name, e.x, e.y, e.num, e.widget, e.keysym))) and 0
        send("<3>", x=4, y=5)
        frame.bind("<Key>", lambda e: log.append((e.keysym, e.char, e.keysym_num, e.num))) and 0
        send("<Return>"), send("<Left>"), send("<comma>")
        frame.bind("<2>", lambda: None) and send("<2>")
        send("<Double-1>")
        send("<1>", keysym="a")
        entry = tk.Entry(root); entry.pack(); root.update(); entry.focus_force(); root.update()
        entry.bind("<Key>", lambda e: log.append(entry.get()) or ("break" if e.char == "b" else None)) and 0
        root.bind("<Key>", lambda e: log.append(entry.get())) and root.unbind("a")
        [entry.event_generate(f"<{key}>") for key in ("a", "b", "c", "BackSpace")], take_log()
        root.focus_get(), frame.tk_focusNext()
        frame.bind("<Configure>", lambda e: log.append((e.width, e.height))) and frame.config(width=300)
        take_log(), frame.bind("<Destroy>", record("destroy")) and frame.destroy(), take_log()
    """)


def test_timers_match_tk(assert_matches_tk):
    assert_matches_tk("""
        root.after(0.5, print)
        root.after_cancel(None)
        root.after_idle(log.append, "idle") and root.after(0, log.append, "timer") and list(log)
        root.update_idletasks(), list(log), take_log()
        root.after_cancel(root.after(0, log.append, "cancelled")), take_log()
        root.after(0, lambda: 1 / 0) and take_log()
        for delay in (20, 1): root.after(delay, log.append, delay)
        root.after(21, root.quit) and root.mainloop(), take_log()
        variable = tk.IntVar(); root.after(1, variable.set, 3); root.wait_variable(variable)
        window = tk.Toplevel(); root.after(1, window.destroy); root.wait_window(window)
        variable.get(), window.winfo_exists()
    """)
