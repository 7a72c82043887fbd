"""Formations and war machines that a player makes up, and the content entries that they become."""

import re
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from flagboss import limits
from flagboss.content.model.cards import ArmyCard, CardFormation
from flagboss.content.model.datacards import Datacard, Shields
from flagboss.content.model.figures import Model, find_dice, score
from flagboss.content.model.library import Content
from flagboss.content.model.races import NO_RACE, RaceId
from flagboss.content.model.units import Unit, UnitType, Weapon
from flagboss.errors import BadInput
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.army.custom_titan import WEAPON_MOUNTS, titan_datacard

MOST_POINTS = 1_000_000
MOST_WEAPONS = 40
NOTE_LENGTH = 2000

Kind = Literal["company", "support", "special"]
Build = Literal["formation", "machine", "titan"]


class Named(Model):
    name: str = Field(min_length=1, max_length=limits.NAME_LENGTH)


class Gun(Named):
    range: str = Field(default="-", max_length=limits.NAME_LENGTH)
    dice: str = Field(default="1", max_length=limits.NAME_LENGTH)
    to_hit: str = Field(default="-", max_length=limits.NAME_LENGTH)
    save_mod: str = Field(default="0", max_length=limits.NAME_LENGTH)
    note: str = Field(default="", max_length=NOTE_LENGTH)

    @model_validator(mode="after")
    def _dice_can_be_rolled(self) -> Self:
        dice = find_dice(self.dice)
        if dice and (dice.highest > limits.DICE or dice.sides < 2):
            raise ValueError(f"'{self.dice}' is not dice within the limit of {limits.DICE} a roll")
        return self


class Troops(Named):
    """Some models with one data sheet."""

    count: int = Field(default=1, ge=1, le=limits.MODELS)
    type: UnitType = "infantry"
    move: str = Field(default="-", max_length=limits.NAME_LENGTH)
    save: str = Field(default="None", max_length=limits.NAME_LENGTH)
    caf: str = Field(default="0", max_length=limits.NAME_LENGTH)
    note: str = Field(default="", max_length=NOTE_LENGTH)
    weapons: tuple[Gun, ...] = Field(default=(), max_length=MOST_WEAPONS)


class Custom(Named):
    """An army card as the player fills it in."""

    build: Build = "formation"
    kind: Kind = "support"
    race: RaceId = NO_RACE
    points: int = Field(default=0, ge=0, le=MOST_POINTS)
    break_point: int | None = Field(default=None, ge=1, le=limits.MODELS)
    morale: int | None = Field(default=None, ge=1, le=6)
    vp: int = Field(default=0, ge=0, le=MOST_POINTS)
    shields: int = Field(default=0, ge=0, le=limits.DICE)
    models: tuple[Troops, ...]

    @property
    def id(self) -> str:
        """Made from every figure: two armies' entries share an id only if they are the same."""
        return f"own-{sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:12]}"

    @model_validator(mode="after")
    def _models_suit_it(self) -> Self:
        total = sum(troops.count for troops in self.models)
        if not total:
            raise ValueError("it needs at least one model")
        if total > limits.MODELS:
            raise ValueError(f"it is past the limit of {limits.MODELS:,} models")
        if self.build == "formation" and self.shields:
            raise ValueError("only a machine or a Titan has shields")
        if self.build != "formation" and total > 1:
            raise ValueError("a machine or a Titan is one model")
        return self


def checked_custom(figures: dict[str, Any], where: str = "") -> Custom:
    """A `Custom` from plain figures, or `BadInput` that says which figure is wrong."""
    try:
        return Custom.model_validate(figures)
    except ValidationError as error:
        mistake = error.errors()[0]
        place = [
            str(part + 1) if isinstance(part, int) else part.replace("_", " ") for part in mistake["loc"]
        ]
        cause = {
            "string_too_short": "it is empty",
            "string_too_long": f"past the limit of {mistake.get('ctx', {}).get('max_length')} characters",
        }.get(mistake["type"], mistake["msg"].removeprefix("Value error, ").replace("Input should", "must"))
        raise BadInput(": ".join(filter(None, (where, " ".join(place), cause)))) from error


