"""Tables as data: rows with a range, a short text and effects from a closed vocabulary."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from flagboss.content.model.effect_words import LIMITS, worded
from flagboss.content.model.figures import Dice, Model, Name, Prose, Small, Sourced, check_dice, read_dice
from flagboss.content.model.mistakes import Mistake

FAR = 10**6
MOST_ROWS = 100
MOST_EFFECTS = 12
Span = tuple[int, int]

Verb = Literal[
    "bonus",  # n more on later damage rolls at the location
    "fires",  # n fires start, or as many as `dice` roll; they go out if n is negative
    "fires-out",  # all of them
    "destroy-location",
    "fly-off",  # the location's weapon lands `dice` cm away, and hits what is under it
    "disable",  # the weapon here, or at `location`, cannot be used
    "to-hit",  # n on its weapons' rolls to hit
    "half-dice",  # the location's weapon rolls half its dice; every weapon, if the location has none
    "half-move",
    "slow",  # its move is n cm less
    "no-charge",
    "immobilise",
    "turn-only",  # it can only turn on the spot, and not even that once every such location is destroyed
    "no-turning",  # it can neither move nor turn
    "roll",  # on `table`; "fire" is the machine's own Fire Table
    "roll-at",  # for damage at `location`
    "roll-each",  # for damage at each intact location that uses `table`, which destroys it
    "destroy",
    "explode",  # it is destroyed, and every unit within `dice` cm is hit
    "lose-shields",  # for the rest of the battle
    "rolled-orders",
    "repeat-order",  # next turn
    "roll-to-change-order",  # from next turn on, it keeps its order unless a D6 reaches n
    "half-caf",
    "no-firing",
    "fewer-dice",  # the weapon here, or at `location`, rolls n dice fewer
    "no-rough-ground",
    "power-off",  # no moving, firing or shields, and no repair but this one
    "roll-for-orders",  # each turn it gets no order unless a D6 reaches n
    "must-charge",  # next turn
    "worsen",  # the location's worst result, unless it is repaired in the next end phase
    "strain",  # each end phase, the worst result on a D6 of 1 if it advanced, or of 1 or 2 if it charged
    "give-way",  # each end phase of a turn in which it moved, the worst result if a D6 reaches n
    "collapse",  # once two locations with this table are destroyed: no moving or turning, and half CAF
    "fall",  # it is destroyed, and lands on whatever lies that way
    "run-amok",  # in its next movement phase it runs `dice` cm ahead; a crash damages `location`
    "stagger",  # `dice` cm in a random direction, over whatever is there
    "wounds",  # n more, or as many as `dice` roll
    "bleed",  # `dice` wounds in each orders phase
    "hit-passengers",  # n of the stands aboard must save
    "unload",  # its passengers are put out
    "remind",  # `text`, until the end of the turn n turns on; for good if n is negative
]
REPAIRABLE = LIMITS
TEMPORARY: tuple[Verb, ...] = ("disable", "to-hit", "half-dice", "half-move", "no-charge", "immobilise")
"""The limits that can last only until the next roll on the Fire Table."""
TIMED: tuple[Verb, ...] = ("disable", "no-firing", "half-caf", "half-move", "no-charge", "immobilise")
"""The limits that can last for a number of turns."""
PERILS: tuple[Verb, ...] = ("worsen", "strain", "give-way")
"""The limits that may end in their location's worst result."""
NEEDS_DICE: tuple[Verb, ...] = ("fly-off", "explode", "run-amok", "stagger", "bleed")
WITH_DICE: tuple[Verb, ...] = ("fires", "wounds", *NEEDS_DICE)
WITH_LOCATION: tuple[Verb, ...] = ("disable", "fewer-dice", "roll-at", "run-amok")
WITH_A_SCORE: tuple[Verb, ...] = ("roll-to-change-order", "roll-for-orders", "give-way")
"""Their n is a D6 roll."""
BESIDE = "beside"
"""As an effect's location: the one that the damaged location names as being beside it."""


