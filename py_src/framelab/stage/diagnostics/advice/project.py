"""Advice for imports and names that involve another file of the project."""

import ast
import re
from pathlib import Path, PurePosixPath

from framelab.core.i18n import gettext
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.diagnostics.formatting import find_closest_name
from framelab.stage.diagnostics.scopes import find_bindings
from framelab.stage.platform.student_code import MAIN_FILE, get_module_name


def explain_missing_project_module(context: ExceptionContext) -> str | None:
    name = getattr(context.error, "name", None) or ""
    path_by_module = {
        get_module_name(path): path for path in context.program.files if path != MAIN_FILE
    }
    parent, _, last_name = name.rpartition(".")
    if parent in path_by_module and last_name == "py":
        return gettext(
            "Leave out the `.py` when you import a file: `import {parent}`.", parent=parent
        )
    if (
        parent in path_by_module
        and last_name in context.program.files[path_by_module[parent]].namespace
    ):
        return gettext(
            "`{last_name}` is inside `{parent}`. Write `from {parent} import {last_name}`.",
            last_name=last_name,
            parent=parent,
        )
    for module, path in path_by_module.items():
        if re.sub(r"[^\w.]", "_", module) == name != module:
            return gettext(
                "The file is called `{path}`, but the name of a module can have only letters, "
                "digits and `_`. Rename it to `{last_name}.py`.",
                path=path,
                last_name=last_name,
            )
        package, _, stem = module.rpartition(".")
        if package and stem == name:
            return gettext(
                "`{path}` is in a folder. Write `from {package} import {stem}`.",
                path=path,
                package=package,
                stem=stem,
            )
    packages = {module.rpartition(".")[0] for module in path_by_module} - {""}
    if suggestion := find_closest_name(name, [*path_by_module, *packages], 0.75):
        return gettext(
            "No module is called `{name}`, but your project has `{suggestion}`. Check spelling "
            "and capitals.",
            name=name,
            suggestion=suggestion,
        )
    expected_path = PurePosixPath(name.replace(".", "/"))
    for file in sorted(Path(expected_path.parent).glob(f"{expected_path.name}*")):
        if (
            file.is_file()
            and file.name.partition(".")[0] == last_name
            and file.suffix in ("", ".txt", ".PY")
        ):
            return gettext(
                "A module's file ends in `.py`. Rename `{file}` to `{expected_path}.py`.",
                file=file,
                expected_path=expected_path,
            )
    return None


def explain_import_order(context: ExceptionContext) -> str | None:
    if "attempted relative import" in context.message:
        return gettext(
            "A dot before a module's name works only between the files of one folder, and not in "
            "the project's top folder. Write the module's full name, with no dot before it."
        )
    error = context.error
    name = error.name if isinstance(error, ImportError) else None
    member = getattr(error, "name_from", None)
    if isinstance(error, AttributeError) and type(error.obj) is type(ast):
        name, member = error.obj.__name__, error.name
    file = context.program.find_module(name or "")
    if not file or file is context.file or file.path not in context.running_modules:
        return None
    if member not in dict(find_bindings(file.tree)):
        return None
    return gettext(
        "`{path}` and `{current_path}` import each other, so `{path}` has not made `{member}` "
        "yet. Move what both need into a third file, or pass it to a function.",
        path=file.path,
        current_path=context.file.path,
        member=member,
    )


def explain_name_from_other_file(name: str, context: ExceptionContext) -> str | None:
    for path, file in context.program.files.items():
        if file is context.file:
            continue
        module = get_module_name(path)
        package, _, stem = module.rpartition(".")
        if stem == name:
            statement = f"from {package} import {stem}" if package else f"import {stem}"
            return gettext(
                "To use `{path}` here, add `{statement}` at the top of `{current_path}`.",
                path=path,
                statement=statement,
                current_path=context.file.path,
            )
        binding = dict(find_bindings(file.tree)).get(name) if name in file.source else None
        if binding is None or isinstance(binding, ast.alias):
            continue
        if path == MAIN_FILE:
            return gettext(
                "`{name}` is made in `{main_file}`, and each file has its own names. Pass it to "
                "the function as a parameter, or move it to a file that both import.",
                name=name,
                main_file=MAIN_FILE,
            )
        if module in context.variables:
            return gettext(
                "`{name}` is in `{path}`, so write `{module}.{name}`.",
                name=name,
                path=path,
                module=module,
            )
        return gettext(
            "`{name}` is in `{path}`. Add `from {module} import {name}` at the top.",
            name=name,
            path=path,
            module=module,
        )
    return None
