"""The HTML report: an overview, and a page for each student."""

from collections import Counter
from functools import partial
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from framelab.builder.bundle import Bundle
from framelab.builder.files import ASSET_PREFIX, Files
from framelab.builder.templating import render_template
from framelab.core.work_file import AssetRef, is_archived_id
from framelab.grading.asset_store import AssetStore, get_asset_name
from framelab.grading.gradebook import Entry, Gradebook, ProjectResult, Status, format_export_time
from framelab.grading.question_summary import summarize_questions
from framelab.grading.snapshot import MAX_CODE_LENGTH
from framelab.grading.spreadsheet import SPREADSHEET_FILE

OVERVIEW_FILE = "index.html"
# Pygments takes quadratic time over some texts.
MAX_HIGHLIGHTED_LENGTH = 20_000


def render_report(gradebook: Gradebook, bundle: Bundle, assets: AssetStore) -> Files:
    """A screenshot or an asset that is not in `assets` is omitted."""
    entries = gradebook.get_sorted_entries()
    names = {*_list_stored_names(entry) for entry in entries}
    stored_files = {name: path for name in names if (path := assets.find_file(name))}
    counted_results = [
        (name, result.best_grade.status)
        for entry in entries
        for name, result in entry.steps.items()
        if result.is_counted and not entry.read_error
    ]
    question_pages = {
        slug: f"questions/{number}.html"
        for number, (slug, lab) in enumerate(gradebook.labs.items(), 1)
        if lab.questions
    }
    page = partial(
        render_template,
        manifest=bundle.manifest,
        labs=gradebook.labs,
        notes=gradebook.format_notes(),
        stored_files=stored_files,
        get_asset_name=get_asset_name,
        select_picture=partial(_select_picture, stored_files),
    )
    files: Files = {
        OVERVIEW_FILE: page(
            "host/grades/overview.html",
            root="",
            entries=entries,
            check_counts=Counter(name for name, _ in counted_results),
            pass_counts=Counter(
                name for name, status in counted_results if status is Status.PASSED
            ),
            name_counts=gradebook.count_names(),
            has_directories=len({entry.directory for entry in entries}) > 1,
            spreadsheet=SPREADSHEET_FILE,
            question_pages=question_pages,
        ),
        bundle.get_entry_path("lab.css"): bundle.read_entry("lab.css"),
        **{ASSET_PREFIX + name: path for name, path in stored_files.items()},
    }
    for slug, location in question_pages.items():
        lab = gradebook.labs[slug]
        summaries = summarize_questions(slug, lab.questions, entries)
        files[location] = page(
            "host/grades/questions.html", root="../", lab=lab, summaries=summaries
        )
    for index, entry in enumerate(entries):
        files[entry.page] = page(
            "host/grades/student.html",
            root="../",
            entry=entry,
            exported=format_export_time(entry.exported),
            previous_entry=entries[index - 1] if index else None,
            next_entry=entries[index + 1] if index + 1 < len(entries) else None,
            question_count=gradebook.count_marked_questions(entry),
            is_archived_id=is_archived_id,
            render_listing=_render_listing,
        )
    return files


def _list_stored_names(entry: Entry) -> list[str]:
    """The names of the screenshots and assets that `entry` refers to."""
    grades = [*result.grades for result in entry.steps.values()]
    grades += [*project.grades for project in entry.projects.values()]
    contents: list[object] = [project.thumbnail for project in entry.projects.values()]
    contents += [*grade.files.values() for grade in grades]
    contents += [*item.files.values() for item in entry.ungraded]
    assets = (content for content in contents if isinstance(content, AssetRef))
    return [*(grade.screenshot for grade in grades), *map(get_asset_name, assets)]


def _select_picture(stored_files: dict[str, Path], project: ProjectResult) -> str | None:
    """The screenshot of the run, or the student's own thumbnail if the run did not succeed."""
    grade = project.grades[0]
    names = [grade.screenshot, get_asset_name(project.thumbnail) if project.thumbnail else ""]
    return next(
        (name for name in names[:: -1 if grade.reason else 1] if name in stored_files), None
    )


def _render_listing(text: str, path: str) -> str:
    """HTML with each line numbered, since a failure names its line."""
    code = text[:MAX_CODE_LENGTH] + "…" * (len(text) > MAX_CODE_LENGTH)
    is_highlighted = path.endswith(".py") and len(code) <= MAX_HIGHLIGHTED_LENGTH
    lexer = get_lexer_by_name("python" if is_highlighted else "text", stripnl=False)
    lines = highlight(code, lexer, HtmlFormatter(nowrap=True)).removesuffix("\n").split("\n")
    return "\n".join(
        f'<span class="linenos">{number:3}</span>{line}' for number, line in enumerate(lines, 1)
    )
