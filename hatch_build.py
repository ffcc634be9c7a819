"""Puts the web bundle and the course in the wheel, which then needs neither Node nor a network."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).parent / "py_src"))

from framelab import toolchain


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return [] if toolchain.find_system_npm() else [toolchain.NODE_PACKAGE]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install finds both in the checkout, and bundles when it first needs to.
        if version != "editable":
            toolchain.refresh_bundle()
            build_data["artifacts"].append("/py_src/framelab/web/")
            build_data["force_include"]["examples"] = "framelab/course"
            # `license-files` cannot name a file that does not exist until this hook has run.
            licenses = f"{self.metadata.name}-{self.metadata.version}.dist-info/licenses"
            notices = toolchain.BUNDLE_DIRECTORY / toolchain.NOTICES_FILE
            build_data["force_include"][str(notices)] = f"{licenses}/{notices.name}"
