"""The options and argument errors of the commands."""

import tomllib

import pytest

LAB = "# Lab\n```python starter\n```\n"


def test_a_lab_named_without_its_suffix_is_suggested(cli, write_labs):
    result = cli("check", write_labs({"rolling-ball.md": ""}) / "rolling-ball")
    assert "Did you mean `rolling-ball.md`?" in result.stderr


def test_a_missing_directory_is_named(cli, tmp_path):
    for command in ("serve", "build", "check"):
        result = cli(command, tmp_path / "nowhere")
        assert result.returncode == 1
        assert result.stderr.startswith(f"There is no folder {tmp_path / 'nowhere'}.")


@pytest.mark.parametrize(
    ("option", "exit_code", "expected_message"),
    [("--step=strat", 1, "The ids are: start."), ("--changed-only", 2, "It requires")],
)
def test_invalid_option_is_rejected(cli, write_labs, option, exit_code, expected_message):
    result = cli("check", write_labs({"lab.md": LAB}), option)
    assert result.returncode == exit_code
    assert expected_message in result.stderr


def test_version_prints_the_version_of_the_project(cli, examples):
    pyproject = tomllib.loads((examples.parent / "pyproject.toml").read_text(encoding="utf-8"))
    result = cli("--version")
    assert (result.returncode, result.stdout) == (
        0,
        f"framelab {pyproject['project']['version']}\n",
    )


@pytest.mark.parametrize("arguments", [["build"], ["--verbose", "build"], ["build", "--verbose"]])
def test_debug_lines_go_to_stderr_only_with_verbose(cli, write_labs, tmp_path, arguments):
    result = cli(*arguments, write_labs({"lab.md": LAB}), "-o", tmp_path)
    assert result.stdout == f"Built 1 lab in {tmp_path}\n"
    for logger_name in ("framelab.toolchain", "framelab.builder.course", "framelab.builder.output"):
        assert (f" {logger_name}: " in result.stderr) == ("--verbose" in arguments)
