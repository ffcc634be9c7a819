from pathlib import Path
from typing import Annotated

import typer

from framelab.builder.course import list_lab_paths
from framelab.builder.languages import find_po_file, load_catalogs, read_po_file
from framelab.cli.options import Verbose
from framelab.i18n.language import normalize_tag
from framelab.i18n.po_file import is_translated
from framelab.i18n.shipped import format_catalog
from framelab.i18n.teacher_template import COMMENT, create_teacher_catalog


def write_translation_file(
    language: Annotated[str, typer.Argument(help="A language code, such as fr or pt-BR.")],
    labs: Annotated[Path, typer.Argument(help="The folder of labs.")] = Path(),
    _verbose: Verbose = False,
) -> None:
    """Write or update the .po file that adds or corrects a language."""
    tag = normalize_tag(language)
    list_lab_paths(labs)  # Raises if `labs` is not a directory.
    path = find_po_file(tag, labs) or labs / f"{tag}.po"
    existing = read_po_file(path, tag) if path.exists() else None
    catalog = create_teacher_catalog(tag, load_catalogs(tag, labs), existing)
    comment = (
        "\n".join(line[2:] for line in existing.header_comment.split("\n")) if existing else COMMENT
    )
    # An interrupted write must not truncate the teacher's translations.
    temporary_path = path.with_name(f".{path.name}.tmp")
    temporary_path.write_text(format_catalog(catalog, comment), encoding="utf-8")
    temporary_path.replace(path)
    translated_count = sum(map(is_translated, catalog))
    print(f"Wrote {path}: {translated_count} of {len(catalog)} messages are translated.")
    print(f"To use it, put `language: {tag}` in {labs / 'course.yml'}")
