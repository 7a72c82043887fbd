"""What the commands share."""

import json
import sys
from collections.abc import Mapping

from flagboss.content.load import load_content
from flagboss.content.loading.folder import catalogue_files
from flagboss.content.model.datacards import Datacard
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.paths import data_folder
from flagboss.startup import late, libraries


def players_content() -> Content:
    if catalogue_files(data_folder()) and late.any_outdated(data_folder()):
        late.read_again(data_folder())
    loaded = load_content(data_folder())
    for problem in loaded.problems:
        warn(f"left out {problem}")
    return loaded.content


def warn(message: str) -> None:
    print(f"flagboss: {message}", file=sys.stderr)


def print_plainly(lines: list[str]) -> None:
    """Prints lines without control characters, so that a stranger's file cannot drive the terminal."""
    print("\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines))


def write_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def datacard_called(typed: str, among: Mapping[str, Datacard]) -> Datacard:
    """Find a card by its id, in any case and with spaces for hyphens."""
    wanted = "-".join(typed.lower().split())
    for card in among.values():
        if card.id.lower() == wanted:
            return card
    near = libraries.get_close_matches(wanted, among, n=1)
    advice = f"did you mean {near[0]}?" if near else f"try {', '.join(among)}"
    raise BadInput(f"no card is called '{typed}'; {advice}")
