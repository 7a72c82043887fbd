"""`flagboss` and `flagboss --demo`."""

from argparse import Namespace

from flagboss import system_libraries
from flagboss.paths import data_folder
from flagboss.startup import late, tuning


def run(args: Namespace) -> int:
    if problem := system_libraries.quick_check():
        raise SystemExit(problem)
    try:
        tuning.import_qt()
        launch = late.launch
    except ImportError as error:
        raise SystemExit(
            system_libraries.advice(window=True) or f"flagboss: Qt did not load: {error}"
        ) from error
    return launch(data_folder(), args.demo)
