import json
import re
import zipfile

import pytest

from framelab.builder.bundle import load_bundle
from framelab.builder.course import load_course
from framelab.builder.notices import collect_notices
from framelab.builder.site import assemble_site
from framelab.toolchain import SITE_DIRECTORY

BUILD_TOOLS = {"esbuild", "wabt", "spdx-license-list"}


@pytest.fixture(scope="module")
def notices():
    return {notice.name.split()[0]: notice for notice in collect_notices(load_bundle(), [])}


def test_each_bundled_npm_package_has_its_own_licence_text(notices):
    dependencies = json.loads((SITE_DIRECTORY / "package.json").read_bytes())["dependencies"].keys()
    transitive = {"style-mod", "@lezer/python", "@preact/signals-core"}
    for name in (dependencies | transitive) - BUILD_TOOLS - {"pyodide"}:
        paths = (SITE_DIRECTORY / "node_modules" / name).glob("LICEN[CS]E*", case_sensitive=False)
        texts = [path.read_bytes().decode() for path in sorted(paths)]
        if texts:
            assert notices[name].text == "\n\n".join(texts)
        else:
            assert re.match(r"Copyright \(c\) \w.*Permission is", notices[name].text, re.DOTALL)
    assert not notices.keys() & {*BUILD_TOOLS, "ws", "axe-core"}


def test_pyodides_notice_gives_the_source_and_the_modifications_that_are_shipped(notices):
    bundle, notice = load_bundle(), notices["Pyodide"]
    assert notice.source.endswith(bundle.manifest["pyodide"])
    assert "Mozilla Public License Version 2.0" in notice.text
    runtime = bundle.manifest["runtime"]
    module, stage = (bundle.files[runtime[part]["url"]].read_text() for part in ("module", "stage"))
    [patch] = [line[2:] for line in notice.text.splitlines() if line.startswith("+ function")]
    assert patch in module
    assert "MPL-2.0" in module.partition("\n")[0] and "MPL-2.0" in stage.partition("\n")[0]


def test_cpython_and_its_libraries_have_complete_notices(notices):
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in notices["CPython"].text
    assert "http/cookies.py:" in notices["CPython"].text
    assert notices.keys() >= {"Framelab", "Emscripten", "musl", "zlib", "Zstandard", "Expat"}
    assert [name for name, notice in notices.items() if "<year>" in notice.text] == []


def test_the_site_lists_its_labs_wheels_as_text(write_labs, tmp_path):
    contents = {
        "modern": {
            "METADATA": "License-Expression: MIT\nProject-URL: Source, javascript:alert(1)\n",
            "licenses/vendor/terms.txt": "<b>Modern terms",
        },
        "legacy": {"METADATA": "License: Legacy terms\n  and their second line\n"},
        "bare": {"METADATA": ""},
    }
    for name, files in contents.items():
        files["METADATA"] = f"Name: {name}\nVersion: 1.0\n{files['METADATA']}"
        with zipfile.ZipFile(tmp_path / f"{name}.whl", "w") as wheel:
            for path, text in files.items():
                wheel.writestr(f"{name}-1.0.dist-info/{path}", text)
    course = load_course(write_labs({f"{slug}.md": "# A\n## B" for slug in "ab"}))
    wheels = {slug: list(tmp_path.glob("*.whl")) for slug in "ab"}
    html = (
        assemble_site(course, load_bundle(), wheels)
        .files["third-party-notices/index.html"]
        .decode()
    )
    assert html.count("&lt;b&gt;Modern terms") == 1 and "javascript:" not in html
    assert "and their second line" in html and "bare.whl contains no licence file" in html
