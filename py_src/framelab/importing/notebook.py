"""Reads a notebook of any nbformat version, as the fields that the conversion uses."""

import json
from pathlib import Path
from typing import Annotated, Any

import nbformat
from pydantic import AfterValidator, AliasChoices, AliasPath, BaseModel, Field, ValidationError

from framelab.builder.text import read_text
from framelab.errors import FramelabError, LabError

MAX_NOTEBOOK_BYTES = 100_000_000


def _normalize_newlines(source: str) -> str:
    return source.replace("\r\n", "\n").replace("\r", "\n")


class Output(BaseModel):
    output_type: str
    ename: str = ""
    data: dict[str, Any] = {}


class NotebookCell(BaseModel):
    cell_type: str
    source: Annotated[str, AfterValidator(_normalize_newlines)] = ""
    outputs: list[Output] = []
    attachments: dict[str, dict[str, Any]] = {}
    colab_id: object = Field(None, validation_alias=AliasPath("metadata", "id"))


class Notebook(BaseModel):
    cells: list[NotebookCell]
    language: str | None = Field(
        None,
        validation_alias=AliasChoices(
            AliasPath("metadata", "kernelspec", "language"),
            AliasPath("metadata", "language_info", "name"),
            AliasPath("metadata", "language"),
        ),
    )
    kernel: str = Field("python", validation_alias=AliasPath("metadata", "kernelspec", "name"))

    def get_language(self) -> str:
        language = (self.language or self.kernel or "python").lower()
        if language == "ir":  # Colab names R's kernel, and no language.
            return "r"
        return "python" if "py" in language else language


def read_notebook(path: Path) -> Notebook:
    text = read_text(path, MAX_NOTEBOOK_BYTES)
    try:
        # Not `nbformat.reads`, whose schema rejects fields that other editors add.
        node = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
    except Exception as error:  # A malformed notebook raises any type, from within nbformat.
        if isinstance(cause := error.__cause__, json.JSONDecodeError):
            message = f"This is not a Jupyter notebook, as it is not valid JSON: {cause.msg}."
            raise LabError(path, cause.lineno, message) from None
        detail = str(error).partition("\n")[0]
        raise FramelabError(f"{path} cannot be read as a Jupyter notebook: {detail}") from None
    try:
        return Notebook.model_validate(node)
    except ValidationError as error:
        first_error = error.errors()[0]
        location = ".".join(map(str, first_error["loc"]))
        raise FramelabError(f"{path} has an invalid `{location}`: {first_error['msg']}.") from None
