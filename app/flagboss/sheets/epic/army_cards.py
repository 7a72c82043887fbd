"""An army's cards, to cut out."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import reduce

from flagboss.content.model.cards import CLAN_BOYZ
from flagboss.content.model.library import Content
from flagboss.content.model.units import Unit
from flagboss.rules.epic.army import Army, Fit, Pick, card_of, pick_points
from flagboss.rules.epic.army.muster import entries
from flagboss.rules.epic.repair_cards.deck import shared_by_all
from flagboss.rules.epic.repair_cards.refit import known_cards, refit, steadied
from flagboss.sheets.epic.data_sheets import figure, weapon_figures, with_rounds, with_token
from flagboss.sheets.epic.fielded import muster_alone, total_vp
from flagboss.sheets.layout.blocks import (
    HEAVY,
    NOTHING,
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
from flagboss.sheets.layout.forms import figures, heading, notes

ACROSS = 3
CARD_HEIGHT = 132
"""Five rows to a Letter page."""


def army_cards(content: Content, army: Army) -> Section:
    def body(height: float) -> Block:
        numbered = _numbered_units(content, army)
        cards = [
            _card(content, pick, group.lead if pick is not group.lead else None, numbered[number, place])
            for number, group in enumerate(army.groups)
            for place, pick in enumerate(group.cards)
        ]
        return stack(
            heading("Army cards", "Cut along the outlines"),
            space(2),
            grid(cards, ACROSS, frame=RULE, radius=6),
        )

    return Section("Army cards", body)


def _numbered_units(content: Content, army: Army) -> dict[tuple[int, int], list[str]]:
    """The names, such as "Great Gargant 2", that tell each card's units from their namesakes."""
    names: dict[tuple[int, int], list[str]] = defaultdict(list)
    for entry, spec in entries(content, army).items():
        if spec.name[-1:].isdigit():
            names[entry.group, entry.card].append(spec.name)
    return names


def _card(content: Content, pick: Pick, lead: Pick | None, numbered: list[str]) -> Block:
    card = card_of(content, pick)
    clan = content.clans.get(content.cards[(lead or pick).card].clan)
    adds = "+" if clan and card.reinforces_clan else ""
    vp = total_vp(content, muster_alone(content, pick).cards)
    repairs = known_cards(content, shared_by_all(content, pick))
    morale = reduce(steadied, repairs, card.morale)
    boxes = [
        ("Points", f"{pick_points(content, pick)}{card.mark('points')}", 1.1),
        ("Break", adds + figure(card, "break_point"), 1),
        ("Morale", f"{morale}+{card.mark('morale')}" if morale else "–", 1.1),
        ("VP", adds + vp, 1),
    ]
    kind = f"{card.kind} card".upper() + (f" · {lead.name or content.cards[lead.card].name}" if lead else "")
    models = Counter[str]()
    for formation in card.formations:
        models.update(formation.models)
    boyz = (clan or next(iter(content.clans.values()))).boyz
    units = [(content.units[boyz if unit == CLAN_BOYZ else unit], count) for unit, count in models.items()]
    title = pick.name or card.name
    if len(numbered) == 1 and numbered[0].startswith(title):
        title, numbered = numbered[0], []
    face = stack(
        text(kind, lines=1),
        bold(title, 13, lines=1 if len(title) < 40 else 3),
        text(", ".join([card.name, *numbered] if pick.name else numbered)),
        rule(HEAVY),
        space(3),
        figures(boxes, 10),
        space(3),
        *(each for fit in pick.machines for each in _machine(content, fit)),
        *(with_token(unit, text(f"{count} × {unit.name}", 8, lines=1)) for unit, count in units),
        _profile(content, units[0][0], pick) if len(units) == 1 and not pick.machines else NOTHING,
        text(f"Out of command: {clan.instinct}" if clan and card.clan else ""),
        *(text(f"Repair card: {each.text}") for each in pick.repairs),
    )
    return at_least(CARD_HEIGHT, inset(face, 6, 5))


def _profile(content: Content, unit: Unit, pick: Pick) -> Block:
    """The data sheet, as its repair cards leave it, on a card that has only one kind of model."""
    content, (unit,) = refit(content, [unit], shared_by_all(content, pick))
    stats = f"Move {figure(unit, 'move')} · Save {figure(unit, 'save')} · CAF {figure(unit, 'caf')}"
    weapons = [(each.name, " · ".join(weapon_figures(each))) for each in with_rounds(content, unit.weapons)]
    return stack(space(1), text(stats), space(1), notes(weapons, 62))


def _machine(content: Content, fit: Fit) -> Iterator[Block]:
    sheet = content.datacards[fit.datacard]
    yield with_token(
        content.units[sheet.unit], bold(f"{fit.name} ({sheet.name})" if fit.name else sheet.name, 8, lines=2)
    )
    weapons = [content.weapons[each].name for each in (*fit.weapons.values(), *fit.spare)]
    yield text(", ".join([*weapons, *(content.units[car].name for car in fit.cars)]))
