"""A row's effects in words, for a row that has no text of its own."""

from collections.abc import Mapping, Sequence
from typing import Any

from flagboss.content.model.figures import signed

PLAIN = {
    "destroy-location": "location destroyed",
    "fires-out": "all fires out",
    "half-dice": "dice halved",
    "half-move": "half move",
    "no-charge": "no charging",
    "immobilise": "immobilised",
    "turn-only": "it can only turn on the spot",
    "no-turning": "no moving or turning",
    "repeat-order": "the same order next turn",
    "lose-shields": "shields lost",
    "rolled-orders": "orders rolled",
    "destroy": "machine destroyed",
    "half-caf": "CAF halved",
    "no-firing": "no firing",
    "no-rough-ground": "no difficult ground",
    "power-off": "no moving, firing, shields or other repairs",
    "must-charge": "it must charge next turn",
    "worsen": "the worst result here in the end phase",
    "strain": "the worst result here on a 1 after each advance, or a 1 or 2 after each charge",
    "collapse": "with two such locations gone, no moving or turning and CAF halved",
    "fall": "machine destroyed, and it falls",
    "unload": "its passengers are put out",
}
LASTS = {0: "This turn", 1: "Next turn", -1: "For good"}
LIMITS = (
    "disable", "half-dice", "half-move", "slow", "no-charge", "immobilise", "rolled-orders", "lose-shields",
    "to-hit", "turn-only", "no-turning", "half-caf", "no-firing", "no-rough-ground", "power-off",
    "roll-for-orders", "worsen", "strain", "give-way", "bleed", "fewer-dice",
)  # fmt: skip
"""The effects that need not last for good."""


def worded(effects: Sequence[Mapping[str, Any]], table_names: Mapping[str, str]) -> str:
    """How long its limits last is said once at the end if they all agree, and else after each."""
    endings = {_ending(effect) for effect in effects if effect["do"] in LIMITS}
    if len(endings) > 1 or any(effect.get("turns") for effect in effects):
        return _sentence([f"{_words(effect, table_names)} {_ending(effect)}".strip() for effect in effects])
    text = _sentence([_words(effect, table_names) for effect in effects])
    if any(effect.get("until_fire_roll") for effect in effects):
        return f"{text} Its limits last until the next Fire roll."
    needs = max((effect.get("repair", 0) for effect in effects), default=0)
    return f"{text} Repaired on {needs}+ in an end phase." if needs else text


def _sentence(parts: Sequence[str]) -> str:
    text = ", ".join(parts)
    return f"{text[:1].upper()}{text[1:]}." if text else ""


def _ending(effect: Mapping[str, Any]) -> str:
    if effect.get("until_fire_roll"):
        return "until the next Fire roll"
    if turns := effect.get("turns"):
        return {1: "this turn", 2: "this turn and next"}.get(turns, f"for {turns} turns")
    return f"until repaired on {effect['repair']}+" if effect.get("repair") else ""


def table_name(table_id: str, table_names: Mapping[str, str]) -> str:
    return table_names.get(table_id) or f"the {table_id.replace('-', ' ').title()} Table"


def _words(effect: Mapping[str, Any], table_names: Mapping[str, str]) -> str:
    # In the editor, a number may be half typed.
    n = effect.get("n", 1) if isinstance(effect.get("n", 1), int) else 1
    dice, place = effect.get("dice", ""), effect.get("location", "").replace("-", " ")
    table, fires = table_name(effect.get("table", ""), table_names), dice or abs(n)
    text = effect.get("text", "")
    plus = f" at {signed(effect['plus'])}" if isinstance(effect.get("plus"), int) and effect["plus"] else ""
    words = {
        "bonus": f"{n:+d} to later rolls here",
        "fires": f"{fires} {'fire' if fires == 1 else 'fires'}{' out' if n < 0 else ''}",
        "slow": f"move −{n}cm",
        "disable": f"{place} weapon out of action".strip(),
        "to-hit": f"{signed(n)} to hit",
        "fly-off": f"it lands {dice}cm away and hits what is there",
        "explode": f"machine destroyed, and units within {dice}cm are hit",
        "roll-to-change-order": f"{n}+ to change its order from then on",
        "roll": f"roll on {table}",
        "roll-at": f"roll for the {'location beside it' if place == 'beside' else place}{plus}",
        "fewer-dice": f"{place} weapon rolls {n} {'die' if n == 1 else 'dice'} fewer".strip(),
        "roll-for-orders": f"{n}+ to be given an order",
        "give-way": f"the worst result here on {n}+ after each move",
        "run-amok": f"it runs {dice}cm straight ahead",
        "stagger": f"it staggers {dice}cm",
        "wounds": f"{dice or n} more {'wound' if (dice or n) == 1 else 'wounds'}",
        "bleed": f"{dice} wounds in each orders phase",
        "hit-passengers": f"up to {n} {'stand' if n == 1 else 'stands'} aboard must save",
        "roll-each": f"roll on {table} for each intact one",
        "remind": f"{text[:1].lower()}{text[1:]} {LASTS.get(max(n, -1), f'for {n} turns').lower()}",
    }
    return (PLAIN | words)[effect["do"]]
