import os
import shutil

import pytest

from framelab.builder.output import OutputDirectory
from framelab.errors import FramelabError


def read_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def test_no_directory_is_created_with_the_mode_that_windows_makes_owner_only(tmp_path, monkeypatch):
    modes, make_directory = [], os.mkdir

    def record_mode(path, mode=0o777):
        modes.append(mode)
        make_directory(path, mode)

    monkeypatch.setattr(os, "mkdir", record_mode)
    OutputDirectory(tmp_path, "site").write_files({"lab/index.html": b""})
    assert set(modes) == {0o777}
    assert sorted(path.name for path in tmp_path.iterdir()) == [".framelab-site.json", "lab"]


def test_a_file_that_someone_added_is_never_overwritten(tmp_path):
    OutputDirectory(tmp_path, "site").write_files({"a": b"1"})
    (tmp_path / "b").write_text("mine")
    with pytest.raises(FramelabError, match="in the way"):
        OutputDirectory(tmp_path, "site").write_files({"b": b"2"})
    assert (tmp_path / "b").read_text() == "mine"


def test_a_full_disk_leaves_the_last_build_intact(tmp_path, monkeypatch):
    def raise_disk_full(*_):
        raise OSError("No space left on device")

    OutputDirectory(tmp_path, "site").write_files({"a": b"old", "b": b"old"})
    before = read_files(tmp_path)
    monkeypatch.setattr(shutil, "copyfile", raise_disk_full)
    with pytest.raises(FramelabError, match="No space"):
        OutputDirectory(tmp_path, "site").write_files({"a": b"new", "b": tmp_path / "a"})
    assert read_files(tmp_path) == before


def test_a_corrupt_manifest_cannot_delete_outside_its_directory(tmp_path):
    (tmp_path / "precious").touch()
    (tmp_path / "site").mkdir()
    (tmp_path / "site/.framelab-site.json").write_text('{"files": ["../precious"]}')
    OutputDirectory(tmp_path / "site", "site").write_files({"a": b""})
    assert (tmp_path / "precious").exists()
