"""Measures every speed budget, and prints each figure beside it. Exits 1 if one is missed. Linux only.

A part is a module whose `figures(bench)` yields `Figure`s. To add one, list it in `PARTS`.
"""

import sys
import time
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat

from tests.benchmarks.bench import Bench
from tests.benchmarks.figures import Figure, table

PARTS = {
    "start": "start",
    "idle": "idle",
    "taps": "tap_budgets",
    "large": "large_battles",
    "phones": "phones",
    "print": "print_speed",
    "odds": "odds",
    "catalogues": "catalogues",
}
"""Each part's name, and its module."""


def arguments():
    parser = ArgumentParser(prog="run.py bench", description=__doc__.splitlines()[0])
    parser.add_argument("parts", metavar="PART", nargs="*", help=f"{', '.join(PARTS)}; default: all")
    parser.add_argument("--catalogues", metavar="FOLDER", type=Path, help="NetEpic's .cat and .gst files")
    args = parser.parse_args()
    for name in set(args.parts) - PARTS.keys():
        parser.error(f"there is no part called {name}; choose from {', '.join(PARTS)}")
    if args.catalogues and not args.catalogues.is_dir():
        parser.error(f"{args.catalogues} is not a folder")
    if "catalogues" in args.parts and not args.catalogues:
        parser.error("that part needs --catalogues FOLDER")
    return args


def pace():
    """The milliseconds for a fixed loop. They show when other work on a shared host is slowing the cores."""
    return 1000 * median(repeat(lambda: {n % 5000: str(n) for n in range(200_000)}, number=1, repeat=9))


def main():
    args, figures, paces = arguments(), [], [pace()]
    with TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), args.catalogues and args.catalogues.resolve())
        for name in args.parts or PARTS:
            print(f"{name}...", end=" ", file=sys.stderr, flush=True)
            start = time.monotonic()
            figures += import_module(f"tests.benchmarks.{PARTS[name]}").figures(bench)
            print(f"{time.monotonic() - start:.0f} s", file=sys.stderr)
            paces.append(pace())
    between = f"before and after each part: {', '.join(f'{each:.0f}' for each in paces)}"
    figures.append(Figure("The machine's pace: a fixed loop", median(paces), None, "ms", between))
    missed = sum(figure.missed for figure in figures)
    print(f"\n{table(figures)}\n\nMissed: {missed or 'none'}")
    if not args.parts and not args.catalogues:
        print("Not measured: the catalogues, which need --catalogues FOLDER")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
