"""Runs in Pyodide at build time: reports the fields of `RuntimeInfo` in runtime-info.ts."""

import json
import os
import platform
import re
import sys
import sysconfig
import zipfile

STANDARD_LIBRARY = "/lib/python{}{}.zip".format(*sys.version_info)
# Consecutive comment lines, with any blank lines between them.
COMMENT_BLOCK = re.compile(r"^#.*\n(?:\n*#.*\n)*", re.MULTILINE)


def get_marker_environment() -> dict[str, str]:
    """The values of PEP 508's environment markers."""
    return {
        "implementation_name": sys.implementation.name,
        "implementation_version": platform.python_version(),
        "os_name": os.name,
        "platform_machine": platform.machine(),
        "platform_python_implementation": platform.python_implementation(),
        "platform_release": platform.release(),
        "platform_system": platform.system(),
        "platform_version": platform.version(),
        "python_full_version": platform.python_version(),
        "python_version": sysconfig.get_python_version(),
        "sys_platform": sys.platform,
    }


def find_linked_libraries() -> list[str]:
    linker_flags = sysconfig.get_config_var("LOCALMODLIBS")
    return sorted(set(re.findall(r"(?:(?<!\S)-l|/lib(?=\w+\.a\b))(\w+)", linker_flags)))


def collect_copyright_comments() -> str:
    """The standard library ships as bytecode, which drops these comments."""
    paths_by_comment: dict[str, list[str]] = {}
    with zipfile.ZipFile(STANDARD_LIBRARY) as library:
        for path in sorted(name for name in library.namelist() if name.endswith(".py")):
            for comment in COMMENT_BLOCK.findall(library.read(path).decode()):
                if "copyright" in comment.lower():
                    paths_by_comment.setdefault(comment, []).append(path)
    return "\n".join(f"{', '.join(paths)}:\n{text}" for text, paths in paths_by_comment.items())


def inspect_runtime() -> str:
    return json.dumps(
        {
            "markerEnvironment": get_marker_environment(),
            "linkedLibraries": find_linked_libraries(),
            "pythonCopyright": sys.copyright,
            "copyrightComments": collect_copyright_comments(),
        }
    )
