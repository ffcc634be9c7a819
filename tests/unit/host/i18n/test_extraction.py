import pytest

from framelab.errors import LabError
from framelab.i18n.extraction import extract_catalogs

TYPESCRIPT = r"""
const view = <p>It's / {gettext("A, \"b\" (c)" + ' d', { x: pgettext("verb", "Step") })}</p>;
const text = `${ngettext(
  "{count} file",
  "{count} files",
  count,
)}`;
"""
PYTHON = """
TEXT = gettext_noop("One " "two")
print(gettext(TEXT), gettext("Outer {x}", x=ngettext("a", "b", 2)))
"""


def test_each_source_language_is_extracted_into_its_area(write_labs):
    checkout = write_labs(
        {
            "site/src/features/files/View.tsx": TYPESCRIPT,
            "py_src/framelab/stage/checks/shapes/shape.py": PYTHON,
            "py_src/framelab/templates/site/list.html": '<a title="{{ gettext("Labs") }}">',
        }
    )
    assert {
        area: {(message.context, message.id) for message in catalog if message.id}
        for area, catalog in extract_catalogs(checkout).items()
    } == {
        "page-features-files": {
            (None, 'A, "b" (c) d'),
            ("verb", "Step"),
            (None, ("{count} file", "{count} files")),
        },
        "stage-checks": {(None, "One two"), (None, "Outer {x}"), (None, ("a", "b"))},
        "templates-site-list": {(None, "Labs")},
    }


@pytest.mark.parametrize(
    ("path", "call"),
    [
        ("site/src/ui/a.ts", "gettext(`Hello ${name}`)"),
        ("site/src/ui/a.ts", 'gettext(isOn ? "On" : "Off")'),
        ("site/src/ui/a.ts", 'ngettext("a", plural, 2)'),
        ("py_src/framelab/core/a.py", 'gettext(f"Hello {name}")'),
        ("py_src/framelab/templates/site/a.html", "{{ gettext(title) }}"),
    ],
)
def test_a_computed_message_is_an_error(write_labs, path, call):
    with pytest.raises(LabError, match=r"a\.\w+:2: n?gettext\(\) needs a string literal"):
        extract_catalogs(write_labs({path: f"\n{call}\n"}))
