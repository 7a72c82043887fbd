"""The data sheets and weapons of a formation, as its repair cards change them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from flagboss.content.model.figures import Source, modifier
from flagboss.content.model.library import Content
from flagboss.content.model.repair_cards import Does, Repair, RepairEffect
from flagboss.content.model.units import Unit, Weapon

KUSTOMISED = "kustomised"
"""The special rule of every model that a card changes. The cards' hooks are registered under it."""
KUSTOM_SAVE = "kustom-save"
"""The special rule of those whose save a card changes."""


class Refitted(Unit):
    """A data sheet with its cards' changes made. It is worked out afresh, and never stored."""

    repairs: tuple[Repair, ...]
    armour: int | None
    """Its save, leaving out a fixed one."""


class Gain(NamedTuple):
    """An effect, with the card that gives it."""

    card: Repair
    effect: RepairEffect


def gains(unit: Unit, *kinds: Does) -> list[Gain]:
    return _of_kind(unit.repairs, *kinds) if isinstance(unit, Refitted) else []


def card_names(unit: Unit) -> str:
    """Those of the cards that have changed this data sheet; empty for a plain one."""
    return ", ".join(card.name for card in unit.repairs) if isinstance(unit, Refitted) else ""


def known_cards(content: Content, ids: Iterable[str]) -> list[Repair]:
    """Leaves out any that the content lacks, as when a player has removed a file of their own."""
    return [content.repairs[each] for each in ids if each in content.repairs]


def refit(
    content: Content, units: Sequence[Unit], card_ids: Sequence[str]
) -> tuple[Content, tuple[Unit, ...]]:
    """Give these models those of the cards that fit them. The content gains their changed weapons."""
    cards = known_cards(content, card_ids)
    sheets: dict[str, Unit] = {}
    weapons: dict[str, Weapon] = {}
    for plain in (content.units[each] for each in {unit.id for unit in units}):
        if fitting := tuple(card for card in cards if card.fits(plain)):
            arms = {each.id: each for each in _weapons(content, plain, fitting)}
            sheets[plain.id] = _sheet(plain, fitting, tuple(arms))
            weapons |= arms
    if weapons:
        content = content.plus(Content(weapons=weapons))
    return content, tuple(sheets.get(unit.id, unit) for unit in units)


def steadied(morale: int | None, card: Repair) -> int | None:
    """What a formation needs for a morale check once it has the card; None if it never checks."""
    if morale is None or _of_kind([card], "fearless"):
        return None
    return max(morale - sum(effect.n for _, effect in _of_kind([card], "morale")), 1)


def _of_kind(cards: Iterable[Repair], *kinds: Does) -> list[Gain]:
    return [Gain(card, effect) for card in cards for effect in card.effects if effect.do in kinds]


def _sheet(unit: Unit, cards: tuple[Repair, ...], weapons: tuple[str, ...]) -> Refitted:
    figures, sources, armour = dict(unit), dict(unit.sources), unit.saves_on

    def change(figure: str, printed: str, source: Source) -> None:
        figures[figure], sources[figure] = printed, source

    for card, effect in _of_kind(cards, "move", "save", "caf"):
        source = card.source_of("effects")
        if effect.do == "move":
            faster = _raised(figures["move"], effect.n)
            change("move", f"{faster} +{effect.roll}" if effect.dice else faster, source)
        elif effect.do == "save" and armour is not None:
            better = max(armour - effect.n, 0)
            change("save", _raised(figures["save"], better - armour), source)
            armour = better
        elif effect.do == "save" and _has_rolled_save(unit):
            change("save", f"{figures['save']}, {effect.n:+d}", source)
        elif effect.do == "caf" and effect.n and not effect.charging:
            change("caf", f"{modifier(figures['caf']) + effect.n:+d}", source)
    for card, effect in _of_kind(cards, "fixed-save"):
        fixed = f"{effect.on}+ fixed"
        change("save", fixed if armour is None else f"{figures['save']}, {fixed}", card.source_of("effects"))
    rules = [*unit.rules, KUSTOMISED]
    if _of_kind(cards, "extra-save", "fixed-save") or (_has_rolled_save(unit) and _of_kind(cards, "save")):
        rules.append(KUSTOM_SAVE)
    figures |= {"sources": sources, "weapons": weapons, "rules": tuple(rules)}
    return Refitted.model_construct(**figures, repairs=cards, armour=armour)


def _has_rolled_save(unit: Unit) -> bool:
    return unit.save.startswith("Special")


def _raised(printed: str, by: int) -> str:
    """The figure with its first number raised."""
    return re.sub(r"\d+", lambda found: str(max(int(found[0]) + by, 0)), printed, count=1)


def _weapons(content: Content, unit: Unit, cards: Sequence[Repair]) -> Iterator[Weapon]:
    for weapon in (content.weapons[each] for each in unit.weapons):
        for card, effect in _of_kind(cards, "attack-dice", "save-modifier"):
            weapon = _improved(weapon, card, effect)
        yield weapon
    yield from (content.weapons[effect.weapon] for _, effect in _of_kind(cards, "weapon"))


def is_improved_by(weapon: Weapon, card: Repair) -> bool:
    return card.id in weapon.id.split("+")[1:]


def _improved(weapon: Weapon, card: Repair, effect: RepairEffect) -> Weapon:
    """A copy with an id of its own, since other formations keep the plain one. "Special" stays as it is."""
    if effect.do == "attack-dice" and weapon.attack_dice and weapon.needs:
        figure, printed = "dice", str(replace(weapon.attack_dice, plus=weapon.attack_dice.plus + effect.n))
    elif effect.do == "save-modifier" and weapon.fire_mode != "none" and re.search(r"\d", weapon.save_mod):
        figure, printed = "save_mod", f"{weapon.save_modifier + effect.n:+d}".replace("+0", "0")
    else:
        return weapon
    sources = weapon.sources | {figure: card.source_of("effects")}
    return weapon.model_copy(update={"id": f"{weapon.id}+{card.id}", figure: printed, "sources": sources})
