import os
import shutil
from pathlib import Path

import pytest

from framelab.stage.interpreter.working_directory import WorkingDirectory

ASSET = {"hash": "ab12", "size": 4}


@pytest.fixture
def written_assets():
    return []


@pytest.fixture
def directory(tmp_path, monkeypatch, written_assets):
    def write_asset(asset_hash, destination):
        written_assets.append(asset_hash)
        Path(destination).write_text(asset_hash)

    monkeypatch.chdir(tmp_path)
    return WorkingDirectory(tmp_path / "lab", [tmp_path / "scratch"], write_asset)


def read_tree(root):
    return {
        path.relative_to(root).as_posix(): path.read_bytes() if path.is_file() else None
        for path in root.rglob("*")
    }


def test_restore_leaves_exactly_the_given_files(tmp_path, directory):
    lab, scratch = tmp_path / "lab", tmp_path / "scratch"
    files = {"levels/one.txt": b"one", "two.txt": "twé"}
    directory.restore(files)
    for modify_files in [
        lambda: (lab / "two.txt").write_bytes(b"owt!"),
        lambda: ((lab / "two.txt").write_bytes(b""), os.utime(lab / "two.txt", (0, 0))),
        (lab / "levels/one.txt").unlink,
        lambda: (lab / "levels/one.txt").replace(lab / "two.txt"),
        (lab / "empty").mkdir,
        lambda: shutil.rmtree(lab),
        (scratch / "left.txt").touch,
        lambda: os.chdir(scratch),
    ]:
        modify_files()
        directory.restore(files)
        assert read_tree(lab) == {
            "levels": None,
            "levels/one.txt": b"one",
            "two.txt": "twé".encode(),
        }
        assert read_tree(scratch) == {}
        assert lab.samefile(".")


def test_an_edit_of_the_same_length_and_a_deletion_take_effect(tmp_path, directory):
    directory.restore({"a.py": "x = 1", "package/b.py": ""})
    directory.restore({"a.py": "x = 2", "package": "now a file"})
    assert read_tree(tmp_path / "lab") == {"a.py": b"x = 2", "package": b"now a file"}


def test_an_asset_is_written_again_only_after_it_changes(tmp_path, directory, written_assets):
    directory.restore({"main.py": "1", "ship.png": ASSET})
    directory.restore({"main.py": "2", "ship.png": dict(ASSET)})
    assert written_assets == ["ab12"]
    (tmp_path / "lab/ship.png").write_text("oops")
    directory.restore({"main.py": "2", "ship.png": ASSET})
    assert (tmp_path / "lab/ship.png").read_text() == "ab12"


def test_a_later_file_replaces_an_earlier_directory_of_its_name(tmp_path, directory):
    directory.restore({"data/one.txt": b"lab", "data": "project"})
    assert read_tree(tmp_path / "lab") == {"data": b"project"}
