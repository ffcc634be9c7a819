"""Parses labs from Markdown, without disk access: the caller supplies the text and the files."""

from framelab.labs.course import Course, create_course
from framelab.labs.model import Asset, Block, Cell, Lab, ProjectBlock, Question, Step
from framelab.labs.parse import parse_lab
from framelab.labs.references import FileResolver, UnresolvedFileError

__all__ = [
    "Asset",
    "Block",
    "Cell",
    "Course",
    "FileResolver",
    "Lab",
    "ProjectBlock",
    "Question",
    "Step",
    "UnresolvedFileError",
    "create_course",
    "parse_lab",
]
