import pytest

from framelab.stage.web_api.rich_output import MAX_CONTENT_LENGTH, create_display


def create_value(**results):
    methods = {
        f"_repr_{name}_": lambda _self, result=result, **_options: result
        for name, result in results.items()
    }
    return type("Chart", (), methods)()


def display_values(*values):
    reports = []
    create_display(reports.append)(*values)
    return [(report["format"], report["content"], report["description"]) for report in reports]


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ({"png": b"abc", "html": "<b>"}, ("image/png", "YWJj")),
        ({"png": ("YWJj", {"width": 1})}, ("image/png", "YWJj")),
        ({"svg": "<svg/>", "png": b"abc"}, ("image/svg+xml", "<svg/>")),
        ({"png": None, "html": "<b>"}, ("text/html", "<b>")),
        ({"mimebundle": ({"text/html": "<i>"}, {}), "html": "<b>"}, ("text/html", "<i>")),
    ],
)
def test_a_value_is_sent_in_its_preferred_form(results, expected):
    assert display_values(create_value(**results)) == [(*expected, "Chart")]


def test_a_value_with_no_rich_form_is_printed(capsys):
    chart_class = type(create_value(html="<b>"))
    assert display_values("text", None, chart_class) == []
    assert capsys.readouterr().out == f"'text'\nNone\n{chart_class!r}\n"


def test_an_invalid_form_is_an_error_that_names_its_cause():
    with pytest.raises(TypeError, match=r"Chart._repr_html_\(\) returned int"):
        display_values(create_value(html=5))
    with pytest.raises(ValueError, match="the limit is 8 MB"):
        display_values(create_value(html="x" * (MAX_CONTENT_LENGTH + 1)))
