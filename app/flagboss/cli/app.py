"""`flagboss` and `flagboss --demo`."""

import builtins
from argparse import Namespace
from importlib import import_module

from flagboss import system_libraries
from flagboss.paths import data_folder


def run(args: Namespace) -> int:
    if problem := system_libraries.quick_check():
        raise SystemExit(problem)
    try:
        _import_qt()
        from flagboss.ui import app
    except ImportError as error:
        raise SystemExit(
            system_libraries.advice(window=True) or f"flagboss: Qt did not load: {error}"
        ) from error
    return app.launch(data_folder(), args.demo)


def _import_qt() -> None:
    """Qt hooks every later import and reads its source, for opt-in features that we do not use."""
    plain = builtins.__import__
    import_module("PySide6.QtWidgets")
    builtins.__import__ = plain
