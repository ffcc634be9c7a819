import random

from framelab.stage.tools.completion import list_completions, list_module_members, list_module_names


class Ship:
    def __init__(self):
        self.speed = 3

    def rotate(self, angle, is_smooth=False):
        """Rotates the ship.

        More that is not shown."""

    @property
    def raising_property(self):
        raise AssertionError("completion ran a property")


def test_completion_lists_attributes_and_methods_with_their_help():
    completions = {each.pop("name"): each for each in list_completions("ship", {"ship": Ship()})}
    assert list(completions) == ["raising_property", "rotate", "speed"]
    assert completions["rotate"] == {
        "signature": "(angle, is_smooth?)",
        "help": "Rotates the ship.",
    }


def test_completion_resolves_dotted_names_without_running_properties():
    def list_names(owner):
        return [
            each["name"] for each in list_completions(owner, {"ship": Ship(), "random": random})
        ]

    assert list_names("") == ["random", "ship"]
    assert "uniform" in list_names("random")
    assert "bit_length" in list_names("ship.speed")
    assert list_names("ship.raising_property") == list_names("shop") == []


def test_module_members_are_listed_without_a_run():
    members = {each["name"]: each for each in list_module_members("math")}
    assert members["sqrt"]["signature"] == "(x)"
    assert "today" in [each["name"] for each in list_module_members("datetime.date")]
    assert {"math", "random"} <= set(list_module_names())


def test_completion_imports_no_module_that_has_side_effects(tmp_path, monkeypatch, capsys):
    (tmp_path / "spaceship.py").write_text("print('imported')")
    monkeypatch.syspath_prepend(tmp_path)
    for path in ("this", "spaceship", "__hello__", ""):
        assert list_module_members(path) == []
    assert capsys.readouterr().out == ""


def test_built_in_functions_and_classes_have_help():
    members = {each["name"]: each for each in list_module_members("builtins")}
    assert members["len"]["help"] == "Return the number of items in a container."
    assert members["range"]["signature"].startswith("(stop) or (start, stop")
    assert members["range"]["help"].startswith("Return an object that produces")
