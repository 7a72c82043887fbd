"""What an army card leaves to its player: a transport, a kind of Knight, a paid extra."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from flagboss import limits
from flagboss.content.model.figures import Model, Name, Points
from flagboss.content.model.mistakes import Mistake

ModelCounts = dict[str, Annotated[int, Field(ge=1, le=limits.MODELS)]]
"""Data sheet id to how many, leaders first."""
MOST_TAKEN = 50
Times = Annotated[int, Field(ge=0, le=MOST_TAKEN)]


class CardOption(Model):
    """Its points, VP and break point are added to the card's each time that it is taken."""

    id: str
    """No other option of the same card has it."""
    name: Name
    models: ModelCounts = {}
    points: Points = 0
    vp: Points = 0
    break_point: Points = 0
    least: Times = 0
    most: Times = MOST_TAKEN


class CardChoice(Model):
    """From `least` to `most` of its options are taken, and the same one may be taken again."""

    name: Name
    options: tuple[CardOption, ...] = Field(min_length=1)
    least: Times = 1
    most: Times = 1
    formation: Name = ""
    """The name of the formation that the models join or make up. Empty: each option is its own."""

    @property
    def usual(self) -> list[CardOption]:
        """The fewest that it can be taken with: what must be there, then the first that have room."""
        taken = [option for option in self.options for _ in range(option.least)]
        room = [option for option in self.options for _ in range(option.most - option.least)]
        return taken + room[: max(self.least - len(taken), 0)]

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.least > self.most:
            raise Mistake("cannot be more than most", "least")
        return self
