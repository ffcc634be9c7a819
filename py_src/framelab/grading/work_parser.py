"""Validates the bytes of a work file against the dataclasses in core/work_file.py."""

import json
from base64 import b64decode
from dataclasses import fields, replace
from hashlib import sha256
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from framelab.core.work_file import (
    VERSION,
    SharedEdit,
    StepProgress,
    StepWork,
    WorkFile,
    find_files_error,
    is_cell_edit,
    is_saved_answer,
)

type ErrorCode = Literal[
    "invalid-encoding", "invalid-json", "not-a-work-file", "newer-version", "invalid-field"
]

_WORK_FILE_ADAPTER = TypeAdapter(WorkFile)


class WorkFileError(Exception):
    def __init__(self, code: ErrorCode, message: str, field_path: str = "") -> None:
        super().__init__(message)
        self.code, self.field_path = code, field_path


def parse_work_file(content: bytes) -> WorkFile:
    """Raise WorkFileError if `content` is not a work file that this version can read."""
    try:
        # Pydantic's own JSON parser rejects an escaped lone surrogate, which the page can write.
        data = json.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        message = "This is not UTF-8 text. Save the file as UTF-8."
        raise WorkFileError("invalid-encoding", message) from None
    except (ValueError, RecursionError) as error:
        raise WorkFileError("invalid-json", f"The file is cut short or damaged. {error}.") from None
    _drop_invalid_progress(data)
    encoded_assets = _as_dict(data).pop("assets", {})
    # Removed first, so that the header is judged before them.
    files_error = _remove_invalid_files(data)
    try:
        work_file = _WORK_FILE_ADAPTER.validate_python(data)
    except ValidationError as error:
        first_error = error.errors()[0]
        if first_error["loc"] in ((), ("format",)):
            message = "This is not a file that Framelab exported."
            raise WorkFileError("not-a-work-file", message) from None
        if first_error["loc"] != ("version",):
            _check_version(data["version"])  # A newer version may have another shape.
        field_path = "/".join(map(str, first_error["loc"]))
        raise _create_field_error(field_path, f"{first_error['msg']}.") from None
    _check_version(data["version"])
    if files_error:
        raise files_error
    return replace(work_file, assets=_decode_assets(encoded_assets))


def _create_field_error(field_path: str, cause: str) -> WorkFileError:
    field_path = field_path[:200]
    message = f"The file is damaged at {field_path}: {cause[:400]}"
    return WorkFileError("invalid-field", message, field_path)


def _remove_invalid_files(data: object) -> WorkFileError | None:
    """Return the error of the first step whose `files` is invalid."""
    errors = []
    for slug, lab in _as_dict(_as_dict(data).get("labs")).items():
        for step_id, value in _as_dict(_as_dict(lab).get("steps")).items():
            step = _as_dict(value)
            if "files" in step and (cause := find_files_error(step["files"], step.get("code"))):
                del step["files"]
                errors.append(_create_field_error(f"labs/{slug}/steps/{step_id}/files", cause))
    return next(iter(errors), None)


def _decode_assets(encoded_assets: object) -> dict[str, bytes]:
    if not isinstance(encoded_assets, dict):
        raise _create_field_error("assets", "It is not a table of assets.")
    assets = {}
    for digest, text in encoded_assets.items():
        try:
            assets[digest] = content = b64decode(text, validate=True)
        except TypeError, ValueError:
            raise _create_field_error(f"assets/{digest}", "It is not base64.") from None
        if sha256(content).hexdigest() != digest:
            raise _create_field_error(f"assets/{digest}", "The content has another SHA-256.")
    return assets


def _check_version(version: float | str) -> None:
    if not float(version) <= VERSION:
        message = f"A newer Framelab wrote this file (version {version}). Update Framelab."
        raise WorkFileError("newer-version", message)


def _drop_invalid_progress(data: object) -> None:
    for lab in map(_as_dict, _as_dict(_as_dict(data).get("labs")).values()):
        untouched = _as_dict(lab.get("untouched"))
        lab["untouched"] = {step_id: _as_dict(step) for step_id, step in untouched.items()}
        for key, schema in (("steps", StepWork), ("untouched", StepProgress)):
            for step in map(_as_dict, _as_dict(lab.get(key)).values()):
                _drop_invalid_fields(step, schema)
                _drop_invalid_fields(step.get("shared", {}), SharedEdit)
                _drop_invalid_entries(step)


def _drop_invalid_entries(step: dict[str, Any]) -> None:
    for kind, is_valid in (("answers", is_saved_answer), ("cells", is_cell_edit)):
        if kind in step:
            step[kind] = {
                entry_id: entry
                for entry_id, entry in step[kind].items()
                if entry_id and ":" not in entry_id and is_valid(_as_dict(entry))
            }


def _drop_invalid_fields(values: dict[str, Any], schema: type[StepProgress | SharedEdit]) -> None:
    for field in fields(schema):
        is_valid = field.metadata.get("is_valid")
        if is_valid and not is_valid(values.get(field.name)):
            values.pop(field.name, None)


def _as_dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
