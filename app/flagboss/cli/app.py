"""`flagboss` and `flagboss --demo`."""

from argparse import Namespace
from typing import NoReturn

from flagboss import system_libraries
from flagboss.cli.alert import alert
from flagboss.errors import BadInput
from flagboss.paths import data_folder
from flagboss.startup import late, tuning


def run(args: Namespace) -> int:
    if problem := system_libraries.quick_check():
        _give_up(problem)
    try:
        tuning.import_qt()
        launch, folder = late.launch, data_folder()
    except ImportError as error:
        _give_up(
            system_libraries.advice(window=True)
            or f"Flagboss cannot load a part of itself: {error}\nUnpack or install the whole of it again."
        )
    except BadInput as error:
        alert(str(error))
        raise
    return launch(folder, args.demo)


def _give_up(problem: str) -> NoReturn:
    alert(problem)
    raise SystemExit(problem)
