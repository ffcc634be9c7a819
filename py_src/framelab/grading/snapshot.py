"""One version of a student's project. Its binary files are in an `AssetStore`."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from framelab.core.project import MAIN_FILE
from framelab.core.work_file import AssetRef, ProjectFiles

MAX_CODE_LENGTH = 200_000


@dataclass(frozen=True)
class Snapshot:
    code: str = ""
    """The text of `MAIN_FILE`."""
    files: ProjectFiles = field(default_factory=dict)
    """The other files."""

    def __hash__(self) -> int:
        return hash((self.code, frozenset(self.files.items())))

    @classmethod
    def from_project(cls, project: Mapping[str, str]) -> Snapshot:
        files: ProjectFiles = {path: text for path, text in project.items() if path != MAIN_FILE}
        return cls(project[MAIN_FILE], files)

    @property
    def is_empty(self) -> bool:
        return not (self.code.strip() or self.files)

    @cached_property
    def key(self) -> Hashable:
        """Equal for a project and for the copy of it that a grade or a legacy report holds."""
        code = _normalize_code(self.code.replace("\r\n", "\n")[:MAX_CODE_LENGTH])
        return code, frozenset(_get_file_key(*file) for file in self.files.items())


def _normalize_code(code: str) -> str:
    return code.replace("\r\n", "\n").strip()


def _get_file_key(path: str, content: str | AssetRef) -> Hashable:
    is_code = isinstance(content, str) and path.endswith(".py")
    return path, _normalize_code(str(content)) if is_code else content
