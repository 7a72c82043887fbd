"""The short description of a card that the quick form, army text and rosters give, and its entries.

Only the entries are kept: in the player's own cards, and as a copy inside each army that uses them.
"""

import re
from collections.abc import Sequence
from hashlib import sha256
from itertools import count, groupby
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
from flagboss.rules.epic.army.custom_titan import WEAPON_MOUNTS, titan_datacard

ID_PREFIX = "own-"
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
    detachment: str = Field(default="", max_length=limits.NAME_LENGTH)
    """The card's name, if empty. Neighbours that name the same detachment are in it together."""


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
        """Made from every figure, so that the same card gets the same id on every tablet."""
        return ID_PREFIX + sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:12]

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


def made_card(content: Content, custom: Custom) -> tuple[str, Content]:
    """Its card's id and entries: the player's card with these figures, or else a new one."""
    for card in content.cards.values():
        if is_quick_card(card.id) and card.name == custom.name and custom_of(content, card.id) == custom:
            return card.id, content.players_part([("cards", card.id)])
    # Its usual id may belong to a card that began with these figures and has been changed since.
    for number in count(1):
        card_id = custom.id if number == 1 else f"{custom.id}v{number}"
        own = custom_content(custom, card_id)
        if all(getattr(content, at).get(key, new) == new for (at, key), new in own.entries().items()):
            break
    return card_id, own


def is_quick_card(card_id: str) -> bool:
    """True for a card that began as a `Custom`. An army carries a copy of such a card."""
    return card_id.startswith(ID_PREFIX)


def custom_content(custom: Custom, card_id: str = "") -> Content:
    """Its card, data sheets, weapons and datacard. The card's id is `custom.id` unless one is given."""
    card_id, mounted = card_id or custom.id, len(WEAPON_MOUNTS) if custom.build == "titan" else 0
    own = Content(cards={}, units={}, weapons={}, datacards={})
    formations, earlier = [], dict[Troops, str]()
    for name, members in groupby(enumerate(custom.models), lambda each: each[1].detachment or custom.name):
        counts: dict[str, int] = {}
        for number, troops in members:
            # Like models in different detachments share one data sheet.
            sheet = troops.model_copy(update={"count": 1, "detachment": ""})
            unit_id = earlier.setdefault(sheet, f"{card_id}-{number}")
            unit_id = f"{card_id}-{number}" if unit_id in counts else unit_id
            counts[unit_id] = troops.count
            guns = [_weapon(f"{unit_id}-{place}", gun) for place, gun in enumerate(troops.weapons)]
            own.weapons.update({gun.id: gun for gun in guns})
            own.units[unit_id] = Unit(
                id=unit_id,
                race=custom.race,
                weapons=tuple(gun.id for gun in guns[mounted:]),
                rules=("void-shields",) if custom.shields else (),
                source="player",
                **troops.model_dump(exclude={"count", "weapons", "detachment"}),
            )
        formations.append(CardFormation(name=name, models=counts))
    if custom.build != "formation":
        own.datacards[card_id] = _datacard(custom, card_id, list(own.weapons)[:mounted])
    own.cards[card_id] = ArmyCard(
        id=card_id,
        formations=() if own.datacards else tuple(formations),
        machines=tuple(own.datacards),
        source="player",
        **custom.model_dump(exclude={"build", "shields", "models"}),
    )
    return own


def custom_of(content: Content, card_id: str) -> Custom | None:
    """A card's short description, which may leave something out. None if it has choices to make."""
    card = content.cards[card_id]
    figures = card.model_dump(include={"name", "race", "points", "break_point", "morale", "vp"})
    figures["kind"] = {"clan": "company", "free": "special"}.get(card.kind, card.kind)
    figures["models"] = [
        _troops(content, unit, number) | {"detachment": "" if each.name == card.name else each.name}
        for each in card.formations
        for unit, number in each.models.items()
        if unit in content.units
    ]
    if card.machines:
        datacard = content.datacards[card.machines[0]]
        options = [option for mount in datacard.mounts for option in mount.options]
        fixed = all(mount.required and len(mount.options) == 1 for mount in datacard.mounts)
        if card.machine_count > 1 or not fixed or any(each.points for each in options):
            return None
        figures["build"] = "titan" if datacard.views else "machine"
        figures["shields"] = datacard.shields.number if datacard.shields else 0
        figures["models"].append(_troops(content, datacard.unit, 1, [each.weapon for each in options]))
    try:
        return Custom.model_validate(figures)
    except ValidationError:
        return None


def whole_custom_of(content: Content, card_id: str) -> Custom | None:
    """A card's short description, if that leaves nothing out."""
    custom = custom_of(content, card_id) if is_quick_card(card_id) else None
    same = custom and custom_content(custom, card_id) == content.players_part([("cards", card_id)])
    return custom if same else None


def _weapon(weapon_id: str, gun: Gun) -> Weapon:
    if re.search(r"barrage|(?<![a-z])bps?\b", gun.dice, re.IGNORECASE) and find_dice(gun.dice):
        way = "barrage"
    elif score(gun.to_hit) is None:
        way = "none"
    else:
        way = "direct" if find_dice(gun.dice) else "template"
    return Weapon(id=weapon_id, way=way, source="player", **gun.model_dump())


def _datacard(custom: Custom, card_id: str, mounted: list[str]) -> Datacard:
    shields = Shields(kind="void", number=str(custom.shields), source="player") if custom.shields else None
    plain = Datacard(id=card_id, name=custom.name, unit=f"{card_id}-0", shields=shields, source="player")
    if custom.build == "titan":
        return titan_datacard(plain, mounted)
    return plain.model_copy(update={"figure": "leviathan"})


def _troops(content: Content, unit_id: str, number: int, mounted: Sequence[str] = ()) -> dict[str, Any]:
    unit = content.units[unit_id]
    fitted = (*mounted, *unit.weapons)
    guns = [content.weapons[each].model_dump(include={*Gun.model_fields}) for each in fitted]
    return unit.model_dump(include={*Troops.model_fields}) | {"count": number, "weapons": guns}
