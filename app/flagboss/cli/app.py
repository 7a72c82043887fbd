"""`flagboss` and `flagboss --demo`."""

from argparse import Namespace
from importlib import import_module

from flagboss import system_libraries
from flagboss.paths import data_folder

# Once Qt is imported it reads the source of every later import, so all that can comes first.
BEFORE_QT = ("store.opening", "store.battles", "store.lock", "rules.epic.game", "sheets.figures")


def run(args: Namespace) -> int:
    if problem := system_libraries.quick_check():
        raise SystemExit(problem)
    for module in BEFORE_QT:
        import_module(f"flagboss.{module}")
    try:
        from flagboss.ui import app
    except ImportError as error:
        raise SystemExit(
            system_libraries.advice(window=True) or f"flagboss: Qt did not load: {error}"
        ) from error
    return app.launch(data_folder(), args.demo)
