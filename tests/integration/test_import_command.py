import json


def test_import_writes_a_lab_once_and_lists_what_it_left_out(cli, tmp_path):
    cell = {"cell_type": "code", "metadata": {}, "source": "%pwd\nimport sklearn", "outputs": []}
    notebook = tmp_path / "Week 1.ipynb"
    notebook.write_text(json.dumps({"nbformat": 4, "metadata": {}, "cells": [cell]}))
    lab_path = tmp_path / "labs/week-1.md"
    result = cli("import", notebook, "-o", lab_path.parent)
    assert result.stdout.splitlines()[:2] == [
        "Week 1.ipynb, cell 1: Left out the magic `%pwd`.",
        f"Wrote {lab_path}",
    ]
    assert lab_path.read_text().startswith("---\npackages: [scikit-learn]\n---\n\n# Week 1\n")

    lab_path.write_text("Edited")
    result = cli("import", notebook, "-o", lab_path.parent)
    assert (result.returncode, lab_path.read_text()) == (1, "Edited")
    assert "already exists" in result.stderr
