"""Serve labs from a clone: python serve.py [LABS] [--port N] [--host H] [--no-browser] [--verbose]

The first start creates a virtual environment in .venv, so this uses the standard library only.
"""

import hashlib
import logging
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MIN_PYTHON_VERSION = (3, 15)
LOCK_FILE = "requirements-lock.txt"

logger = logging.getLogger("framelab.setup")


def launch_module(module: str, *arguments: str, extra: str = "") -> NoReturn:
    """Exec `python -m module`, in an environment that has Framelab and its `extra` installed."""
    if sys.version_info < MIN_PYTHON_VERSION:
        required = ".".join(map(str, MIN_PYTHON_VERSION))
        actual = sys.version.split()[0]
        sys.exit(f"Framelab needs Python {required} or later, and this is {actual}.")
    command = [str(PYTHON), "-m", module, *arguments]
    try:
        prepare_environment(extra)
        logger.debug("Running %s", command)
        if os.name == "nt":  # There, exec returns control to the terminal immediately.
            sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)
    os.execv(PYTHON, command)


def prepare_environment(extra: str) -> None:
    stamp = ENVIRONMENT / f"framelab-{extra or 'base'}.stamp"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == compute_fingerprint():
        logger.debug("%s is up to date", ENVIRONMENT)
        return
    create_environment()
    install_project(f".[{extra}]" if extra else ".")
    stamp.write_text(compute_fingerprint())


def compute_fingerprint() -> str:
    """Changes with the requirements or their lock, the clone's path, and the Python executable."""
    requirements = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", LOCK_FILE))
    return hashlib.sha256(requirements + bytes(ROOT) + bytes(PYTHON.resolve())).hexdigest()


def create_environment() -> None:
    print(f"Preparing an environment in {ENVIRONMENT}. Later starts skip this.", flush=True)
    try:
        if not has_supported_python():
            venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt")
        subprocess.run([PYTHON, "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Could not create {ENVIRONMENT}: {error}\n"
            "The folder must be writable. Debian and Ubuntu also need the package python3-venv."
        )


def has_supported_python() -> bool:
    check = f"import sys; sys.exit(sys.version_info < {MIN_PYTHON_VERSION})"
    return PYTHON.exists() and subprocess.run([PYTHON, "-c", check]).returncode == 0


def install_project(target: str) -> None:
    print("Installing the libraries that Framelab uses...", flush=True)
    # As a constraints file, one lock serves every extra: pip installs only what `target` requires.
    constraints = [f"--constraint={LOCK_FILE}", f"--build-constraint={LOCK_FILE}"]
    command = [str(PYTHON), "-m", "pip", "install", *constraints, "--editable", target]
    # A variable also reaches the build environment's pip, which would retry for over a minute.
    os.environ.setdefault("PIP_RETRIES", "1")
    logger.debug("Running %s", command)
    log_lines = []
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ) as pip:
        for line in pip.stdout or ():
            log_lines.append(line)
            logger.debug("pip: %s", line.rstrip())
            if line.startswith(("Collecting", "Installing collected")):
                print(" ", line.partition(" (")[0].partition(":")[0].strip(), flush=True)
    if pip.returncode:
        sys.exit(
            "".join(log_lines[-20:]) + "\nCould not download the libraries that Framelab uses. "
            "The first start needs the internet:\n"
            "check the connection (and HTTPS_PROXY, behind a proxy), then run this again."
        )


if __name__ == "__main__":
    if "--verbose" in sys.argv:
        logging.basicConfig(format="%(asctime)s %(name)s: %(message)s", level=logging.DEBUG)
    launch_module("framelab", "serve", *sys.argv[1:])
