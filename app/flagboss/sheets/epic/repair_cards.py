"""Mekboy kustom repair cards, to cut out."""

from collections.abc import Sequence

from flagboss.content.model.repair_cards import Repair
from flagboss.rules.epic.battle.state import Battle
from flagboss.rules.epic.repair_cards.refit import known_cards
from flagboss.sheets.layout.blocks import (
    HEAVY,
    RULE,
    Block,
    at_least,
    bold,
    grid,
    inset,
    rule,
    space,
    stack,
    text,
)
from flagboss.sheets.layout.booklet import Section
from flagboss.sheets.layout.forms import heading, write_in

ACROSS = 4
NAME_HEIGHT, EFFECT_HEIGHT = 18, 64
"""So that the cards are all of one size, and five rows fit on a Letter page."""

Held = tuple[Repair, str]
"""A card, and the name of what has it, if anything."""


def held_cards(battle: Battle, army: int) -> list[Held]:
    pieces = battle.pieces_of(army)
    return [(card, each.name) for each in pieces for card in known_cards(battle.content, each.spec.repairs)]


def repair_cards(cards: Sequence[Held]) -> Section:
    def body(height: float) -> Block:
        return stack(
            heading("Repair cards", "Cut along the outlines"),
            space(2),
            grid([_card(*each) for each in cards], ACROSS, frame=RULE, radius=6),
        )

    return Section("Repair cards", body)


def _card(card: Repair, holder: str) -> Block:
    face = stack(
        text("MEKBOY KUSTOM REPAIR", lines=1),
        at_least(NAME_HEIGHT, text(card.title.upper(), 12, "stencil", lines=1), 0.5),
        rule(HEAVY),
        space(3),
        bold(f"For: {card.give_to}", 8, lines=1),
        space(2),
        at_least(EFFECT_HEIGHT, text(card.text, 10, lines=5)),
        write_in("On", holder, 8),
    )
    return inset(face, 6, 5)
