"""Every public name, method and option of real tkinter works, or raises an error that names it."""

from importlib import import_module
from pathlib import Path

import pytest

DESCRIBE_API = """
import importlib, pkgutil, tkinter
from tkinter import ttk
root = tkinter.Tk()
result = {}
for name in module_names:
    module = importlib.import_module(name)
    result[name] = sorted(getattr(module, "__all__", ()))
    for class_name in result[name] if name in ("tkinter", "tkinter.ttk") else ():
        owner, key = getattr(module, class_name), f"{name}.{class_name}"
        is_mixin = class_name in ("Grid", "Pack", "Place")
        if not isinstance(owner, type) or is_mixin or class_name.startswith("Event"):
            continue
        result[key] = [member for member in dir(owner) if not member.startswith("_")]
        if issubclass(owner, tkinter.BaseWidget) and "Widget" not in class_name:
            arguments = (tkinter.StringVar(), "a") if class_name == "OptionMenu" else ()
            result[f"{key} options"] = sorted(owner(root, *arguments).keys())
"""
SUBMODULES = """colorchooser commondialog constants dialog dnd filedialog font messagebox
    scrolledtext simpledialog ttk"""
UNSUPPORTED_CLASSES = """CallWrapper PanedWindow ttk.LabeledScale ttk.PanedWindow ttk.Panedwindow
    ttk.Sizegrip ttk.Treeview"""


def test_every_public_name_and_option_exists(real_tk, framelab_tk):
    submodules = real_tk.run(
        "import pkgutil, tkinter\nresult = [m.name for m in pkgutil.iter_modules(tkinter.__path__)]"
    )
    assert set(submodules) - {"__main__"} == set(SUBMODULES.split())
    module_names = ["tkinter", *(f"tkinter.{name}" for name in SUBMODULES.split())]
    expected = real_tk.run(DESCRIBE_API, module_names=module_names)
    actual = framelab_tk.run(DESCRIBE_API, module_names=module_names)
    for name in UNSUPPORTED_CLASSES.split():
        del expected[f"tkinter.{name}"]
        expected.pop(f"tkinter.{name} options", None)
    missing = {key: set(names) - set(actual[key]) for key, names in expected.items()}
    assert {key: names for key, names in missing.items() if names} == {}
    for key in expected:
        if key.endswith("options") or key in ("tkinter", "tkinter.ttk"):
            assert actual[key] == expected[key], key


def test_unsupported_name_raises_when_called(tk):
    for name in [*UNSUPPORTED_CLASSES.split(), "filedialog.askopenfilename"]:
        module_name, _, member = f"{tk.__name__}.{name}".rpartition(".")
        with pytest.raises(NotImplementedError, match=f"tkinter.{name} is not supported"):
            getattr(import_module(module_name), member)()


def test_unsupported_method_option_and_command_raise(tk):
    text = tk.Text()
    with pytest.raises(NotImplementedError, match="window_create"):
        text.window_create("end")
    with pytest.raises(NotImplementedError, match="option startline"):
        text.configure(startline=2)
    with pytest.raises(NotImplementedError, match="source theme"):
        text.tk.call("source", "theme.tcl")


def test_cosmetic_option_warns_unless_it_has_its_default(tk, hooks):
    tk.Entry(insertwidth=2)
    assert hooks.warnings == []
    assert tk.Entry(insertwidth=4)["insertwidth"] == 4
    assert hooks.warnings == [("tk-no-effect", {"name": "insertwidth"})]


def test_documentation_names_every_class(tk):
    text = (Path(__file__).parents[4] / "docs" / "tkinter.md").read_text(encoding="utf-8")
    classes = [
        name
        for module in (tk, import_module(f"{tk.__name__}.ttk"))
        for name in module.__all__
        if isinstance(owner := getattr(module, name), type) and issubclass(owner, tk.Misc)
    ]
    assert {name for name in classes if f"`{name}`" not in text} == {"BaseWidget", "Misc", "Widget"}


def test_importing_for_turtle_loads_no_other_widget(tk):
    import_module(f"{tk.__name__}.simpledialog")
    loaded_modules = {name for name in vars(tk.widgets) if not name.startswith("_")}
    assert loaded_modules == {"frame", "scrollbar", "toplevel", "toplevel_peer"}
