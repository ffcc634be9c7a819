"""Export and Import in the page. site/tests/storage covers the format and the merge rules."""

import json

from pages.lab import VIEW


def test_a_lone_surrogate_survives_export_and_import(sample_lab, site_url):
    sample_lab.set_code("text = ''")
    sample_lab.run_script(
        f"{VIEW}.dispatch({{ changes: {{ from: 8, insert: String.fromCharCode(0xd83d) }} }})"
    )
    sample_lab.click("My work")
    exported = sample_lab.export_work()
    step = json.loads(exported.read_text(encoding="utf-8"))["labs"]["squares"]["steps"]["paint-it"]
    assert step["code"] == "text = '\ud83d'"

    sample_lab.clear_storage()
    assert (
        sample_lab.open(f"{site_url}squares/").import_work(exported)
        == "Imported the code of 1 step."
    )
    # WebDriver cannot transfer a lone surrogate unescaped.
    actual = sample_lab.run_script(f"return JSON.stringify({VIEW}.state.doc.toString())")
    assert json.loads(actual) == step["code"]
