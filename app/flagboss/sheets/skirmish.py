"""The parts of a unit's card that the small card games share."""

from collections.abc import Iterable

from flagboss.content.skirmish import MODELS, Deck
from flagboss.rules.skirmish.state import Battle, Force, Pick, Setup, Unit, opening_state
from flagboss.sheets.drawing import Shape, placed, reweighted
from flagboss.sheets.layout.blocks import Block, Share, at_least, beside, bold, drawn, stack, text
from flagboss.sheets.layout.forms import TICK_ROW, Tick, tally, ticks

PICTURE = 100
"""The side of the square that a card's picture is drawn in."""


def one_of_each(deck: Deck) -> list[Unit]:
    force = Force(picks=tuple(Pick(card=card) for card in deck.cards))
    return opening_state(deck, Setup(forces=(force, Force()))).force(0)


def portrait(picture: Iterable[Shape], side: float, weight: float = 1) -> Block:
    return drawn(reweighted(placed(picture, scale=side / PICTURE), weight), side)


def labelled(label: str, boxes: Block) -> Block:
    return beside((40, at_least(TICK_ROW, bold(label, 8, lines=1), 0.5)), (Share(), boxes), gap=2)


def track(unit: Unit) -> Block:
    """A row of boxes for each model."""
    card, each = unit.card, unit.figures[unit.card.track]
    models, lost = unit.figures.get(MODELS, 1), unit.most - unit.left
    rows = (tally(each, lost - model * each) for model in range(models))
    return labelled(card.track + unit.mark(card.track), stack(*rows))


def used_up(unit: Unit) -> Block:
    return ticks(Tick(name, unit.is_on(name)) for name in unit.card.once)


def standing(battle: Battle, side: int) -> Block:
    """The turn and a side's VP, or nothing before the first turn."""
    first = "" if battle.initiative is None else f" · Initiative: {battle.sides[battle.initiative]}"
    return text(f"Turn {battle.turn} · {battle.vp[side]} VP{first}" if battle.turn else "", 9)
