"""What a scenario says. A part that it leaves out is played as the game itself has it."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from flagboss import limits
from flagboss.content.model.figures import Dice, Source, Sourced, read_dice

MOST_OBJECTIVES = 20
MOST_TURNS = 30
MOST_RULES = 8
LONGEST_TEXT = 600

Layout = Literal["long-edges", "short-edges", "corners"]
Giver = Literal["first", "second", "both", "orks"]
Moment = Literal["set-up", "turn-start", "shooting", "turn-end"]
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH)]
Words = Annotated[str, Field(max_length=LONGEST_TEXT)]
Distance = Annotated[int, Field(ge=0, le=1000, strict=True)]
Face = Annotated[int, Field(ge=1, le=6, strict=True)]
Turn = Annotated[int, Field(ge=1, le=MOST_TURNS, strict=True)]
Units = Annotated[int, Field(ge=0, le=20, strict=True)]


def _few_objectives(printed: str) -> str:
    dice = read_dice(printed)
    if printed.upper().replace(" ", "").replace("-", "−").removeprefix("1D") not in (
        str(dice),
        str(dice).removeprefix("D"),
    ):
        raise ValueError(f"'{printed}' is not a number, or dice such as D3+2")
    if dice.lowest < 1 or dice.highest > MOST_OBJECTIVES:
        raise ValueError(f"'{printed}' must always come to between 1 and {MOST_OBJECTIVES}")
    return str(dice)


class Part(Sourced):
    source: Source = "player"


class Deployment(Part):
    layout: Layout = "long-edges"
    unit: Literal["inches", "cm"] = "inches"
    width: Annotated[Distance, Field(ge=12)] = 72
    depth: Annotated[Distance, Field(ge=12)] = 48
    gap: Distance = 9
    """From the centre line to each deployment area."""

    @property
    def reach(self) -> float:
        """The distance from the centre line to the furthest point of the table."""
        if self.layout == "corners":
            return float(self.width * self.depth / (self.width**2 + self.depth**2) ** 0.5)
        return (self.depth if self.layout == "long-edges" else self.width) / 2

    @model_validator(mode="after")
    def _leaves_room(self) -> Self:
        if not self.depth <= self.width <= 4 * self.depth:
            raise ValueError("the table’s width must be from one to four times its depth")
        if self.gap >= self.reach:
            raise ValueError(f"a gap of {self.gap} leaves no room to deploy")
        return self


class Objectives(Part):
    number: Annotated[str, Field(coerce_numbers_to_str=True), AfterValidator(_few_objectives)] = "D3+2"
    from_edge: Distance = 12
    apart: Distance = 12

    @property
    def dice(self) -> Dice:
        return read_dice(self.number)


class Reserves(Part):
    """Each side starts with so many HQ and Troops units, and rolls for each of the rest."""

    hq: Units = 1
    troops: Units = 2
    from_turn: Turn = 2
    arrive_on: Face = 3
    by_turn: Turn = 4
    """From this turn they arrive without a roll."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.by_turn < self.from_turn:
            raise ValueError(f"they cannot all be in by turn {self.by_turn}, before turn {self.from_turn}")
        return self


class FirstTurn(Part):
    """Whoever deploys first takes the first turn."""

    seize_on: Annotated[int, Field(ge=0, le=6, strict=True)] = 0
    """0 if the other side cannot seize it."""
    orks_first: Literal["never", "optional", "always"] = "never"


class Length(Part):
    turns: Turn = 5
    goes_on: Annotated[tuple[Face, ...], Field(max_length=MOST_TURNS)] = ()
    """The roll needed for each further turn."""

    @property
    def longest(self) -> int:
        return self.turns + len(self.goes_on)


class Victory(Part):
    by: Literal["objectives", "points"] = "points"


class Order(Part):
    """Given once a game, at the start of a turn, for that turn."""

    name: Title
    text: Words = ""
    given_by: Giver = "both"
    """"first" and "second" are by who deployed."""
    never_orks: bool = False
    endless: Annotated[str, Field(max_length=limits.NAME_LENGTH)] = ""
    """The name of an optional rule that lets it be carried on into later turns."""
    endless_text: Words = ""

    @model_validator(mode="after")
    def _somebody_gives_it(self) -> Self:
        if self.given_by == "orks" and self.never_orks:
            raise ValueError("it is given by Orks, and never by Orks")
        return self


class Reminder(Part):
    name: Title
    text: Words = ""
    when: Moment = "turn-start"


class Scenario(Part):
    name: Title
    about: Words = ""
    deployment: Deployment = Field(default_factory=Deployment)
    objectives: Objectives | None = None
    reserves: Reserves | None = None
    first_turn: FirstTurn = Field(default_factory=FirstTurn)
    length: Length | None = None
    victory: Victory = Field(default_factory=Victory)
    orders: Annotated[tuple[Order, ...], Field(max_length=MOST_RULES)] = ()
    reminders: Annotated[tuple[Reminder, ...], Field(max_length=MOST_RULES)] = ()

    @property
    def by_objectives(self) -> bool:
        return self.victory.by == "objectives"

    def copy_for_battle(self) -> str:
        """The scenario as JSON with every default spelt out, so that no later release can change it."""
        return self.model_dump_json()

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if self.by_objectives and not self.objectives:
            raise ValueError("victory: it is won by objectives, and has none")
        if self.objectives and 2 * self.objectives.from_edge >= self.deployment.depth:
            raise ValueError(f"objectives: nowhere is more than {self.objectives.from_edge} from every edge")
        return self
