"""The parser takes text and a file resolver, and needs no disk."""

from pathlib import PurePosixPath

import pytest

from framelab.errors import LabError
from framelab.labs import Asset, UnresolvedFileError, parse_lab

PATH = PurePosixPath("/nonexistent/ships.md")
TEXT = "---\nfiles: [art/../data.txt]\n---\n# Ships\n## One\n![](ship.png)\n"


class MemoryResolver(dict):
    def has_file(self, name):
        return name in self

    def load_asset(self, name):
        if name not in self:
            raise UnresolvedFileError(f"No {name}.")
        return Asset(name, self[name])


def test_files_and_attachments_come_from_the_resolver():
    lab = parse_lab(PATH, TEXT, MemoryResolver({"data.txt": b"data", "ship.png": b"png"}))
    assert (lab.slug, lab.files) == ("ships", [Asset("data.txt", b"data")])
    assert lab.attachments == [Asset("ship.png", b"png")]


def test_a_resolver_error_gets_the_line_of_the_reference():
    with pytest.raises(LabError) as raised:
        parse_lab(PATH, TEXT, MemoryResolver({"data.txt": b"data"}))
    assert (raised.value.line, raised.value.cause) == (6, "No ship.png.")
