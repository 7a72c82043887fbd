"""`flagboss` and `flagboss --demo`."""

from argparse import Namespace

from flagboss import system_libraries
from flagboss.paths import data_folder

# Before Qt: imported in this order, the two start about 130 ms sooner.
from flagboss.store import database  # noqa: F401


def run(args: Namespace) -> int:
    if problem := system_libraries.quick_check():
        raise SystemExit(problem)
    try:
        from flagboss.ui import app
    except ImportError as error:
        raise SystemExit(
            system_libraries.advice(window=True) or f"flagboss: Qt did not load: {error}"
        ) from error
    return app.launch(data_folder(), args.demo)
