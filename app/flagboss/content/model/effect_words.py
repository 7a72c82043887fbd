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
}
LASTS = {0: "This turn", 1: "Next turn", -1: "For good"}
LIMITS = (
    "disable", "half-dice", "half-move", "slow", "no-charge", "immobilise", "rolled-orders", "lose-shields",
    "to-hit", "turn-only", "no-turning",
)  # fmt: skip
"""The effects that need not last for good."""


def worded(effects: Sequence[Mapping[str, Any]], table_names: Mapping[str, str]) -> str:
    """How long its limits last is said once at the end if they all agree, and else after each."""
    endings = {_ending(effect) for effect in effects if effect["do"] in LIMITS}
    if len(endings) > 1:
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
    return f"until repaired on {effect['repair']}+" if effect.get("repair") else ""


def table_name(table_id: str, table_names: Mapping[str, str]) -> str:
    return table_names.get(table_id) or f"the {table_id.replace('-', ' ').title()} Table"


def _words(effect: Mapping[str, Any], table_names: Mapping[str, str]) -> str:
    # In the editor, a number may be half typed.
    n = effect.get("n", 1) if isinstance(effect.get("n", 1), int) else 1
    dice, place = effect.get("dice", ""), effect.get("location", "").replace("-", " ")
    table, fires = table_name(effect.get("table", ""), table_names), dice or abs(n)
    text = effect.get("text", "")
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
        "roll-at": "roll for the location beside it" if place == "beside" else f"roll for the {place}",
        "roll-each": f"roll on {table} for each intact one",
        "remind": f"{text[:1].lower()}{text[1:]} {LASTS.get(max(n, -1), f'for {n} turns').lower()}",
    }
    return (PLAIN | words)[effect["do"]]
