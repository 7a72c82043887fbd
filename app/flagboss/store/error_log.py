"""The log of unexpected errors, in the data folder."""

import logging
from contextlib import closing
from logging.handlers import RotatingFileHandler
from pathlib import Path

from flagboss.store.database import Store
from flagboss.store.folder import ERROR_LOG, OLD_ERROR_LOG

LOG_BYTES = 1024 * 1024
"""An error in painting comes back with every frame, and must not fill the disk."""


def log_error(store: Store, error: BaseException) -> Path:
    """Adds the time and the traceback to the log, and returns its path. Raises `OSError`."""
    path, log = store.folder / ERROR_LOG, logging.Logger("flagboss")
    handler = RotatingFileHandler(path, "a", LOG_BYTES, 1, encoding="utf-8", errors="backslashreplace")
    handler.namer = lambda _: str(store.folder / OLD_ERROR_LOG)
    with closing(handler):
        log.addHandler(handler)
        log.error("\n%s", store.now(), exc_info=error)
    return path
