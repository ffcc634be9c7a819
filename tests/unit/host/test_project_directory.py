import pytest

from framelab.cli.project_directory import read_project, read_requirements
from framelab.errors import FramelabError
from framelab.labs import Block


def test_code_is_text_and_other_files_keep_their_bytes(write_labs):
    files = {"main.py": "\ufeffa\r\nb", "stage.html": "<p>", "data/cafe\u0301.csv": b"\xe9\r\n"}
    expected = {"main.py": "a\nb", "stage.html": "<p>", "data/café.csv": b"\xe9\r\n"}
    assert read_project(write_labs(files), []) == expected


def test_metadata_environments_and_excluded_files_are_ignored(write_labs):
    ignored = [".git/HEAD", "a/__pycache__/b.pyc", ".DS_Store", "__MACOSX/a", "a/Thumbs.db"]
    ignored += ["env/pyvenv.cfg", "env/lib/a.py", "conda/conda-meta/a", "wheels/a.whl", "large"]
    directory = write_labs(dict.fromkeys(["main.py", "wheels/car.png", *ignored], ""))
    assert list(read_project(directory, [directory / "large"])) == ["main.py", "wheels/car.png"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"Main.py": ""}, r"no main\.py in .* Did you mean `Main\.py`"),
        ({"game/main.py": ""}, r"no main\.py in .* Did you mean `.*game`"),
        ({"main.py": "", "ship.py": b"\n\xe9"}, r"ship\.py:2: This is not UTF-8"),
        ({"main.py": "", "a.bin": bytes(10_000_001)}, "`a.bin` is over the limit of 10 MB"),
        ({"main.py": ""} | {f"{index}.txt": "" for index in range(200)}, "limit of 200 files"),
    ],
    ids=["letter case", "nested", "encoding", "size", "count"],
)
def test_an_invalid_directory_is_refused_with_its_cause(write_labs, files, message):
    with pytest.raises(FramelabError, match=message):
        read_project(write_labs(files), [])


def test_a_link_to_a_file_outside_the_directory_is_refused(write_labs):
    directory = write_labs({"game/main.py": "", "other.txt": ""})
    (directory / "game/link.txt").symlink_to(directory / "other.txt")
    with pytest.raises(FramelabError, match=r"link\.txt is not a file inside"):
        read_project(directory / "game", [])


def test_requirements_keep_their_lines_and_lose_their_comments(write_labs):
    path = write_labs({"r.txt": "\ufeff# Needed\r\n\r\nnumpy==2.4.1  # arrays\r\n"}) / "r.txt"
    assert read_requirements(path) == [Block("numpy==2.4.1", 3)]
