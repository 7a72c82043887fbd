"""What the commands share."""

import json
import sys

from flagboss.content.library import Content
from flagboss.content.load import load_content
from flagboss.paths import data_folder


def players_content() -> Content:
    loaded = load_content(data_folder())
    for problem in loaded.problems:
        warn(f"left out {problem}")
    return loaded.content


def warn(message: str) -> None:
    print(f"flagboss: {message}", file=sys.stderr)


def print_plainly(lines: list[str]) -> None:
    """A name from a stranger's file must not be able to drive the terminal."""
    print("\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines))


def write_json(value: object) -> None:
    print(json.dumps(value, indent=2))