class Effect(Model):
    do: Verb
    n: Small = 1
    table: str = ""
    text: Name = ""
    repair: int = Field(default=0, ge=0, le=6)
    """The D6 roll that mends it in an end phase; 0 if nothing does."""
    dice: str = ""
    location: Name = ""
    """Tables are shared between machines, so on one without that location the effect does nothing."""
    until_fire_roll: bool = False
    turns: int = Field(default=0, ge=0, le=9)
    """How many turns a limit lasts, counting this one; 0 if time does not end it."""
    plus: Small = 0
    """Added to a `roll-at`."""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.do in ("roll", "roll-each") and not self.table:
            raise ValueError("a roll needs the table to roll on")
        if self.do == "roll-at" and not self.location:
            raise ValueError(f"roll-at needs the location to roll at, or '{BESIDE}'")
        if self.do in ("fly-off", "explode") and not self.dice:
            raise ValueError(f"{self.do} needs the dice for its distance, such as 2D6")
        if self.do in NEEDS_DICE and not self.dice:
            raise ValueError(f"{self.do} needs its dice, such as D6")
        if self.do in WITH_A_SCORE and not 2 <= self.n <= 6:
            raise ValueError(f"{self.do} needs n, the D6 roll, from 2 to 6")
        if self.do in ("wounds", "fewer-dice", "hit-passengers") and self.n < 1:
            raise ValueError(f"{self.do} needs n of 1 or more")
        if self.do == "remind" and not self.text.strip():
            raise ValueError("a reminder needs a text")
        if self.do == "slow" and self.n < 1:
            raise ValueError("slow needs n, the cm lost, of 1 or more")
        if self.repair and self.do not in REPAIRABLE:
            raise ValueError(f"'{self.do}' cannot be repaired")
        return self

    @model_validator(mode="after")
    def _has_only_its_own_figures(self) -> Self:
        if self.until_fire_roll and (self.repair or self.do not in TEMPORARY):
            how = "be repaired and also" if self.repair else ""
            raise ValueError(" ".join(f"'{self.do}' cannot {how} last until the next Fire roll".split()))
        if self.turns and (self.repair or self.until_fire_roll):
            raise ValueError(f"'{self.do}' cannot last for some turns and also end another way")
        if self.turns and self.do not in TIMED:
            raise ValueError(f"'{self.do}' cannot last for a number of turns")
        if self.plus and self.do != "roll-at":
            raise ValueError(f"'{self.do}' takes no plus")
        if self.location and self.do not in WITH_LOCATION:
            raise ValueError(f"'{self.do}' takes no location")
        if self.dice and self.do not in WITH_DICE:
            raise ValueError(f"'{self.do}' takes no dice")
        if self.dice:
            check_dice(self.dice, "dice")
        return self


def read_span(printed: str) -> Span:
    found = re.fullmatch(r"(\d{1,5})(?:\s*[-–—−]\s*(\d{1,5})|(\+))?", printed.strip())
    if not found:
        raise ValueError(f"range '{printed}' should look like 3, 2-5 or 6+")
    return int(found[1]), FAR if found[3] else int(found[2] or found[1])


def range_faults(ranges: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each gap, overlap or unreadable range, with the place of the row that shows it."""
    spans: dict[int, Span] = {}
    for place, printed in enumerate(ranges):
        try:
            spans[place] = low, high = read_span(printed)
        except ValueError as error:
            yield place, str(error)
        else:
            if low > high:
                yield place, f"row {printed} runs backwards"
    for above, below in pairwise(range(len(ranges))):
        if above in spans and below in spans and spans[below][0] != spans[above][1] + 1:
            fault = "leave a gap" if spans[below][0] > spans[above][1] else "overlap"
            yield below, f"rows {ranges[above]} and {ranges[below]} {fault}"


class Row(Model):
    """One result of a table. With no effects, its text is a note that goes in the log."""

    range: str
    title: Name
    effects: tuple[Effect, ...] = Field(default=(), max_length=MOST_EFFECTS)
    text: Prose = Field(default="", validate_default=True)
    key: str = ""
    """Names the row for a procedure that does more than the effects can say."""

    @field_validator("text")
    @classmethod
    def _says_what_it_does(cls, text: str, row: ValidationInfo) -> str:
        """Paper shows only the text, so a row with effects is never left without one."""
        return text or worded([dict(effect) for effect in row.data.get("effects", ())], {})[:2000]

    @cached_property
    def span(self) -> Span:
        return read_span(self.range)


class Table(Sourced):
    id: str
    name: Name
    dice: str = "D6"
    note: Prose = ""
    rows: tuple[Row, ...] = Field(max_length=MOST_ROWS)

    @property
    def roll(self) -> Dice:
        return read_dice(self.dice)

    def row(self, total: int) -> Row:
        """A total off either end of the table reads as that end's row."""
        return next((row for row in self.rows if total <= row.span[1]), self.rows[-1])

    @model_validator(mode="after")
    def _rows_follow_on(self) -> Self:
        check_dice(self.dice, "dice", rolled=True)
        if not self.rows:
            raise Mistake("a table needs at least one row", "rows")
        for place, fault in range_faults([row.range for row in self.rows]):
            raise Mistake(fault, "rows", place)
        return self
