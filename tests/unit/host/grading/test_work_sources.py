import io
import json
import unicodedata
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framelab.errors import FramelabError
from framelab.grading import sources
from framelab.grading.work import read_works

WORK = json.dumps({"format": "framelab-work", "version": 1, "student": "Sam", "labs": {}})


def create_zip(files, compression=ZIP_DEFLATED):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture
def read_zip(tmp_path):
    """read_zip(bytes) returns the read error of each file in the archive, by directory."""

    def read_errors(content):
        (tmp_path / "class.zip").write_bytes(content)
        works = read_works([tmp_path / "class.zip"], lambda _: None)
        return {work.directory: work.read_error for work in works}

    return read_errors


def test_work_is_found_once_in_nested_directorys_under_changed_names(write_labs):
    names = ["a/x.framelab (1).json", "b.framelab.JSON", "essay.docx", "__MACOSX/._b.json"]
    directory, skipped = write_labs(dict.fromkeys(names, "")), []
    works = read_works([directory, directory / names[1]], skipped.append)
    assert [work.path for work in works] == [directory / names[0], directory / names[1]]
    assert skipped == [directory / "essay.docx"]


@pytest.mark.parametrize("is_zipped", [False, True])
def test_an_lms_download_keeps_each_directory_name(write_labs, is_zipped):
    files = {
        "Sam A_1/Sam.framelab.json": WORK,
        "Sam B_2/work.zip": create_zip({"Sam.framelab.json": WORK, "__MACOSX/._Sam.json": "x"}),
        "Kim_3/work.json": WORK[:-9],
        "Lee_4/work.zip": b"PK\xff",
        "Max_5/essay.docx": "",
        "__MACOSX/Sam A_1/._Sam.framelab.json": "x",
        ".DS_Store": "",
    }
    argument = (
        write_labs({"a.zip": create_zip(files)}) / "a.zip" if is_zipped else write_labs(files)
    )
    skipped = []
    works = read_works([argument], skipped.append)
    assert [(work.directory, work.student, bool(work.read_error)) for work in works] == [
        ("Kim_3", "work", True),
        ("Lee_4", "work", True),
        ("Sam A_1", "Sam", False),
        ("Sam B_2/work.zip", "Sam", False),
    ]
    assert skipped == [argument / "Max_5/essay.docx"]


def test_directories_stay_distinct_however_they_are_passed(write_labs):
    root = write_labs({"a/work/Sam.json": WORK, "b/work/Sam.json": WORK, "c/Sam.json": WORK})
    works = read_works([root / "a", root / "b", root / "c/Sam.json"], pytest.fail)
    expected = [(root / "a/work").as_posix(), (root / "b/work").as_posix(), "c"]
    assert [work.directory for work in works] == expected


@pytest.mark.parametrize(
    "encoded_name",
    [
        "Søren Zoë\\w.json".encode("cp850"),
        unicodedata.normalize("NFD", "Søren Zoë/w.json").encode(),
        "./Søren Zoë/w.json".encode(),
    ],
    ids=["windows", "macos", "dot prefix"],
)
def test_an_entry_name_without_the_utf8_flag_is_decoded(read_zip, encoded_name):
    placeholder = "n" * len(encoded_name)
    content = create_zip({placeholder: WORK}).replace(placeholder.encode(), encoded_name)
    assert read_zip(content) == {"Søren Zoë": ""}


def test_an_entry_name_with_the_utf8_flag_is_kept(read_zip):
    assert read_zip(create_zip({"李/w.json": WORK})) == {"李": ""}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (create_zip({f"{n}.json": " " * 900 for n in range(5)}), "limit of 4,000 bytes"),
        (create_zip({f"{n}.txt": "" for n in range(11)}), "limit of 10 entries"),
        (create_zip({"w.json": " " * 1001}), "limit of 1,000 bytes"),
        (create_zip({"b.zip": create_zip({"c.zip": create_zip({})})}), "more than 3 deep"),
        (create_zip({"w.json": WORK}, ZIP_BZIP2), "Deflate"),
        (create_zip({"w.json": WORK}).replace(b"\x14\0\0\0\x08", b"\x14\0\1\0\x08"), "encrypted"),
    ],
    ids=["inflated size", "entry count", "file size", "depth", "method", "encryption"],
)
def test_a_rejected_nested_zip_affects_only_its_owner(read_zip, monkeypatch, content, expected):
    monkeypatch.setattr(sources, "MAX_INFLATED_BYTES", 4000)
    monkeypatch.setattr(sources, "MAX_ARCHIVE_ENTRIES", 10)
    monkeypatch.setattr(sources, "MAX_WORK_BYTES", 1000)
    archive = create_zip({"Ada/a.zip": content, "Sam/a.zip": create_zip({"w.json": WORK})})
    (directory, error), other = read_zip(archive).items()
    assert directory.startswith("Ada") and expected in error
    assert other == ("Sam/a.zip", "")


def test_a_corrupt_zip_argument_is_an_error_and_no_row(read_zip):
    with pytest.raises(FramelabError, match=r"class\.zip: The zip file is truncated"):
        read_zip(b"PK\xff")


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.integers(0, 190), st.binary(min_size=1, max_size=4))
def test_no_corruption_of_a_nested_zip_affects_another_student(
    tmp_path_factory, offset, replacement
):
    inner = create_zip({"w.json": WORK})
    corrupted = inner[:offset] + replacement + inner[offset + len(replacement) :]
    path = tmp_path_factory.getbasetemp() / "any.zip"
    path.write_bytes(create_zip({"Ada/a.zip": corrupted, "Sam/w.json": WORK}))
    last = read_works([path], lambda _: None)[-1]
    assert (last.directory, last.read_error) == ("Sam", "")
