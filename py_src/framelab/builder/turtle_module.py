"""Packs the building Python's own turtle.py for the stage, as Pyodide omits it."""

import io
import platform
import sysconfig
from itertools import takewhile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from framelab.labs import Asset

MISSING_TURTLE_MESSAGE = (
    "The Python that built this site has no turtle.py, so programs cannot import turtle. "
    "Install its Tk package (python3-tk on Debian and Ubuntu, python3-tkinter on Fedora), "
    "then run Framelab again."
)
_PLACEHOLDER_SOURCE = f"""\
from framelab.stage.platform.errors import tag_exception

error = ModuleNotFoundError({MISSING_TURTLE_MESSAGE!r}, name="turtle")
raise tag_exception(error, "turtle-missing")
""".encode()


def read_turtle_source() -> bytes | None:
    """Reads by path, as an import would find a turtle.py in the working directory first."""
    path = Path(sysconfig.get_path("stdlib"), "turtle.py")
    return path.read_bytes() if path.is_file() else None


def create_turtle_archive(source: bytes | None) -> Asset:
    """Holds source, as this Python's bytecode may not be Pyodide's. With none, the import fails."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        archive.writestr(ZipInfo("turtle.py"), source or _PLACEHOLDER_SOURCE, ZIP_DEFLATED)
    return Asset("module-turtle.zip", content.getvalue())


def create_turtle_notice(source: bytes) -> dict[str, str]:
    """The fields of a `Notice`. The module's first comment is its licence."""
    version = platform.python_version()
    comment = takewhile(lambda line: line.startswith("#"), source.decode().splitlines())
    return {
        "name": f"turtle.py of CPython {version}",
        "license": "Zlib",
        "source": f"https://github.com/python/cpython/blob/v{version}/Lib/turtle.py",
        "text": "\n".join(line[2:] for line in comment).strip(),
    }
