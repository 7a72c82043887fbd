"""Monster cards, blank or as they stand, and the glossary."""

from functools import partial

from flagboss.content.old_world import Glossary, Monsters
from flagboss.content.skirmish import MODELS
from flagboss.rules.old_world.game import TABLES_OF_RULES
from flagboss.rules.skirmish.state import Skirmish, Unit
from flagboss.sheets.layout.blocks import GAP, RULE, Block, Share, beside, bold, grid, inset, stack, text
from flagboss.sheets.layout.booklet import Booklet, Section
from flagboss.sheets.layout.dice_table import dice_table
from flagboss.sheets.layout.forms import figures, heading, notes, tally
from flagboss.sheets.old_world.pictures import picture
from flagboss.sheets.skirmish import labelled, one_of_each, portrait, standing, track, used_up

BLANK_BOXES, PORTRAIT = 15, 68


def reference_cards(deck: Monsters) -> Booklet:
    """A card for each monster, with its figures left for a pencil."""
    cards = _framed([_card(deck, unit, blank=True) for unit in one_of_each(deck)])
    return Booklet("Old World monsters", (Section("Monsters", lambda height: cards),))


def monster_cards(battle: Skirmish[Monsters]) -> Booklet:
    sides = [side for side in (0, 1) if battle.force(side)]
    return Booklet(
        "Old World monsters",
        tuple(Section(battle.sides[side], partial(_side, battle, side)) for side in sides),
    )


def glossary_pages(glossary: Glossary) -> Booklet:
    parts = (
        stack(heading(title), notes(((rule.name, rule.text) for rule in rules.values()), 110, 8))
        for title, rules in (("Special rules", glossary.rules), ("Weapons and armour", glossary.weapons))
    )
    page = stack(*parts, gap=GAP)
    return Booklet("Old World glossary", (Section("Glossary", lambda height: page),))


def _side(battle: Skirmish[Monsters], side: int, height: float) -> Block:
    cards = _framed([_card(battle.deck, unit, blank=False) for unit in battle.force(side)])
    return stack(bold(battle.sides[side], 18, lines=1), standing(battle, side), cards, gap=4)


def _framed(cards: list[Block]) -> Block:
    return grid(cards, 1, gap=9, frame=RULE, radius=4)


def _card(deck: Monsters, unit: Unit, blank: bool) -> Block:
    card = unit.card
    profile = [(name, "" if blank else unit.shown(name), 1.0) for name in card.figures]
    name = stack(bold(unit.name, 15, lines=1), text("" if card.name == unit.name else card.name, 8))
    boxes = tally(BLANK_BOXES * (2 if MODELS in card.figures else 1))
    wounds = labelled(card.track, boxes) if blank else track(unit)
    top = stack(
        beside((Share(), stack(name, wounds)), (56 * len(profile), figures(profile, tall=18))),
        used_up(unit),
        notes(((rule.name, rule.text) for rule in deck.rules_of(card)), 76, 8),
        gap=4,
    )
    tables = [dice_table(deck.tables[each]) for rule in card.rules for each in TABLES_OF_RULES.get(rule, ())]
    art = portrait(picture(card.picture), PORTRAIT, 0.8)
    below = grid(tables, len(tables) or 1, gap=4, frame=RULE, radius=2.5)
    return inset(stack(beside((PORTRAIT, art), (Share(), top)), below, gap=4), 7, 5)
