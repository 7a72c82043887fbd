"""Cards for a small game: each has one track to cross off, a few figures and some special rules."""

from typing import Annotated, Self, TypeVar

from pydantic import Field, model_validator

from flagboss.content.model.figures import Model, Sourced

MODELS = "Models"
"""The figure that multiplies a card's track."""
MOST = 20
Figures = dict[str, Annotated[int, Field(ge=1, le=MOST)]]
"""By the name that the player sees."""


class Rule(Sourced):
    id: str
    name: str
    text: str


class Card(Sourced):
    id: str
    name: str
    force: str = ""
    picture: str
    track: str
    """The figure that is crossed off, such as Wounds."""
    figures: Figures
    traits: tuple[str, ...] = ()
    """Names from the base game, shown and never applied."""
    rules: tuple[str, ...] = ()
    switches: dict[str, bool] = {}
    """What can be on or off in a battle, and how each starts."""
    once: tuple[str, ...] = ()
    """Switches for what happens once in a battle."""


class Deck(Model):
    cards: dict[str, Card]
    rules: dict[str, Rule]
    options: dict[str, Rule] = {}
    """Rules that a battle may leave out."""

    def rules_of(self, card: Card) -> list[Rule]:
        return [self.rules[each] for each in card.rules]

    @model_validator(mode="after")
    def _cards_are_whole(self) -> Self:
        for card in self.cards.values():
            if card.track not in card.figures:
                raise ValueError(f"cards.{card.id} has no figure for its {card.track}")
            if unknown := set(card.rules) - set(self.rules):
                raise ValueError(f"cards.{card.id} names '{min(unknown)}', which is not in rules")
        return self


D = TypeVar("D", bound=Deck)