def custom_content(custom: Custom) -> Content:
    """Its card, data sheets, weapons and datacard. The card's id is `custom.id`."""
    card_id, machine = custom.id, custom.build != "formation"
    units: dict[str, Unit] = {}
    weapons: dict[str, Weapon] = {}
    datacards: dict[str, Datacard] = {}
    for number, troops in enumerate(custom.models):
        unit_id = f"{card_id}-{number}"
        guns = [_weapon(f"{unit_id}-{place}", gun) for place, gun in enumerate(troops.weapons)]
        weapons |= {gun.id: gun for gun in guns}
        gun_ids = [gun.id for gun in guns]
        mounted = len(WEAPON_MOUNTS) if custom.build == "titan" else 0
        units[unit_id] = Unit(
            id=unit_id,
            race=custom.race,
            weapons=tuple(gun_ids[mounted:]),
            rules=("void-shields",) if custom.shields else (),
            source="player",
            **troops.model_dump(exclude={"count", "weapons"}),
        )
        if machine:
            datacards[card_id] = _datacard(custom, unit_id, gun_ids[:mounted])
    counts = {unit: troops.count for unit, troops in zip(units, custom.models, strict=True)}
    card = ArmyCard(
        id=card_id,
        formations=() if machine else (CardFormation(name=custom.name, models=counts),),
        machines=tuple(datacards),
        source="player",
        **custom.model_dump(exclude={"build", "shields", "models"}),
    )
    return Content(cards={card_id: card}, units=units, weapons=weapons, datacards=datacards)


def customs_content(customs: Iterable[Custom]) -> Content:
    """An army's `own`."""
    own = Content(cards={}, units={}, weapons={}, datacards={})
    for custom in customs:
        for section, entries in custom_content(custom):
            getattr(own, section).update(entries)
    return own


def custom_of(content: Content, card_id: str) -> Custom:
    """The form that `custom_content` was given."""
    card = content.cards[card_id]
    figures = card.model_dump(include={"name", "race", "points", "break_point", "morale", "vp"})
    figures["kind"] = {"clan": "company", "free": "special"}.get(card.kind, card.kind)
    if not card.machines:
        models = [_troops(content, *each) for entry in card.formations for each in entry.models.items()]
        return Custom(models=tuple(models), **figures)
    datacard = content.datacards[card.machines[0]]
    mounted = tuple(mount.options[0].weapon for mount in datacard.mounts if mount.options)
    return Custom(
        build="titan" if datacard.views else "machine",
        shields=int(datacard.shields.number) if datacard.shields else 0,
        models=(_troops(content, datacard.unit, 1, mounted),),
        **figures,
    )


def customs_in(army: Army) -> list[Custom]:
    return [custom_of(army.own, card_id) for card_id in army.own.cards]


def _weapon(weapon_id: str, gun: Gun) -> Weapon:
    if re.search(r"barrage|(?<![a-z])bps?\b", gun.dice, re.IGNORECASE) and find_dice(gun.dice):
        way = "barrage"
    elif score(gun.to_hit) is None:
        way = "none"
    else:
        way = "direct" if find_dice(gun.dice) else "template"
    return Weapon(id=weapon_id, way=way, source="player", **gun.model_dump())


def _datacard(custom: Custom, unit_id: str, mounted: list[str]) -> Datacard:
    shields = Shields(kind="void", number=str(custom.shields), source="player") if custom.shields else None
    plain = Datacard(id=custom.id, name=custom.name, unit=unit_id, shields=shields, source="player")
    if custom.build == "titan":
        return titan_datacard(plain, mounted)
    return plain.model_copy(update={"figure": "leviathan"})


def _troops(content: Content, unit_id: str, count: int, mounted: tuple[str, ...] = ()) -> Troops:
    unit = content.units[unit_id]
    guns = [content.weapons[each].model_dump(include={*Gun.model_fields}) for each in mounted + unit.weapons]
    figures = unit.model_dump(include={*Troops.model_fields})
    return Troops.model_validate(figures | {"count": count, "weapons": guns})
