"""Watches a directory by its path, so that replacing the directory does not end the watch."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from pathlib import Path

from watchfiles import awatch

POLL_INTERVAL_MS = 100

logger = logging.getLogger(__name__)


async def watch_directory(
    directory: Path, stop: asyncio.Event, report_error: Callable[[str], None]
) -> AsyncIterator[None]:
    """Yields at the start, and whenever the contents of `directory` may have changed.

    The operating system watches an inode, not a path, so the watch is restarted whenever the
    path resolves to another one. `report_error` is called if it cannot be watched at all.
    """
    force_polling: bool | None = None
    while not stop.is_set():
        identity = _get_identity(directory)
        if identity is None:
            yield
            while _get_identity(directory) is None and not stop.is_set():
                await asyncio.sleep(POLL_INTERVAL_MS / 1000)
            continue
        batches = awatch(
            directory,
            stop_event=stop,
            rust_timeout=POLL_INTERVAL_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
            force_polling=force_polling,
        )
        # The first batch arrives once the watch is active, so no earlier change is missed.
        is_first_batch = True
        try:
            async with aclosing(batches):
                async for changes in batches:
                    if changes or is_first_batch:
                        logger.debug("Changed paths: %s", sorted(path for _, path in changes))
                        yield
                    is_first_batch = False
                    if _get_identity(directory) != identity:
                        break
        except FileNotFoundError:
            # An entry was deleted while the watch was being set up.
            yield
            await asyncio.sleep(POLL_INTERVAL_MS / 1000)
        except (OSError, RuntimeError) as error:
            if force_polling:
                report_error(f"Cannot watch {directory}, so start again after each change: {error}")
                yield
                return
            logger.debug("Falling back to polling %s: %s", directory, error)
            force_polling = True


def _get_identity(directory: Path) -> tuple[int, int, int] | None:
    try:
        status = directory.stat()
    except OSError:
        return None
    # A new directory often reuses the inode number of a deleted one, but not its ctime.
    return status.st_dev, status.st_ino, status.st_ctime_ns
