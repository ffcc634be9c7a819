"""Reads a directory of labs from disk, and passes each text to the parser."""

import logging
from pathlib import Path, PurePath

from framelab.builder.languages import load_language
from framelab.builder.resolver import DirectoryResolver
from framelab.builder.text import read_text
from framelab.errors import FramelabError, LabError
from framelab.i18n.language import ENGLISH, Language
from framelab.labs import Course, Lab, create_course, parse_lab
from framelab.labs.course import is_lab_name
from framelab.labs.course_file import CourseSettings, parse_course_file, select_course_file
from framelab.toolchain import CHECKOUT_DIRECTORY, PACKAGE_DIRECTORY, is_checkout

MAX_COURSE_FILE_BYTES = 100_000

logger = logging.getLogger(__name__)


def find_default_directory() -> Path:
    """`./examples` if it contains labs, and otherwise the course that ships with Framelab."""
    local_directory = Path("examples")
    if local_directory.is_dir() and list_lab_paths(local_directory):
        return local_directory
    return CHECKOUT_DIRECTORY / "examples" if is_checkout() else PACKAGE_DIRECTORY / "course"


def list_lab_paths(directory: Path) -> list[Path]:
    if directory.is_file():
        raise FramelabError(f"{directory} is a file. Give the folder that holds the labs.")
    if not directory.is_dir():
        raise FramelabError(f"There is no folder {directory}. Give the folder that holds the labs.")
    return sorted(path for path in directory.iterdir() if is_lab_name(path) and path.is_file())


def load_lab(lab_path: PurePath) -> Lab:
    path = Path(lab_path)
    return parse_lab(path, read_text(path), DirectoryResolver(path.parent))


def load_course(directory: Path) -> Course:
    """An error in course.yml is recorded in the course, which then has the default settings."""
    lab_paths = list_lab_paths(directory)
    try:
        settings, errors = _load_settings(directory, lab_paths), []
    except LabError as error:
        settings, errors = CourseSettings(), [error]
    course = create_course(lab_paths, load_lab, settings)
    course.errors[:0] = errors
    logger.debug("Loaded %s: labs=%d, errors=%d", directory, len(course.labs), len(course.errors))
    return course


def _load_settings(directory: Path, lab_paths: list[Path]) -> CourseSettings:
    path = select_course_file(sorted(directory.iterdir()))
    if not path:
        return CourseSettings()
    text = read_text(Path(path), MAX_COURSE_FILE_BYTES)
    settings = parse_course_file(path, text, DirectoryResolver(directory), lab_paths)
    load_course_language(settings)  # So that every command reports an invalid language.
    return settings


def load_course_language(settings: CourseSettings) -> Language:
    if not settings.language:
        return ENGLISH
    try:
        return load_language(settings.language.text, Path(settings.path.parent))
    except LabError:
        raise  # It already names a line, of a .po file.
    except FramelabError as error:
        raise LabError(settings.path, settings.language.line, str(error)) from None
