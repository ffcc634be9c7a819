import json
import re
import shutil
import subprocess
from urllib.parse import unquote

import pytest

LAB = """# Secrets </script><b>
## One
```python starter
start = 1
```
```python solution
the_solution = 1
```
```python check
assert True
```
```python mistake
the_mistake = 1
```
## Two
```python solution
the_solution = 2
```
"""


def read_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def read_lab_data(site, slug):
    html = (site / slug / "index.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'id="page-data"[^>]*>(.*?)</script>', html, re.DOTALL)[1])["lab"]


def test_a_site_holds_the_labs_and_their_files_but_no_mistake(write_labs, build_site):
    files = {"mon été.md": f"---\nfiles: [art/a b.png]\n---\n{LAB}", "art/a b.png": b"ship"}
    site = build_site(write_labs({**files, "unlisted.txt": "private"}))
    lab = read_lab_data(site, "mon été")
    [ship] = lab["resources"]["files"]
    assert (ship["name"], (site / unquote(ship["url"])).read_bytes()) == ("art/a b.png", b"ship")
    assert lab["title"].startswith("Secrets")
    assert lab["steps"][1]["starter"] == {"main.py": "the_solution = 1\n"}
    assert read_lab_data(site, "playground")["steps"][0]["starter"]
    assert not any(b"the_mistake" in content for content in read_files(site).values())
    assert not [*site.rglob("unlisted.txt"), *site.rglob("headless*")]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_with_autocrlf_leaves_every_asset_unchanged(write_labs, build_site, tmp_path):
    files = {"lf.txt": b"a\nb\n", "crlf.csv": b"a\r\nb\r\n", "mixed.txt": b"a\r\nb\n"}
    site = build_site(
        write_labs({"a.md": f"---\nfiles: [{', '.join(files)}]\n---\n{LAB}", **files})
    )
    for path in site.glob("assets/python*"):
        path.unlink()  # Binary, and slow to add.
    (site / ".gitattributes").write_text("* text=auto\n")
    git = ["git", "-C", site, "-c", "core.autocrlf=true", "-c", "core.compression=0"]
    for arguments in (["init"], ["add", "."], ["checkout-index", "-a", f"--prefix={tmp_path}/"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    assert b"\r\n" in (tmp_path / "index.html").read_bytes()
    for path, expected in read_files(site / "assets").items():
        assert (tmp_path / path.relative_to(site)).read_bytes() == expected, path.name


def test_hidden_solutions_are_nowhere_in_the_site(write_labs, build_site):
    site = build_site(write_labs({"a.md": f"---\nsolutions: hidden\n---\n{LAB}"}))
    assert read_lab_data(site, "a")["steps"][1]["continues"]
    assert not any(b"the_solution" in content for content in read_files(site).values())


def test_a_rebuild_drops_what_is_gone_and_keeps_what_it_did_not_write(write_labs, build_site):
    site = build_site(write_labs({"a.md": LAB, "b.md": LAB}))
    (site / "CNAME").write_text("labs.example.org")
    build_site(write_labs({"a.md": LAB}), site)
    assert (site / "CNAME").exists() and (site / "a").exists() and not (site / "b").exists()


def test_every_error_is_reported_and_the_last_build_stays_intact(write_labs, build_site, cli):
    site = build_site(write_labs({"a.md": LAB}))
    before = read_files(site)
    result = cli("build", write_labs({"a.md": "untitled", "b.md": "# B", "c.md": LAB}), "-o", site)
    assert result.returncode == 1
    assert "a.md:1: " in result.stderr and "b.md:1: " in result.stderr
    assert read_files(site) == before


def test_build_rejects_a_directory_that_it_did_not_make(write_labs, cli):
    labs = write_labs({"a.md": LAB, "index.html": "mine"})
    before = read_files(labs)
    result = cli("build", labs, "-o", labs)
    assert result.returncode == 1 and "left alone" in result.stderr
    assert read_files(labs) == before
