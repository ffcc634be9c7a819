"""Installs a lab's wheels, which the builder has already resolved."""

import importlib
import site
import sys
from pathlib import Path
from zipfile import ZipFile


async def install(wheel_directory: str) -> None:
    wheels = sorted(Path(wheel_directory).iterdir())
    installer = next(wheel for wheel in wheels if wheel.name.startswith("micropip-"))
    with ZipFile(installer) as archive:
        archive.extractall(site.getsitepackages()[0])
    importlib.invalidate_caches()
    micropip = importlib.import_module("micropip")
    await micropip.install([f"emfs:{wheel}" for wheel in wheels if wheel != installer], deps=False)
    for wheel in wheels:
        wheel.unlink()
    # Programs have no use for it, and each run would check its modules for changes.
    for name in [name for name in sys.modules if name.partition(".")[0] == "micropip"]:
        del sys.modules[name]
