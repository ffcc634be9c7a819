"""Imports a report that has no gradebook file, as Framelab 0.3 wrote it, from its HTML pages.

That markup is fixed and all text in it is escaped, so regular expressions parse it exactly.
"""

import html
import re
from pathlib import Path

from framelab.errors import FramelabError
from framelab.grading.gradebook import (
    GRADEBOOK_FILE,
    Entry,
    Grade,
    Gradebook,
    LabOutline,
    Status,
    StepResult,
    UngradedCode,
)
from framelab.grading.work import normalize_name

GENERATOR_TAG = '<meta name="generator"'
DERIVED_NOTES = r"\d+ files give this name\.|Some work is for steps that these labs do not have\."


def import_legacy_report(directory: Path, file_names: set[str]) -> Gradebook:
    """`file_names` are the files that Framelab recorded writing to `directory`."""
    gradebook = Gradebook()
    matches = (re.fullmatch(r"students/(\d+)\.html", name) for name in file_names)
    pages = {int(match[1]): directory / match[0] for match in matches if match}
    for number, path in sorted(pages.items()):
        if not path.is_file():
            continue
        try:
            page = path.read_text(encoding="utf-8")
            if GENERATOR_TAG in page:
                raise FramelabError(
                    f"{directory / GRADEBOOK_FILE} held the earlier results, and is missing. "
                    "Nothing was changed. Restore it, or give -o a new folder."
                )
            gradebook.entries.append(_parse_student_page(number, page, gradebook.labs))
        except ValueError:
            raise FramelabError(
                f"{path} was edited or damaged, so its results cannot be kept. "
                "Nothing was changed. Restore it, or give -o a new folder."
            ) from None
    for entry in gradebook.entries:
        if entry.read_error:
            graded = next((other for other in gradebook.entries if not other.read_error), entry)
            entry.steps = {
                name: StepResult(other.is_counted) for name, other in graded.steps.items()
            }
    _set_counted_steps(gradebook, directory / "index.html")
    return gradebook


def _parse_student_page(number: int, page: str, labs: dict[str, LabOutline]) -> Entry:
    introduction, *sections = page.partition("<main")[2].split("<h2>")
    if "<h1>" not in introduction or "</main>" not in page:
        raise ValueError("Not a complete student page.")
    note = _find_text(r'<p class="notice warning">(.*?)</p>', introduction)
    entry = Entry(
        number,
        student=normalize_name(_find_text(r"<h1>(.*?)</h1>", introduction)),
        file_name=normalize_name(_find_text(r"From <code>(.*?)</code>", introduction)),
        exported=_find_text(r"</code>, exported on (.*?)\.\s*</p>", introduction),
        read_error=re.sub(DERIVED_NOTES, "", note).strip(),
    )
    for section in sections:
        for submission in section.split('<section class="answer"')[1:]:
            title = _find_text(r'<h3>(.*?)(?: <span class="mark"|</h3>)', submission)
            grade = _parse_grade(submission)
            if name := _find_text(r'^ id="(.*?)"', submission):
                outline = LabOutline(_find_text(r"^(.*?)</h2>", section))
                labs.setdefault(name.partition("/")[0], outline).step_titles[name] = title
                entry.steps[name] = StepResult(True, [grade] if grade.code else [])
            else:
                slug, _, step_id = title.partition(": ")
                entry.ungraded.append(UngradedCode(slug, step_id or slug, grade.code))
    return entry


def _parse_grade(submission: str) -> Grade:
    unnumbered = re.sub(r'<span class="linenos">.*?</span>', "", submission)
    return Grade(
        Status(_find_text(r'data-mark="(.*?)"', submission) or Status.NOT_STARTED),
        code=_find_text(r'<pre class="highlight"[^>]*>(.*?)</pre>', unnumbered),
        reason=_find_text(r"<p>(.*?)</p>", re.sub(r"</?code>", "`", submission)),
        screenshot=_find_text(r'<img src="\.\./assets/(\w+\.png)"', submission),
        output=_find_text(r"</summary><pre[^>]*>(.*?)</pre>", submission),
    )


def _set_counted_steps(gradebook: Gradebook, overview_path: Path) -> None:
    """Only the overview's table footers say which steps have no check."""
    names = [name for lab in gradebook.labs.values() for name in lab.step_titles]
    if not names:
        return
    overview = overview_path.read_text(encoding="utf-8", errors="replace")
    footers = "".join(re.findall(r"<tfoot>.*?</tfoot>", overview, re.DOTALL))
    cells = re.findall(r"<td>.*?</td>", footers)
    if len(cells) != len(names):
        raise FramelabError(
            f"{overview_path} lists {len(cells)} steps, and the students' pages {len(names)}. "
            "Nothing was changed. Restore it, or give -o a new folder."
        )
    has_check = {name: "<b>" in cell for name, cell in zip(names, cells, strict=True)}
    for entry in gradebook.entries:
        for name, result in entry.steps.items():
            result.is_counted = has_check[name]


def _find_text(pattern: str, markup: str) -> str:
    """The text content of the first group of `pattern`, or "" if it does not match."""
    match = re.search(pattern, markup, re.DOTALL)
    return html.unescape(re.sub(r"<[^>]*>", "", match[1])) if match else ""
