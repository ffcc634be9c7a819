"""Starters, solutions and mistakes of several files, given whole or as diffs."""

import difflib
import random
from pathlib import PurePosixPath

import pytest

from framelab.errors import LabError
from framelab.labs import parse_lab

SHIP = "class Ship:\n    speed = 0\n\n    size = 1\n"


def create_block(info, text=""):
    return f"```{info}\n{text}```\n"


PROJECT = create_block("python starter", "import ship\n") + create_block(
    "python starter ship.py", SHIP
)
CHECK = create_block("python check", "assert True\n")


def parse_steps(*parts, front_matter=""):
    text = front_matter + "# Title\n" + "".join(parts)
    return parse_lab(PurePosixPath("lab.md"), text, None).steps


def get_error(*parts, **options):
    with pytest.raises(LabError) as raised:
        parse_steps(*parts, **options)
    return raised.value


def apply_diff(source, diff):
    [step] = parse_steps(
        create_block("python starter", source), create_block("diff solution", diff)
    )
    return step.solution.text


def test_a_solution_changes_the_starter_and_a_mistake_changes_the_solution():
    [step] = parse_steps(
        PROJECT,
        create_block("diff solution ship.py", "-    speed = 0\n+    speed = 120\n"),
        create_block("text solution Data/Top Scores é.txt", "0\n"),
        create_block("python mistake", "import boat\n"),
        CHECK,
    )
    assert step.starter.project == {"main.py": "import ship\n", "ship.py": SHIP}
    assert step.solution.project == {
        "main.py": "import ship\n",
        "ship.py": SHIP.replace("0", "120"),
        "Data/Top Scores é.txt": "0\n",
    }
    assert step.mistakes[0].project == step.solution.project | {"main.py": "import boat\n"}
    assert step.solution.file_lines == {"main.py": 2, "Data/Top Scores é.txt": 15}


def test_only_adjacent_blocks_for_different_files_are_one_mistake():
    main, ship = create_block("python mistake", "a\n"), create_block("py mistake ship.py", "b\n")
    [step] = parse_steps(PROJECT, CHECK, main, ship, ship, "\n", main)
    assert [list(mistake.project.values()) for mistake in step.mistakes] == [
        ["a\n", "b\n"],
        ["import ship\n", "b\n"],
        ["a\n", SHIP],
    ]


def test_a_starter_builds_on_the_last_exercise_unless_it_gives_main_whole():
    _, _, added, changed, fresh = parse_steps(
        PROJECT,
        create_block("python solution", "solved\n"),
        "## Reading\n## Added\n",
        create_block("python starter rock.py", "rock\n"),
        "## Changed\n",
        create_block("diff starter rock.py broken", " rock\n+roll\n"),
        "## Fresh\n",
        create_block("python starter", "fresh\n"),
    )
    assert added.starter.project == {"main.py": "solved\n", "ship.py": SHIP, "rock.py": "rock\n"}
    assert changed.starter.project == added.starter.project | {"rock.py": "rock\nroll\n"}
    assert (added.broken, changed.broken, changed.inherits_starter) == (False, True, False)
    assert fresh.starter.project == {"main.py": "fresh\n"}


@pytest.mark.parametrize("between", ["", f"## Inherited\n{CHECK}"])
@pytest.mark.parametrize("info", ["diff starter", "python starter rock.py"])
def test_a_starter_publishes_a_hidden_solution_only_if_the_author_allows_it(info, between):
    parts = PROJECT, create_block("python solution", "SECRET\n"), between, "## Next\n"
    parts += (create_block(info),)
    error = get_error(*parts, front_matter="---\nsolutions: hidden\n---\n")
    assert "would publish a hidden solution" in error.cause
    steps = parse_steps(*parts, front_matter="---\nsolutions: hidden\nstarters: public\n---\n")
    assert steps[-1].starter.text == "SECRET\n"


@pytest.mark.parametrize(
    "diff",
    [
        "-    speed = 0\n+    speed = 1\n",
        "\n-    speed = 0  \n+    speed = 1\n\n\n",
        " class Ship:\n-    speed = 0\n+    speed = 1\n\n     size = 1\n@@\n",
        "\u00a0class Ship:\n\u2013    speed = 0\n+    speed = 1\n",
        "diff --git a/m b/m\nindex 1..2\n--- a/m\n+++ b/m\n@@ -2 +2 @@ class Ship:\n"
        "-    speed = 0\n+    speed = 1\n\\ No newline at end of file\n",
    ],
)
def test_a_diff_as_people_type_or_paste_it_gives_the_same_result(diff):
    assert apply_diff(SHIP, diff) == SHIP.replace("0", "1")


def test_a_diff_from_difflib_gives_its_target_or_is_ambiguous():
    rng, applied_count = random.Random(0), 0
    for _ in range(300):
        source = [rng.choice(["\n", "pass\n", f"x = {index}\n"]) for index in range(15)]
        target = source.copy()
        for _ in range(3):
            start = rng.randrange(len(target) + 1)
            target[start : start + rng.randrange(3)] = ["new\n", "\n"][: rng.randrange(3)]
        diff = "".join(difflib.unified_diff(source, target, "a", "b", n=2))
        try:
            assert apply_diff("".join(source), diff) == "".join(target)
            applied_count += 1
        except LabError as error:
            assert "times, at lines" in error.cause
    assert applied_count > 250


@pytest.mark.parametrize(
    ("info", "text", "line", "cause"),
    [
        ("diff solution ship.py", "-    sped = 0\n", 12, "nearest is line 2:\n    -    speed = 0"),
        ("diff solution ship.py", "+a\n class Ship:\n-x\n", 14, "Next comes line 2:"),
        ("diff solution", " import ship\n-x\n", 13, "The file ends before it."),
        ("diff solution", "+x\n", 12, "does not say where it goes in `main.py` in the starter"),
        ("diff solution", "import ship\n+x\n", 12, "`import ship` has no marker"),
        ("diff solution", " import ship\n +x\n", 12, "changes nothing"),
        (
            "diff solution",
            "-import ship\n@@\n-import ship\n",
            14,
            "same lines as the one on line 12",
        ),
        ("diff solution shp.py", "", 11, "no `shp.py` in the starter. Did you mean `ship.py`?"),
        ("python solution ../ship.py", "", 11, "inside the project"),
        ("python solution Ship.py", "", 11, "`Ship.py`"),
        ("python solution ship", "", 11, "needs its extension"),
        ("python soluton ship.py", "", 11, "is not a kind of block"),
        ("python solution ship.py broken", "", 11, "is not a kind of block"),
        ("python starter ship.py", "", 11, "already has a `starter` for `ship.py`"),
    ],
)
def test_an_invalid_block_is_an_error_with_line_and_cause(info, text, line, cause):
    error = get_error(PROJECT, create_block(info, text))
    assert cause in error.cause
    assert error.line == line


def test_an_ambiguous_hunk_lists_its_matches():
    with pytest.raises(LabError, match="2 times, at lines 1, 3"):
        apply_diff("a\nb\na\n", "-a\n")


@pytest.mark.parametrize("opening", ["'''diff solution ship.py", "Text '''python solution ship.py"])
def test_a_misplaced_file_block_is_never_published(opening):
    assert "three backticks" in get_error(PROJECT, f"{opening}\nSECRET\n'''\n").cause
