"""Runs in Pyodide at build time: packs the standard library and the stage as bytecode.

The first archive holds what start-up and a typical program import. The rest is downloaded after
the first frame, and each module of libraries/ on demand. No archive is deflated, as HTTP
compression of the whole file is smaller.
"""

import sys

STARTUP_MODULES = set(sys.modules)

import io  # noqa: E402
import json  # noqa: E402
import marshal  # noqa: E402
import zipfile  # noqa: E402
from importlib.util import MAGIC_NUMBER  # noqa: E402

STANDARD_LIBRARY = "/lib/python{}{}.zip".format(*sys.version_info)
MODULE_PART_PREFIX = "module:"
COMMON_MODULES = {
    "colorsys",
    "locale",
    "signal",
    "encodings.cp437",
    "pyodide.ffi.wrappers",
    "pyodide._run_js",
}
# PEP 552 header: hash-based bytecode that is never validated against its source.
UNCHECKED_PYC_FLAGS = (1).to_bytes(4, "little") + bytes(8)


def get_part(path: str) -> str:
    name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    return "first" if name in STARTUP_MODULES | COMMON_MODULES else "rest"


def read_standard_files(part: str) -> dict[str, bytes]:
    with zipfile.ZipFile(STANDARD_LIBRARY) as library:
        names = [name for name in library.namelist() if name[-1] != "/" and get_part(name) == part]
        return {name: library.read(name) for name in names}


def pack_archive(files: dict[str, bytes], archive_path: str = STANDARD_LIBRARY) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as output:
        for path, content in files.items():
            if path.endswith(".py"):
                code = compile(content, f"{archive_path}/{path}", "exec", dont_inherit=True)
                path, content = f"{path}c", MAGIC_NUMBER + UNCHECKED_PYC_FLAGS + marshal.dumps(code)
            # A fixed date keeps the archive's hash the same from build to build.
            output.writestr(zipfile.ZipInfo(path), content)
    return packed.getvalue()


def build_archive(part: str, sources_json: str) -> bytes:
    """`part` is "first", "rest", or `MODULE_PART_PREFIX` and the name of a top-level module."""
    files = {path: source.encode() for path, source in json.loads(sources_json).items()}
    if part.startswith(MODULE_PART_PREFIX):
        return pack_archive(files, f"/lib/modules/{part.removeprefix(MODULE_PART_PREFIX)}.zip")
    return pack_archive(read_standard_files(part) | files)
