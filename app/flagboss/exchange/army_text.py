"""Army text: what a player types or pastes, and what the app copies out. See docs/formats.md."""

from collections.abc import Iterator
from itertools import groupby

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.library import Content
from flagboss.content.model.races import is_within_a_race
from flagboss.exchange.names import Names
from flagboss.exchange.text.custom_cards import custom_lines
from flagboss.exchange.text.labels import COMMANDERS, UNATTACHED
from flagboss.exchange.text.lines import quote, quote_if_needed
from flagboss.exchange.text.machines import NO_MOUNT, NO_TRAIN
from flagboss.exchange.text.options import option_lines
from flagboss.exchange.text.reader import import_text
from flagboss.rules.epic.army import BATTLECARS, Army, Fit, Pick, bought_as_machine, with_weapon
from flagboss.rules.epic.army.custom import custom_of, whole_custom_of
from flagboss.rules.epic.repair_cards.refit import known_cards


def read_army_text(text: str, content: Content, where: str = "") -> Army:
    """An illegal army still reads. `where` names the file in a `BadInput`."""
    return import_text(text, content, where).whole().army


def write_army_text(army: Army, content: Content) -> str:
    """Reading it gives the same army, but for its ids."""
    content = content.plus(army.own)
    names = Names(content)
    lines = [f"Army: {quote_if_needed(army.name)}"]
    if army.limit is not None:
        lines.append(f"Limit: {army.limit}")
    unplaced = known_cards(content, army.unplaced_repairs)
    lines += [f"Unused kustom: {quote_if_needed(card.name)}" for card in unplaced]
    race_lines = _RaceLines(names, army)
    for group in army.groups:
        lines.append("")
        lead = content.cards[group.lead.card] if group.lead else None
        lines += race_lines.before(lead) if lead else []
        lines += _pick_lines(content, army, group.lead) if group.lead else [UNATTACHED]
        for (card, written), run in groupby(
            (content.cards[pick.card], list(_pick_lines(content, army, pick))) for pick in group.picks
        ):
            count = len(list(run))
            # A count is written only where it is plain what it counts.
            named_as_models = bool(card.cars) or names.is_model(card, card.name)
            counted = count > 1 and len(written) == 1 and not named_as_models
            block = [f"{count}x {written[0]}"] if counted else written * count
            lines += [f"  {line}" for line in (*race_lines.before(card), *block)]
    return "\n".join(lines) + "\n"


class _RaceLines:
    """Writes `Race:` wherever the race changes, but only in an army whose cards need it to be found."""

    def __init__(self, names: Names, army: Army) -> None:
        self.content, self.said = names.content, ""
        cards = [self.content.cards[pick.card] for pick in army.picks() if pick.card not in army.own.cards]
        readers = [names, *(names.of_race(card.race) for card in cards)]
        self.needed = any(is_within_a_race(card.id) for card in cards) or any(
            reader.card(card.name) is not card for card in cards for reader in set(readers)
        )

    def before(self, card: ArmyCard) -> list[str]:
        if not self.needed or card.race == self.said:
            return []
        self.said = card.race
        return [f"Race: {self.content.race(card.race).name}"]


def _pick_lines(content: Content, army: Army, pick: Pick) -> Iterator[str]:
    card = content.cards[pick.card]
    machine = pick.machines[0] if bought_as_machine(card) and pick.machines else None
    name = machine.name if machine else pick.name
    if pick.card in army.own.cards and (custom := custom_of(content, pick.card)):
        yield from custom_lines(content, custom, name)
        if not whole_custom_of(content, pick.card):
            yield "  # This card has more than text can hold. Send the army as a file to share all of it."
    elif pick.card == BATTLECARS:
        yield f"{_named(card.name, name)}: {NO_TRAIN}"
    else:
        yield _named(card.name, name) + (_parts(content, machine) if machine else "")
    if machine and pick.name:
        yield f"  Card name: {quote_if_needed(pick.name)}"
    yield from (f"  {line}" for line in option_lines(card, pick.options))
    for repair in pick.repairs:
        which = f" {repair.formation + 1}" if repair.formation else ""
        label = "Kustom" if repair.card in content.repairs else "Repair"
        words = content.repairs[repair.card].name if label == "Kustom" else repair.text
        yield f"  {label}{which}: {quote_if_needed(words)}"
    yield from (
        f"  {line}" for line in (_crew(content, machine) if machine else _machine_lines(content, pick))
    )


def _machine_lines(content: Content, pick: Pick) -> Iterator[str]:
    """The Gargants of a Big Mob, or the machine on a company's card."""
    card = content.cards[pick.card]
    usual = (
        card.is_mob
        and len(pick.machines) == card.machine_count
        and all(fit.datacard in card.machines for fit in pick.machines)
    )
    if card.machines and not pick.machines:
        yield "With: none"
    for fit in pick.machines:
        line = _named(content.datacards[fit.datacard].name, fit.name) + _parts(content, fit)
        yield line if usual else f"With: {line}"
        yield from (f"  {each}" for each in _crew(content, fit))


def _crew(content: Content, fit: Fit) -> Iterator[str]:
    if fit.kaptin:
        title = content.race(content.units[content.datacards[fit.datacard].unit].race).commander
        yield f"{title if title in COMMANDERS else 'Commander'}: {quote_if_needed(fit.kaptin)}"
    if fit.boss:
        yield "Boss"


def _named(what: str, name: str) -> str:
    return f"{what} {quote(name)}" if name else what


def _parts(content: Content, fit: Fit) -> str:
    """A machine's parts as text. A mount is named only where the weapon would not find it by itself."""
    datacard = content.datacards[fit.datacard]
    cars = {car.unit: car.name for car in datacard.cars}
    parts = [cars.get(car) or content.units[car].name for car in fit.cars]
    mounted = [(mount, fit.weapons[mount.id]) for mount in datacard.mounts if mount.id in fit.weapons]
    so_far = Fit(id="", datacard=fit.datacard)
    for mount, weapon in mounted:
        found = with_weapon(content, so_far, weapon).weapons.get(mount.id) == weapon
        parts.append(content.weapons[weapon].name + ("" if found else f" ({mount.name.lower()})"))
        so_far = so_far.model_copy(update={"weapons": so_far.weapons | {mount.id: weapon}})
    parts += [f"{content.weapons[weapon].name} ({NO_MOUNT})" for weapon in fit.spare]
    if not parts and (datacard.cars or any(mount.required for mount in datacard.mounts)):
        return ": none"
    return f": {', '.join(parts)}" if parts else ""
