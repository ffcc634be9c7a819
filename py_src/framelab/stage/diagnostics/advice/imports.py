"""Advice for `ImportError` and `ModuleNotFoundError`."""

import re
import sys
from pathlib import Path

from framelab.core.i18n import gettext, gettext_noop
from framelab.stage.diagnostics.advice.project import explain_missing_project_module
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.diagnostics.formatting import (
    filter_public_names,
    find_closest_name,
    join_sentences,
)
from framelab.stage.platform.student_code import get_module_name

_DESKTOP_MODULES = {"pygame", "pgzrun", "pyglet", "arcade", "curses"}
_PYTHON_2_MODULES = {
    "Tkinter": "import tkinter",
    "tkMessageBox": "from tkinter import messagebox",
    "tkSimpleDialog": "from tkinter import simpledialog",
    "tkFont": "from tkinter import font",
    "ttk": "from tkinter import ttk",
}
_PACKAGE_BY_MODULE = {
    "PIL": "pillow",
    "cv2": "opencv-python",
    "sklearn": "scikit-learn",
    "skimage": "scikit-image",
    "yaml": "pyyaml",
    "bs4": "beautifulsoup4",
}
_PYODIDE_MODULE_BY_NAME = {
    **dict.fromkeys(
        ("create_proxy", "create_once_callable", "to_js", "JsProxy", "JsException"), "pyodide.ffi"
    ),
    **dict.fromkeys(
        ("add_event_listener", "remove_event_listener", "set_timeout", "set_interval"),
        "pyodide.ffi.wrappers",
    ),
    **dict.fromkeys(("open_url", "pyfetch"), "pyodide.http"),
    **dict.fromkeys(("eval_code", "run_js"), "pyodide.code"),
}
_PYSCRIPT_ALTERNATIVES = {
    "when": gettext_noop(
        'For `@when("click", ...)`, write `element.addEventListener("click", function)`.'
    ),
    "display": gettext_noop("For `display(...)`, write `print(...)`."),
    "Element": gettext_noop('For `Element("id")`, write `document.getElementById("id")`.'),
    "web": gettext_noop('Find elements with `document.getElementById("id")`.'),
    "ffi": gettext_noop(
        "Plain functions work as callbacks, and `create_proxy` is in `pyodide.ffi`."
    ),
}


def explain_missing_module(context: ExceptionContext) -> str | None:
    full_name = getattr(context.error, "name", None) or ""
    name, _, submodule = full_name.partition(".")
    # That message already names the cause and the remedy.
    if not name or context.code == "turtle-missing":
        return None
    if advice := explain_missing_project_module(context):
        return advice
    if name in _PYTHON_2_MODULES:
        return gettext(
            "That is its name in Python 2. Write `{statement}`.", statement=_PYTHON_2_MODULES[name]
        )
    if name in ("pyscript", "pyweb", "polyscript"):
        return _explain_pyscript_import(context)
    if name == "micropip":
        return gettext(
            "A program does not install packages here. The lab's author can add the line "
            "`packages: [numpy]` between the `---` lines at the top of its file."
        )
    if name == "browser":
        return gettext(
            "`browser` is Brython's. Here the page comes from `from js import document, window`."
        )
    if name in _DESKTOP_MODULES:
        return gettext(
            "`{name}` needs a desktop window, which a browser lacks. Draw on the canvas instead: "
            "`from js import document`, then `ctx = "
            'document.getElementById("canvas").getContext("2d")`.',
            name=name,
        )
    if name == "js" or (name in context.program.browser_names and name != "Math"):
        js_name = submodule or name
        return gettext(
            "`{js_name}` is not a module. Get it from the browser: `from js import {js_name}`.",
            js_name=js_name,
        )
    if submodule:
        return gettext(
            "`{name}` has no part called `{submodule}`. Check its spelling.",
            name=name,
            submodule=submodule,
        )
    if name in sys.stdlib_module_names:
        return gettext("`{name}` is a part of Python that cannot work in a browser.", name=name)
    lab_modules = [path.stem for path in Path().glob("*.py")]
    if suggestion := find_closest_name(
        name, [*lab_modules, "js", "numpy", *filter_public_names(sys.stdlib_module_names)], 0.82
    ):
        return gettext(
            "No module is called `{name}`, but there is `{suggestion}`. Check spelling and "
            "capitals.",
            name=name,
            suggestion=suggestion,
        )
    package = _PACKAGE_BY_MODULE.get(name, name)
    return gettext(
        "This lab does not include `{name}`. The lab's author can add the line `packages: "
        "[{package}]` between the `---` lines at the top of its file, or `files: [{name}.py]` for "
        "a module of their own. If it is your module, make a file called `{name}.py`.",
        name=name,
        package=package,
    )


def explain_missing_name(context: ExceptionContext) -> str | None:
    match = re.search(r"cannot import name '(\w+)' from '([\w.]+)'", context.message)
    if not match:
        return None
    name, module = match.groups()
    if advice := explain_moved_pyodide_name(name, module):
        return advice
    if module == "js":
        return explain_missing_browser_name(name, context)
    # A package's modules are not among its attributes until they are imported.
    modules = (get_module_name(path).rpartition(".") for path in context.program.files)
    submodules = [stem for package, _, stem in modules if package == module]
    known_names = [*filter_public_names(dir(sys.modules.get(module))), *submodules]
    suggestion = find_closest_name(name, known_names, 0.7)
    return join_sentences(
        gettext("`{module}` has nothing called `{name}`.", module=module, name=name),
        gettext("Write `from {module} import {suggestion}`.", module=module, suggestion=suggestion)
        if suggestion
        else gettext("Check its spelling."),
    )


def explain_moved_pyodide_name(name: str, module: str) -> str | None:
    new_module = _PYODIDE_MODULE_BY_NAME.get(name)
    if not new_module or module.split(".")[0] not in ("pyodide", "js"):
        return None
    advice = gettext(
        "`{name}` lives in `{new_module}`. Write `from {new_module} import {name}`.",
        name=name,
        new_module=new_module,
    )
    if name.startswith("create_"):
        return join_sentences(
            advice,
            gettext("You can also do without it: a plain function works as a callback here."),
        )
    return advice


def explain_missing_browser_name(name: str, context: ExceptionContext) -> str:
    if name in context.program.element_ids:
        return gettext(
            'Find the element by its id: `document.getElementById("{name}")`.', name=name
        )
    if re.fullmatch(r"(webkit|moz|ms|o)RequestAnimationFrame|requestAnimFrame", name):
        return gettext("No browser needs that old name any more. Use `requestAnimationFrame`.")
    if suggestion := find_closest_name(name, context.program.browser_names):
        return gettext(
            "The browser calls it `{suggestion}`. Check spelling and capitals.",
            suggestion=suggestion,
        )
    return gettext(
        "The browser has nothing called `{name}`. If a tutorial's own JavaScript made it, make it "
        "in Python instead, starting from `from js import document`.",
        name=name,
    )


def _explain_pyscript_import(context: ExceptionContext) -> str:
    identifiers = set(re.findall(r"\w+", context.file.source))
    return " ".join(
        [
            (
                gettext(
                    "This import is for PyScript, which Framelab does not use. Get the page with "
                    "`from js import document, window` instead."
                )
            ),
            *(
                gettext(advice)
                for name, advice in _PYSCRIPT_ALTERNATIVES.items()
                if name in identifiers
            ),
        ]
    )
