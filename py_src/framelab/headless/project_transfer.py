"""Converts a project to the JSON of site/src/protocol/project.ts, and serves its assets."""

from hashlib import sha256

from framelab.builder.files import Files
from framelab.core.project import Project
from framelab.labs.page_data import JsonObject

# site/src/apps/headless.ts fetches from this path.
PROJECT_ASSET_PREFIX = "project-assets/"


def encode_project(project: Project) -> tuple[JsonObject, Files]:
    """Return the JSON of `project`, and the content of its assets by URL path."""
    encoded: JsonObject = {}
    assets: Files = {}
    for path, content in project.items():
        if isinstance(content, str):
            encoded[path] = content
        else:
            digest = sha256(content).hexdigest()
            encoded[path] = {"hash": digest, "size": len(content)}
            assets[PROJECT_ASSET_PREFIX + digest] = content
    return encoded, assets
