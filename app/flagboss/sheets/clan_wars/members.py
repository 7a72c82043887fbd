"""A Boy, Bot or Kart on paper: its figures, its weapons and boxes for its hits."""

from collections.abc import Iterator

from flagboss.content.clan_wars.catalogue import Catalogue
from flagboss.rules.clan_wars.attacks import trouble
from flagboss.rules.clan_wars.fight import KNOCKED_OUT, MARKS, STUNNED, WOUNDED, Fight, Fighter
from flagboss.rules.clan_wars.profile import SEATS, Weapon
from flagboss.rules.clan_wars.tribe import item_name
from flagboss.sheets.layout.blocks import (
    HEAVY,
    RULE,
    Block,
    Share,
    beside,
    bold,
    inset,
    leading,
    rule,
    space,
    stack,
    text,
)
from flagboss.sheets.layout.forms import (
    TICK_ROW,
    Tick,
    figures,
    heading,
    notes,
    table,
    tally,
    ticks,
    write_in,
)

SIZE = 8
WEAPON_COLUMNS = (("Dice", 46.0), ("Graze", 22.0), ("Fail", 17.0), ("Notes", Share(2)), ("Out", 14.0))
STATES = {mark: MARKS[mark] for mark in (STUNNED, WOUNDED, KNOCKED_OUT)}


def _weapons(fight: Fight, fighter: Fighter, spare_rows: int = 0) -> Block:
    def row(weapon: Weapon) -> list[str | Block]:
        gear = weapon.gear
        about = (weapon.mount, f'Range {gear.reach}"' if gear.reach else "", gear.text)
        words = text(". ".join(filter(None, about)))
        out = ticks([Tick(crossed=bool(trouble(fight, fighter, weapon)))])
        return [bold(gear.name, SIZE, 1), bold(weapon.dice.words, SIZE, 1), gear.graze, gear.fail, words, out]

    blank: list[str | Block] = ["", "", "", "", "", ticks([Tick()])]
    rows = [*map(row, fighter.profile.weapons), *[blank] * spare_rows]
    return table((("Weapon", Share()), *WEAPON_COLUMNS), rows or [blank], TICK_ROW + 1)


def _extras(catalogue: Catalogue, fighter: Fighter) -> Iterator[tuple[str, str]]:
    for item in fighter.member.items:
        gear = catalogue.gear[item.gear]
        if gear.group in ("bitz", "gubbinz") or (gear.group == "ardpoint" and not item.holds):
            yield item_name(catalogue, item), gear.text or "No weapon yet."


def _figures(fighter: Fighter, size: float) -> Block:
    boxes = fighter.profile.figures.items()
    return figures([(caption, figure, 1.7 if caption == "Melee" else 1) for caption, figure in boxes], size)


def _rank(fighter: Fighter, size: float) -> Block:
    return text(fighter.profile.rank if fighter.member.name else "", size, align="right")


def _hits(fighter: Fighter, *more: Tick) -> Block:
    lost = (Tick(crossed=n < fighter.damage, number="hit") for n in range(fighter.profile.hits))
    return ticks((*lost, *more))


def boy_panel(fight: Fight, fighter: Fighter) -> Block:
    shape = fighter.profile
    states = [Tick(label, mark in fighter.marks) for mark, label in STATES.items()]
    states.append(Tick("Skrap", fighter.carries_skrap))
    who = stack(
        beside((Share(2), bold(fighter.short, 11, lines=1)), (Share(), _rank(fighter, 9))),
        _figures(fighter, 10),
        _hits(fighter, Tick("Killed", fighter.out), *states),
        gap=2.5,
    )
    about = [(shape.rank, " ".join(shape.notes)), *_extras(fight.catalogue, fighter)]
    armed = fighter.group == "boy" or shape.kind.arms
    arms = stack(_weapons(fight, fighter) if armed else space(0), notes(about, 62), gap=2)
    return beside((Share(), inset(beside((214.0, who), (Share(), arms)), 5, 4)), frame=RULE, radius=4)


def kart_panel(fight: Fight, kart: Fighter) -> Block:
    shape, crew = kart.profile, fight.crew(kart)
    seats = []
    for seat, room in shape.seats.items():
        riders = [each.short for each in crew if each.seat == seat]
        label = f"Driva ({shape.kind.driva})" if seat == "driva" else SEATS[seat]
        seats += [write_in(label, name, 9) for name in (*riders, *[""] * (room - len(riders)))]
    columns = [(Share(), stack(*seats[first::3])) for first in range(3)]
    gubbinz = list(_extras(fight.catalogue, kart))
    hits = beside((Share(), tally(shape.hits, kart.damage)), (55.0, ticks([Tick("Wrecked", kart.out)])))
    body = stack(
        rule(2 * HEAVY),
        beside((Share(2), bold(kart.short, 15, lines=1)), (Share(), _rank(kart, 12))),
        _figures(kart, 14),
        text(" ".join(shape.notes), SIZE),
        *([heading("Hits taken"), hits] if shape.hits else []),
        *([] if kart.has("no-mounts") else [heading("'Ardpoints"), _weapons(fight, kart, spare_rows=1)]),
        heading("Gubbinz"),
        notes(gubbinz, size=SIZE) if gubbinz else space(10),
        heading("Aboard", "Open: full cover, and can fight. Closed: can neither fight nor be hit"),
        beside(*columns),
        beside((Share(2), write_in("Damage cards")), (Share(), write_in("Skrap"))),
        gap=3,
    )
    return stack(leading(body), space(14))
