"""An army's cards, to cut out."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial, reduce

from flagboss.content.model.library import Content
from flagboss.content.model.source_marks import common_mark, marked_once
from flagboss.content.model.units import Unit, Weapon
from flagboss.rules.epic.army import Army, Fit, Pick, card_of, pick_points
from flagboss.rules.epic.army.muster import entries
from flagboss.rules.epic.repair_cards.deck import shared_by_all
from flagboss.rules.epic.repair_cards.refit import known_cards, refit, steadied
from flagboss.sheets.epic.data_sheets import (
    captioned,
    figure,
    sheet_figures,
    unit_figures,
    weapon_cells,
    weapon_figures,
    with_rounds,
    with_token,
)
from flagboss.sheets.epic.fielded import muster_alone, total_vp
from flagboss.sheets.epic.portraits import fitted_portrait, parade
from flagboss.sheets.layout.blocks import (
    GAP,
    HEAVY,
    RULE,
    Block,
    Room,
    Share,
    Strip,
    at_least,
    beside,
    bold,
    grid,
    height_of,
    inset,
    remembered,
    rule,
    space,
    stack,
    text,
)
from flagboss.sheets.layout.booklet import Section
from flagboss.sheets.layout.fitting import as_large_as_fits, enlarged
from flagboss.sheets.layout.forms import figures, heading

ACROSS = 3
SCALES = (1.1,)
PORTRAIT_HEIGHT = 52
CARD_HEIGHT = 132


def army_cards(content: Content, army: Army) -> Section:
    def body(height: float) -> Block:
        numbered = _numbered_units(content, army)
        cards = [
            _card(content, pick, group.lead if pick is not group.lead else None, numbered[number, place])
            for number, group in enumerate(army.groups)
            for place, pick in enumerate(group.cards)
        ]
        sheet = stack(
            heading("Army cards", "Cut along the outlines. Weapons: range · dice · to hit · save modifier"),
            space(2),
            _by_height(cards),
        )
        return as_large_as_fits(partial(enlarged, sheet), SCALES, height)

    return Section("Army cards", body)


def _by_height(cards: list[Block]) -> Block:
    """The tallest first, so that a clan's long card does not stretch a row of short ones."""
    measured = [remembered(card) for card in cards]

    def block(room: Room) -> list[Strip]:
        column = room.of((room.width - GAP * (ACROSS - 1)) / ACROSS)
        ordered = sorted(measured, key=lambda card: -height_of(card(column)))
        return grid(ordered, ACROSS, frame=RULE, radius=6)(room)

    return block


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
    follows = f" · {lead.name or content.cards[lead.card].name}" if lead else ""
    models = Counter[str]()
    for formation in card.formations:
        models.update(formation.models)
    units = [(content.units[content.unit_in_clan(unit, clan)], count) for unit, count in models.items()]
    title = pick.name or card.name
    if len(numbered) == 1 and numbered[0].startswith(title):
        title, numbered = numbered[0], []
    kind, *values = marked_once(f"{card.kind} card".upper(), [value for _, value, _ in boxes])
    boxes = [(caption, value, share) for (caption, _, share), value in zip(boxes, values, strict=True)]
    face = stack(
        text(kind + follows, lines=1),
        bold(title, 13, lines=1 if len(title) < 40 else 3),
        text(", ".join([card.name, *numbered] if pick.name else numbered)),
        rule(HEAVY),
        space(3),
        figures(boxes, 10),
        space(3),
        *(each for fit in pick.machines for each in _machine(content, fit)),
        *(_models(content, unit, count, pick) for unit, count in units),
        space(2),
        text(f"Out of command: {clan.instinct}" if clan and card.clan else ""),
        *(text(f"Repair card: {each.text}") for each in pick.repairs),
    )
    return at_least(CARD_HEIGHT, inset(face, 6, 5))


def _models(content: Content, unit: Unit, count: int, pick: Pick) -> Block:
    """How many there are of a kind, over their data sheet as the card's repair cards leave it."""
    content, (unit,) = refit(content, [unit], shared_by_all(content, pick))
    mark = common_mark(sheet_figures(content, [unit]))
    name = with_token(unit, bold(f"{count} × {unit.name}{mark}", 8, lines=1))
    return stack(name, _profile(unit, with_rounds(content, unit.weapons), mark), space(2))


def _profile(unit: Unit, weapons: list[Weapon], mark: str) -> Block:
    stats = zip(("Move", "Save", "CAF"), unit_figures(unit), strict=True)

    def row(weapon: Weapon) -> Block:
        name, *cells = weapon_cells(weapon, mark)
        figures = cells[:1] if len(set(cells)) == 1 else cells
        shown = " · ".join(cell for cell in figures if cell != "–")
        return beside((68, text(name, lines=1)), (Share(), text(shown, lines=1)), gap=3)

    return stack(text(" · ".join(captioned(*each, mark) for each in stats), lines=1), *map(row, weapons))


def _machine(content: Content, fit: Fit) -> Iterator[Block]:
    sheet = content.datacards[fit.datacard]
    unit = content.units[sheet.unit]
    weapons = with_rounds(content, (*unit.weapons, *fit.weapons.values(), *fit.spare))
    mark = common_mark([*unit_figures(unit), *(each for gun in weapons for each in weapon_figures(gun))])
    yield parade([fitted_portrait(content, fit)], PORTRAIT_HEIGHT)
    yield bold((f"{fit.name} ({sheet.name})" if fit.name else sheet.name) + mark, 8, lines=2)
    yield _profile(unit, weapons, mark)
    yield text(", ".join(content.units[car].name for car in fit.cars))
    yield space(2)
