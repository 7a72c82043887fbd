"""Which column is which, under the headings that people give them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from flagboss.exchange.results.cells import Cells

NAMES = (
    *("Date", "Player 1", "Army 1", "VP 1", "Player 2", "Army 2", "VP 2"),
    *("Winner", "Score", "Battle", "Place", "Notes"),
)
"""The columns that a player can point out."""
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
    "Player": r"(player|players|p|general)( name)?",
    "Team": r"(side|team)( name)?",
}
SIDE_WORDS = {"1": 1, "one": 1, "a": 1, "first": 1, "2": 2, "two": 2, "b": 2, "second": 2, "opponent": 2}
LONGEST_HEADING = 100

# A looser heading, such as a form's question, counts only for a column that no plain heading names.
FILLER = re.compile(
    r"\b(what|which|who|how|many|was|were|is|did|do|you|the|this|it|of|on|in|any|other"
    r"|play|played|fought|use|used|bring|get|game|battle|match)\b"
)
LOOSE_HEADINGS = HEADINGS | {"Date": "date|day|when", "Winner": "winner|won|win|result|outcome"}
LOOSE_OF_A_SIDE = {
    "VP": r"(player |p |side |team )?(vp|vps|victory points|score)( player| side| team)?( score| scored)?",
    "Points": r"(player |p |side |team )?(points|pts)( player| side| team)?( score| scored)?",
    "Army": r"(player |p |side |team )?(army|force|faction|race)( player| side| team)?",
    "Player": r"(name )?(player|team)?( name)?|name",
}
LOOSE_SIDE_WORDS = SIDE_WORDS | {"your": 1, "my": 1, "home": 1, "attacker": 1, "away": 2, "defender": 2}
WINNER_FIRST = {"winner": 1, "winning": 1, "loser": 2, "losing": 2}
SMALLEST_ARMY = 500
WHOLE_POINTS = re.compile(r"(\d{1,3}[,. ]\d{3}|\d{1,9})(?:[.,]0+)? ?[a-zA-Z]*")

Columns = dict[str, int]
"""A heading as we spell it, and its place in a row."""
Candidates = dict[str, list[int]]
"""The places of all the headings that could be each column."""


def likeness(row: Cells) -> int:
    """How many different columns a row names plainly, which tells a header from a battle."""
    return len(_plainly_named(row))


def recognise(headings: Cells, rows: Sequence[Cells]) -> Candidates:
    """Finds the columns by their headings. The first `rows` tell a score from the size of an army."""
    found = _plainly_named(headings)
    for side in (1, 2):
        if f"Player {side}" not in found and f"Team {side}" in found:
            found[f"Player {side}"] = found.pop(f"Team {side}")
    for name in found.keys() & {"Battle", "Notes", "Place", "Winner"}:
        del found[name][1:]
    # A lone "Score" holds both, as in 52–38.
    if "VP 1" in found and "VP 2" not in found and headings[found["VP 1"][0]].casefold() == "score":
        found["Score"] = found.pop("VP 1")

    taken = {at for places in found.values() for at in places}
    loose = _gather(_loose_names(headings, LOOSE_SIDE_WORDS, taken))
    if "Winner" in found and not found.keys() & {"Player 1", "Player 2"}:
        by_outcome = _gather(_loose_names(headings, WINNER_FIRST, taken))
        if "Player 2" in by_outcome:
            loose |= by_outcome | {"Player 1": found["Winner"]}
    for side in (1, 2):
        points = loose.pop(f"Points {side}", [])
        if scores := [at for at in points if not _holds_army_sizes(rows, at)]:
            loose.setdefault(f"VP {side}", scores)
    if not {"VP 1", "VP 2"} <= (loose | found).keys():
        loose = {name: places for name, places in loose.items() if not name.startswith("VP")}
    return loose | found


def missing(columns: Mapping[str, object]) -> list[str]:
    """The columns that a battle cannot do without. The date is not one: the player can give it."""
    scored = "Score" in columns or ("Winner" in columns and not {"VP 1", "VP 2"} & columns.keys())
    needed = [f"Player {side}" for side in (1, 2) if f"Army {side}" not in columns]
    if not scored:
        needed += ["VP 1", "VP 2"]
    return [name for name in needed if name not in columns]


def option_name(name: str) -> str:
    """A column's name as `--column` spells it."""
    return re.sub(r"[\s_-]", "", name.casefold())


def _plainly_named(row: Cells) -> Candidates:
    return _gather(_plain_names(row))


def _gather(named: Iterator[tuple[str, int]]) -> Candidates:
    found: Candidates = {}
    for name, at in named:
        found.setdefault(name, []).append(at)
    return found


def _plain_names(row: Cells) -> Iterator[tuple[str, int]]:
    """Of two headings that name no side, such as Player and Player, the first is side 1's."""
    unnumbered = Counter[str]()
    for at, words in enumerate(map(_words, row)):
        if not words:
            continue
        if name := _matching(HEADINGS, words):
            yield name, at
            continue
        sides = [SIDE_WORDS[word] for word in words if word in SIDE_WORDS]
        rest = ["player"] if words == ["opponent"] else [word for word in words if word not in SIDE_WORDS]
        if kind := _matching(OF_A_SIDE, rest):
            if not sides:
                unnumbered[kind] += 1
            yield f"{kind} {sides[0] if sides else min(unnumbered[kind], 2)}", at


def _loose_names(row: Cells, side_words: Mapping[str, int], taken: set[int]) -> Iterator[tuple[str, int]]:
    for at, cell in enumerate(row):
        words = FILLER.sub("", " ".join(_words(cell))).split()
        # A bare number or letter is as likely a cell of a sheet with no headings.
        if at in taken or len("".join(words)) < 2:
            continue
        # The last, as in "Your opponent's army".
        sides = [side_words[word] for word in words if word in side_words][-1:]
        rest = [word for word in words if word not in side_words]
        if sides and (kind := _matching(LOOSE_OF_A_SIDE, rest)):
            yield f"{kind} {sides[0]}", at
        elif name := _matching(LOOSE_HEADINGS, words):
            yield name, at


def _words(heading: str) -> list[str]:
    """A heading's words in lower case, with camelCase split and without a remark in brackets."""
    if not heading or len(heading) > LONGEST_HEADING:
        return []
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z]$|VP)|['’]s\b|\((?!\d\))[^)]*\)", " ", heading)
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def _matching(patterns: Mapping[str, str], words: Sequence[str]) -> str:
    said = " ".join(words)
    return next((name for name, pattern in patterns.items() if re.fullmatch(pattern, said)), "")


def _holds_army_sizes(rows: Sequence[Cells], at: int) -> bool:
    figures = (WHOLE_POINTS.fullmatch(row[at]) for row in rows if at < len(row))
    sizes = [int(re.sub(r"\D", "", each[1])) for each in figures if each]
    return max(sizes, default=0) >= SMALLEST_ARMY
