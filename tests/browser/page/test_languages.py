"""A site in a shipped language, and one in a teacher's own."""

import re

import pytest
from babel.messages.pofile import read_po, write_po
from selenium.webdriver import Keys

LAB = """# 1

## 2 {#first}

```python starter
print(1)
```

```python solution
print(2)
```

```python check
assert run().output == "2\\n", "0"
```

## 3 {#second}

4
"""
LIST_REQUESTS = "return performance.getEntriesByType('resource').map(({ name }) => name)"
# The text of each element and its labels, without code and the program's output.
LIST_TEXTS = """
const body = document.body.cloneNode(true);
for (const each of body.querySelectorAll(
  "script, style, noscript, code, pre, samp, .cm-scroller, .finder label")) each.remove();
const labels = ["alt", "aria-label", "aria-valuetext", "placeholder", "title"];
return [body.textContent, ...[...body.querySelectorAll("*")].flatMap(
  (element) => labels.map((name) => element.getAttribute(name) ?? ""))];
"""
PYTHON_MESSAGE = "NameError: name 'undefined_name' is not defined"
UNTRANSLATED_WORDS = {"Framelab", "main", "py"}


def wrap_message(text):
    return f"⟦{text}<img src=x>⟧"


def find_untranslated_words(lab):
    text = " ".join(lab.run_script(LIST_TEXTS)).replace(PYTHON_MESSAGE, "")
    while "⟦" in text:
        text, replacement_count = re.subn("⟦[^⟦⟧]*⟧", " ", text)
        assert replacement_count
    return set(re.findall(r"[A-Za-z]{2,}", text)) - UNTRANSLATED_WORDS


@pytest.fixture
def pseudo_site_url(cli, write_labs, build_site, serve_directory):
    """A teacher's language, in which each message is in brackets and contains markup."""
    labs = write_labs({"lab.md": LAB, "course.yml": "language: fr\n"})
    assert cli("translate", "fr", labs).returncode == 0
    with (labs / "fr.po").open("rb") as file:
        catalog = read_po(file)
    for message in filter(lambda message: message.id, catalog):
        if message.pluralizable:
            message.string = [wrap_message(message.id[1])] * catalog.num_plurals
        else:
            message.string = wrap_message(message.id)
    with (labs / "fr.po").open("wb") as file:
        write_po(file, catalog)
    return serve_directory(build_site(labs))


def test_a_teachers_file_translates_every_screen_as_plain_text(lab, pseudo_site_url):
    untranslated_words = set()

    def inspect_screen(selector):
        lab.find_element(selector)
        untranslated_words.update(find_untranslated_words(lab))
        assert lab.find_all("img[src=x]") == []

    lab.open_lab_list(pseudo_site_url)
    inspect_screen(".card")
    lab.open(f"{pseudo_site_url}lab/").wait_for_status("finished")
    lab.set_code("print(undefined_name)")
    lab.click("⟦Check")
    inspect_screen(".verdict")
    lab.find_element(".cm-content").click()
    lab.press_keys("f", modifier=Keys.CONTROL)
    inspect_screen(".cm-search")
    lab.click("⟦Tools")
    for tab in ("Variables", "Console", "Time", "Debugger"):
        lab.find_element(f"#fl-tab-{tab}").click()
        inspect_screen(f"#fl-tab-{tab}[aria-selected=true]")
    for button_name in ("My work", "Share", "New file", "Show the solution"):
        lab.click(f"⟦{button_name}")
        inspect_screen("dialog")
        lab.click("⟦Close")
        lab.wait_until(lambda: not lab.find_all("dialog"))
    assert sorted(untranslated_words) == []


def test_a_german_site_downloads_only_german_and_works_offline(
    start_own_chromium, write_labs, build_site, run_static_server
):
    lab = start_own_chromium()
    site_directory = build_site(write_labs({"lab.md": LAB, "course.yml": "language: de-AT\n"}))
    with run_static_server(site_directory) as url:
        lab.open(f"{url}playground/").wait_for_status("running")
        assert lab.run_script("return document.documentElement.lang") == "de-AT"
        assert "# Zeichne hier, was du willst." in lab.code
        names = [request.rpartition("/")[2] for request in lab.run_script(LIST_REQUESTS)]
        assert sorted(
            name for name in names if re.fullmatch(r"[\w]{2}(-\w\w)?\.js(on)?", name)
        ) == [
            "de-AT.js",
            "de-AT.json",
        ]
        lab.run_script("return navigator.serviceWorker.register('../sw.js').then(() => {})")
        lab.wait_until(lambda: lab.run_script("return !!navigator.serviceWorker.controller"))

    lab.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
    lab.open(f"{url}lab/").wait_for_status("finished")
    lab.set_code("print(undefined_name)")
    lab.click("Ausführen")
    lab.wait_for_log(PYTHON_MESSAGE)
    assert "main.py, Zeile 1" in lab.log
    assert "Schreibweise" in lab.log
