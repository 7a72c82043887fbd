"""Reads the Winner column, and asks about the words in it that name nobody."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from flagboss.errors import BadInput
from flagboss.exchange.results.lines import Line
from flagboss.exchange.results.tables import Table
from flagboss.rules.campaign.records import SIDES, Side
from flagboss.rules.core.words import same_name

DRAW = ("draw", "drawn", "a draw", "tie", "tied", "d", "none", "nobody")
MEANINGS = {"1": SIDES[0], "2": SIDES[1], "draw": None}
"""What a word can stand for, and the winner that it gives."""
WON = re.compile(r"^(won by|win for|victory (for|to)|winner:?) | (wins?|won|victory)[.!]?$")

Battle = tuple[Line, tuple[Side, Side]]


@dataclass(frozen=True)
class Word:
    """A word under Winner that is no player's name, and the first battle that has it."""

    text: str
    sides: tuple[Side, Side]
    meaning: str
    """Empty until the player says."""

    @property
    def explained(self) -> str:
        winner = f"Player {self.meaning}" if self.meaning in MEANINGS else self.meaning
        return f"'{self.text[:60]}' as " + ("a draw" if self.meaning == "draw" else f"a win for {winner}")


class UnknownWinner(BadInput):
    def __init__(self, line: Line, table: Table, words: Mapping[str, Word]) -> None:
        self.table, self.words = table, words
        said = " ".join(line.text("Winner").split())[:60]
        super().__init__(
            f"{line.place}: the winner is '{said}'; write a player, an army, 1, 2 or Draw, "
            f"or say which it means, as in --winner '{said}=1'"
        )


def meaning_of(line: Line, sides: tuple[Side, Side], table: Table) -> str:
    """What a line's Winner cell means.

    One of `MEANINGS`, or empty. A name outranks the player's answer, which outranks the usual words.
    """
    said = same_name(line.text("Winner"))
    if named := _named(said, line, sides):
        return named
    said = same_name(table.winners.get(said, said))
    for words in (said, WON.sub("", said)):
        if (side := line.side(words, sides)) is not None:
            return str(side + 1)
        for number in "12":
            at = table.columns.get(f"Player {number}")
            if at is not None and words == same_name(table.headings[at]):
                return number
    return "draw" if said in DRAW else ""


def words_in(battles: Iterable[Battle], table: Table) -> dict[str, Word]:
    """The words under Winner, even those understood: beside a 0, a 1 may mean the second player."""
    words: dict[str, Word] = {}
    for line, sides in battles:
        said = same_name(line.text("Winner"))
        if said and not _named(said, line, sides):
            meaning = meaning_of(line, sides, table)
            if said not in words or (words[said].meaning and not meaning):
                words[said] = Word(line.text("Winner"), sides, meaning and table.winners.get(said, meaning))
    return words


def _named(said: str, line: Line, sides: tuple[Side, Side]) -> str:
    side = line.named_side(said, sides)
    if side is None:
        side = line.named_side(WON.sub("", said), sides)
    return "" if side is None else str(side + 1)
