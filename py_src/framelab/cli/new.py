import os
import shlex
import subprocess
from pathlib import Path
from typing import Annotated

import typer

from framelab.builder.templating import TEMPLATE_DIRECTORY
from framelab.cli.options import Verbose
from framelab.errors import FramelabError
from framelab.labs.course import RESERVED_SLUGS, is_lab_name
from framelab.labs.references import LAB_SUFFIXES


def create_lab(
    name: Annotated[Path, typer.Argument(help="Such as bouncing-ball, or labs/bouncing-ball.")],
    _verbose: Verbose = False,
) -> None:
    """Write a small working lab to start from."""
    if name.is_dir():
        raise FramelabError(f"{name} is a folder. Add the lab's name, as in {name / 'first-lab'}")
    path = name if name.suffix.lower() in LAB_SUFFIXES else name.with_name(f"{name.name}.md")
    if not is_lab_name(path) or path.stem.casefold() in RESERVED_SLUGS:
        raise FramelabError(
            f"A file called {path.name} would not count as a lab. Try another name."
        )
    if path.exists():
        raise FramelabError(f"{path} already exists, and was left alone.")
    words = path.stem.replace("-", " ").replace("_", " ").strip() or "Lab"
    template = (TEMPLATE_DIRECTORY / "host" / "new-lab.md").read_text(encoding="utf-8")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(template.replace("{title}", words[0].upper() + words[1:]), encoding="utf-8")
    print(f"Wrote {path}")
    print_next_commands(path)


def print_next_commands(path: Path) -> None:
    join_command = subprocess.list2cmdline if os.name == "nt" else shlex.join
    print("See it as you edit:", join_command(["framelab", "serve", str(path.parent)]))
    print("Prove its checks:  ", join_command(["framelab", "check", str(path)]))
