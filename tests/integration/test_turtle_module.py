import io
import sysconfig
import zipfile
from pathlib import Path

import pytest

from framelab.builder.bundle import load_bundle
from framelab.builder.notices import collect_notices
from framelab.server.live_site import LiveSite


def open_module_archive(bundle, name):
    content = bundle.files[bundle.manifest["runtime"][f"module:{name}"]["url"]]
    return zipfile.ZipFile(io.BytesIO(content) if isinstance(content, bytes) else content)


def test_the_site_has_this_pythons_turtle_unchanged_with_its_licence():
    bundle = load_bundle()
    expected = Path(sysconfig.get_path("stdlib"), "turtle.py").read_bytes()
    assert open_module_archive(bundle, "turtle").read("turtle.py") == expected
    [notice] = [each for each in collect_notices(bundle, []) if each.name.startswith("turtle.py")]
    assert "Gregor Lingl" in notice.text
    assert notice.text.endswith("may not be removed or altered from any source distribution.")


def test_a_library_is_a_top_level_package_of_bytecode():
    names = open_module_archive(load_bundle(), "tkinter").namelist()
    assert {"tkinter/__init__.pyc", "tkinter/canvas/__init__.pyc"} <= set(names)
    assert [name for name in names if name.endswith(".py")] == []


def test_the_offline_copy_has_every_module_after_python_itself(write_labs):
    site = LiveSite(write_labs({"a.md": "# A\n## B"}), print)
    worker, runtime = site.student_site.files["sw.js"].decode(), site.bundle.manifest["runtime"]
    for name in ("turtle", "tkinter", "_turtle_adapter"):
        assert worker.index(runtime[f"module:{name}"]["url"]) > worker.index(runtime["wasm"]["url"])


def test_without_turtle_py_serve_and_the_import_name_the_package(write_labs, monkeypatch, tmp_path):
    get_path = sysconfig.get_path
    monkeypatch.setattr(
        sysconfig,
        "get_path",
        lambda name, *rest: tmp_path if name == "stdlib" else get_path(name, *rest),
    )
    errors = []
    site = LiveSite(write_labs({"a.md": "# A\n## B"}), errors.append)
    assert "a/index.html" in site.student_site.files
    assert len(errors) == 1 and "python3-tk" in errors[0]
    with pytest.raises(ModuleNotFoundError, match="python3-tk"):
        exec(open_module_archive(site.bundle, "turtle").read("turtle.py"), {})
    assert not any("turtle" in notice.name for notice in collect_notices(site.bundle, []))
