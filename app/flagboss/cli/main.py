"""Runs a command. Its module is imported only then, to keep all of them quick."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from flagboss.cli import console
from flagboss.errors import BadInput
from flagboss.files.journal import tidy_up
from flagboss.paths import data_folder
from flagboss.startup import late, tuning


def main(argv: Sequence[str] | None = None) -> int:
    console.prepare_streams()
    words = sys.argv[1:] if argv is None else argv
    args = late.read_arguments(words) if words else Namespace(module="app", demo=False)
    if argv is None and args.module in ("printing.command", "app"):
        tuning.begin_start()
    try:
        # The app does this itself, where it can show a failure. The self-test has a folder of its own.
        if args.module not in ("app", "selftest"):
            tidy_up(data_folder())
        status: int = import_module(f"flagboss.cli.{args.module}").run(args)
        sys.stdout.flush()
    except BadInput as error:
        print(f"flagboss: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        if not console.is_closed_pipe(error):
            raise
        console.drop_output()
        return 0
    return status
