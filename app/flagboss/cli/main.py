"""Parses the command line. Each command's module is imported only when it runs, to keep all of them quick."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from flagboss.errors import BadInput


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    args = _parser().parse_args(argv)
    if argv is None and args.module == "print_cards":
        # The process is about to end, and hunting for cycles would take a fifth of its time.
        gc.disable()
        atexit.register(gc.freeze)
    try:
        status: int = import_module(f"flagboss.cli.{args.module}").run(args)
        sys.stdout.flush()
    except BadInput as error:
        print(f"flagboss: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="flagboss", description="A companion for Epic Space Marine. With no command, opens the app."
    )
    parser.add_argument("--demo", action="store_true", help="open the demo battle")
    parser.set_defaults(module="app")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, module: str, does: str, json: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=does, description=does)
        sub.set_defaults(module=module)
        if json:
            sub.add_argument("--json", action="store_true", help="write JSON")
        return sub

    printing = command("print", "print_cards", "print a blank datacard, or an army's pack", json=False)
    printing.add_argument("what", metavar="WHAT", help="a card such as great-gargant, or an army file")
    printing.add_argument("-o", "--output", metavar="FILE", type=Path, required=True, help="the PDF to write")
    printing.add_argument("--paper", type=str.lower, choices=("a4", "letter"), help="default: by locale")

    command("units", "units", "list the Ork and Squat data sheets")

    check = command("check", "check", "read an army and judge it")
    check.add_argument("file", metavar="FILE", type=Path, help="army text, or a .ros, .rosz or .json roster")

    roll = command("roll", "roll", "roll on a table, or look up the dice given")
    roll.add_argument("table", metavar="TABLE", nargs="?", help="a table's id, such as mad-boyz")
    roll.add_argument("--dice", metavar="3,4", help="the dice that you rolled")
    roll.add_argument("--plus", metavar="N", type=int, default=0, help="added to the roll")
    roll.add_argument("--list", action="store_true", help="list the tables")

    backup = command("backup", "backup", "write everything that you own to one file", json=False)
    backup.add_argument("file", metavar="FILE", type=Path, help="the backup to write, such as flagboss.zip")

    restore = command("restore", "restore", "put a backup back, keeping what it replaces", json=False)
    restore.add_argument("file", metavar="FILE", type=Path, help="a backup")

    selftest = command("selftest", "selftest", "play whole battles in a scratch folder and check them")
    selftest.add_argument("--battles", metavar="N", type=int, default=3)
    selftest.add_argument("--seed", metavar="N", type=int, default=1)
    return parser
