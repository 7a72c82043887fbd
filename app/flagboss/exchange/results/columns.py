"""Which column is which, under the headings that people give them."""

import re
from collections import Counter
from collections.abc import Iterator

from flagboss.errors import BadInput
from flagboss.exchange.results.cells import Cells

HEADINGS = {
    "Date": "date|date played|played on|battle date|game date|when|datum|fecha",
    "Battle": "battle|battle name|name|title|scenario|mission",
    "Place": "place|location|venue|where",
    "Notes": "notes|note|comments|comment|remarks",
    "Winner": "winner|won by|victor|result|outcome",
    "Score": "final score|scores",
}
OF_A_SIDE = {
    "VP": r"(player |p |side |army )?(vp|vps|victory points|score)",
    "Army": r"(player |p |side )?(army|armies|force|faction|army name)",
    "Player": r"(player|players|p|side|team|general)( name)?",
}
SIDE_WORDS = {"1": 1, "one": 1, "a": 1, "first": 1, "2": 2, "two": 2, "b": 2, "second": 2, "opponent": 2}
WANTED = "Date, Player 1, VP 1, Player 2 and VP 2"

Columns = dict[str, int]
"""A heading as we spell it, and its place in a row."""


def likeness(row: Cells) -> int:
    return len({name for name, _ in _named(row)})


def columns_of(row: Cells, place: str) -> Columns:
    columns: Columns = {}
    for name, at in _named(row):
        if name in columns and name not in ("Battle", "Notes", "Place", "Winner"):
            raise BadInput(
                f"{place}: both '{row[columns[name]]}' and '{row[at]}' look like the {name} column"
            )
        columns.setdefault(name, at)
    # A lone "Score" holds both, as in 52–38.
    if "VP 1" in columns and "VP 2" not in columns and row[columns["VP 1"]].casefold() == "score":
        columns["Score"] = columns.pop("VP 1")
    return columns


def missing(columns: Columns) -> list[str]:
    scored = "Score" in columns or ("Winner" in columns and not {"VP 1", "VP 2"} & columns.keys())
    needed = ["Date", *(f"Player {side}" for side in (1, 2) if f"Army {side}" not in columns)]
    return [name for name in needed + ["VP 1", "VP 2"] * (not scored) if name not in columns]


def _named(row: Cells) -> Iterator[tuple[str, int]]:
    """Of two headings that name no side, such as Player and Player, the first is side 1's."""
    unnumbered = Counter[str]()
    for at, cell in enumerate(row):
        if not cell or len(cell) > 60:
            continue
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z]$|VP)|['’]s\b|\((?!\d\))[^)]*\)", " ", cell)
        words = re.findall(r"[^\W\d_]+|\d+", spaced.casefold())
        if name := next((name for name, ways in HEADINGS.items() if " ".join(words) in ways.split("|")), ""):
            yield name, at
            continue
        sides = [SIDE_WORDS[word] for word in words if word in SIDE_WORDS]
        rest = " ".join(word for word in words if word not in SIDE_WORDS) or "player" * (
            words == ["opponent"]
        )
        if kind := next((kind for kind, ways in OF_A_SIDE.items() if re.fullmatch(ways, rest)), ""):
            unnumbered[kind] += not sides
            yield f"{kind} {sides[0] if sides else min(unnumbered[kind], 2)}", at
