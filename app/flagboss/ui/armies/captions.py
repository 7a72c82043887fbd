"""The short lines that describe cards, machines and weapons, each figure with its source mark."""

from collections import Counter
from collections.abc import Iterable

from flagboss.content.model.cards import CLAN_BOYZ, ArmyCard
from flagboss.content.model.figures import minus
from flagboss.content.model.library import Content
from flagboss.content.model.units import Unit, Weapon
from flagboss.rules.core.words import many
from flagboss.rules.epic.army import Army, Fit, Pick, bought_as_machine, card_of
from flagboss.rules.epic.army.choices import as_chosen
from flagboss.rules.epic.army.fit_rules import Fault
from flagboss.rules.epic.legality import Problem
from flagboss.views.figures import in_a_line, unit_figures
from flagboss.views.nodes import Column, Node, Text

DOT = " · "


def army_name(army: Army) -> str:
    return army.name or "Unnamed army"


def price(card: ArmyCard, points: int) -> str:
    return f"{points:,}{card.mark('points')}" if points or card.kind != "free" else "Free"


def card_models(content: Content, card: ArmyCard) -> str:
    models = Counter[str]()
    for entry in as_chosen(card, ()).formations:
        for unit, count in entry.models.items():
            name = "Boyz" if unit == CLAN_BOYZ else content.units[unit].name
            models[name.removeprefix(f"{content.race(card.race).one} ").partition(" (")[0] or name] += count
    parts = [f"{count} × {name}" for name, count in models.items()]
    if card.lineup:
        machines = Counter(content.datacards[each].name for each in card.lineup)
        parts[:0] = [f"{count} × {name}" for name, count in machines.items()]
    elif card.is_mob:
        kinds = " or ".join(content.datacards[each].name for each in card.machines)
        parts.append(f"{card.machine_count} × {kinds}, priced singly")
    elif card.machines:
        datacard = content.datacards[card.machines[0]]
        parts.insert(0, f"1 × {datacard.name}")
        parts += ["weapons extra"] if any(not each.required for each in datacard.mounts) else []
        parts += ["1 × Battlecar"] if datacard.cars else []
    return ", ".join([*parts, "with options"] if card.choices else parts)


def fit_caption(content: Content, fit: Fit) -> str:
    datacard = content.datacards[fit.datacard]
    cars = {car.unit: car.name for car in datacard.cars}
    weapons = [*(fit.weapons[mount.id] for mount in datacard.mounts if mount.id in fit.weapons), *fit.spare]
    parts = [*(cars.get(car, car) for car in fit.cars), *(content.weapons[each].name for each in weapons)]
    listed = ", ".join(parts) or ("no weapons yet" if datacard.mounts else "")
    return f"{datacard.name}: {listed}" if listed else datacard.name


def pick_caption(content: Content, pick: Pick) -> str:
    card = card_of(content, pick)
    if bought_as_machine(card) and pick.machines:
        caption = fit_caption(content, pick.machines[0])
    elif card.machine_count > 1:
        caption = ", ".join(fit.name or content.datacards[fit.datacard].name for fit in pick.machines)
    else:
        caption = (f"{card.name}: " if pick.name else "") + card_models(content, card)
    return f"{caption}{DOT}{many(len(pick.repairs), 'repair card')}" if pick.repairs else caption


def weapon_caption(weapon: Weapon) -> str:
    dice = many(int(weapon.dice), "die", "dice") if weapon.dice.isdecimal() else weapon.dice
    figures = (
        (weapon.range, "{}", "range"),
        (dice, "{}", "dice"),
        (weapon.to_hit, "{} to hit", "to_hit"),
        (minus(weapon.save_mod), "save {}", "save_mod"),
    )
    shown = [
        form.format(value) + weapon.mark(name)
        for value, form, name in figures
        if value not in ("-", "−", "", "Special")
    ]
    return DOT.join(filter(None, (in_a_line(shown), weapon.note)))


def data_sheet(content: Content, unit: Unit) -> Node:
    weapons = (content.weapons[each] for each in unit.weapons)
    return Column(
        Text(unit.name, "strong"),
        Text(unit_figures(unit, save=unit.save != "Template"), "small"),
        (Text(f"{weapon.name}: {weapon_caption(weapon)}", "small", "quiet") for weapon in weapons),
        Text(DOT.join(content.rules[each].name for each in unit.rules), "small", "quiet"),
        Text(unit.note, "small", "quiet"),
        gap=2,
    )


def warnings(problems: Iterable[Problem | Fault]) -> list[Node]:
    return [Text(f"{each.text} {each.fix}", "small", "danger", icon="warning") for each in problems]
