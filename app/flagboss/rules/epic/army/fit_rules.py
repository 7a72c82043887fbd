"""The rules for fitting out one war machine: its mounts, or its cars."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from flagboss.content.model.datacards import Datacard
from flagboss.content.model.library import Content
from flagboss.rules.core.words import many
from flagboss.rules.epic.army import BATTLECARS, Fit


class Fault(NamedTuple):
    rule: str
    text: str
    fix: str


def fit_faults(content: Content, fit: Fit) -> Iterator[Fault]:
    datacard = content.datacards[fit.datacard]
    name = fit.name or f"The {datacard.name}"
    yield from _weapon_faults(content, datacard, fit, name)
    if datacard.cars:
        yield from _car_faults(content, datacard, fit, name)


def train_lengths(content: Content) -> range:
    """The engine's own car, and whole Battlecars cards."""
    return range(1, content.figure("most-cars") + 1, content.cards[BATTLECARS].cars)


def _weapon_faults(content: Content, datacard: Datacard, fit: Fit, name: str) -> Iterator[Fault]:
    for mount in datacard.mounts:
        weapon, place = fit.weapons.get(mount.id), mount.name.lower()
        choices = " or ".join(content.weapons[option.weapon].name for option in mount.options)
        if weapon and not mount.option(weapon):
            text = f"{name} cannot mount a {content.weapons[weapon].name} on its {place}."
            yield Fault("mounts", text, f"That mount takes a {choices}.")
        elif mount.required and not weapon:
            yield Fault(
                "required-weapon", f"{name} must have its {choices}.", f"Fit it to the {place} mount."
            )
    for weapon in dict.fromkeys(fit.spare):
        gun = content.weapons[weapon].name
        if places := " or ".join(mount.name.lower() for mount in datacard.mounts if mount.option(weapon)):
            text = f"{name} has a {gun} with no mount to put it on."
            yield Fault("mounts", text, f"Take it off, or make room on the {places}.")
        else:
            yield Fault("mounts", f"{name} has a {gun}, which no {datacard.name} can mount.", "Take it off.")
    for weapon, times in Counter([*fit.weapons.values(), *fit.spare]).items():
        if times > 1 and content.weapons[weapon].one_per_machine:
            text = f"{name} has {many(times, content.weapons[weapon].name)} and may have only one."
            yield Fault("one-per-gargant", text, "Keep one, and swap or take off the rest.")


def _car_faults(content: Content, datacard: Datacard, fit: Fit, name: str) -> Iterator[Fault]:
    lengths, cars = train_lengths(content), len(fit.cars)
    if cars not in lengths:
        more = [f"add {each - cars}" for each in lengths if each > cars][:1]
        fewer = [f"take {cars - each} off" for each in lengths if each < cars][-1:]
        allowed = f"{', '.join(map(str, lengths[:-1]))} or {lengths[-1]}".removeprefix(" or ")
        text = f"{name} has {many(cars, 'Battlecar')}, and a train pulls {allowed}."
        yield Fault("car-count", text, f"{' or '.join(more + fewer).capitalize()}.")
    rarest, *_, commonest = sorted(datacard.cars * 2, key=lambda car: fit.cars.count(car.unit))
    most, fewest = fit.cars.count(commonest.unit), fit.cars.count(rarest.unit)
    if most - fewest > 1:
        text = f"{name} has {many(most, f'{commonest.name} car')} but {many(fewest, f'{rarest.name} car')}."
        fix = f"It needs one of each type before another of any: swap a {commonest.name} for a {rarest.name}."
        yield Fault("car-types", text, fix)
