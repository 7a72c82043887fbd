"""Unit cards, eight to a page."""

from functools import partial

from flagboss.rules.skirmish.state import Battle, Unit
from flagboss.rules.square_grid import combat
from flagboss.rules.square_grid.game import STAND_IN, attack_modes
from flagboss.sheets.layout.blocks import RULE, Block, Share, at_least, beside, bold, grid, inset, stack, text
from flagboss.sheets.layout.booklet import Booklet, Section
from flagboss.sheets.layout.forms import figures, notes
from flagboss.sheets.skirmish import portrait, standing, track, used_up
from flagboss.sheets.square_grid.pictures import picture

HEAD = 80
"""Room for the side's name and standing, and the gaps between four rows."""


def unit_cards(battle: Battle) -> Booklet:
    sides = (
        Section(name, partial(_side, battle, side))
        for side, name in enumerate(battle.sides)
        if battle.force(side)
    )
    return Booklet("Square-grid Epic", tuple(sides))


def _side(battle: Battle, side: int, height: float) -> Block:
    cards = [at_least((height - HEAD) / 4, _card(battle, unit)) for unit in battle.force(side)]
    title = bold(battle.sides[side], 18, lines=1)
    return stack(title, standing(battle, side), grid(cards, 2, frame=RULE, radius=4), gap=4)


def _card(battle: Battle, unit: Unit) -> Block:
    card = unit.card
    kind = ("Troops" if unit.is_on(combat.TROOPS) else "Not Troops") + STAND_IN
    named = [] if card.name == unit.name else [card.name]
    traits = " · ".join((*named, *card.traits, kind))
    name = stack(bold(unit.name, 14, lines=1), text(traits, 8))
    return inset(
        stack(
            beside((42, portrait(picture(card.picture), 42)), (Share(), name)),
            track(unit),
            figures(
                [(f"{way}: dice, hit", _attack(unit, way), 1) for way in attack_modes(battle, unit)], tall=17
            ),
            notes(((rule.name, rule.text) for rule in battle.deck.rules_of(card)), 46, 7.5),
            used_up(unit),
            gap=4,
        ),
        7,
        6,
    )


def _attack(unit: Unit, way: str) -> str:
    """Left for a pencil until the player has given it."""
    dice, needs = unit.own.get(combat.dice_figure(way)), unit.own.get(combat.score_figure(way))
    known = (dice and f"{dice}D6", needs and f"{needs}+")
    return ", ".join(each for each in known if each) + unit.mark(combat.score_figure(way))
