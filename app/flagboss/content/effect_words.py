"""A row's effects in words, for a row that has no text of its own."""

from collections.abc import Mapping, Sequence
from typing import Any

PLAIN = {
    "destroy-location": "location destroyed",
    "disable": "weapon out of action",
    "half-dice": "dice halved",
    "half-move": "half move",
    "no-charge": "no charging",
    "immobilise": "immobilised",
    "lose-shields": "shields lost",
    "rolled-orders": "orders rolled",
    "destroy": "machine destroyed",
}
LASTS = {0: "This turn", 1: "Next turn", -1: "For good"}


def worded(effects: Sequence[Mapping[str, Any]], table_names: Mapping[str, str]) -> str:
    text = ", ".join(_words(effect, table_names) for effect in effects)
    text = f"{text[:1].upper()}{text[1:]}." if text else ""
    needs = max((effect.get("repair", 0) for effect in effects), default=0)
    return f"{text} Repaired on {needs}+ in an end phase." if needs else text


def table_name(table_id: str, table_names: Mapping[str, str]) -> str:
    return table_names.get(table_id) or f"the {table_id.replace('-', ' ').title()} Table"


def _words(effect: Mapping[str, Any], table_names: Mapping[str, str]) -> str:
    # In the editor, a number may be half typed.
    n = effect.get("n", 1) if isinstance(effect.get("n", 1), int) else 1
    match effect["do"]:
        case "bonus":
            return f"{n:+d} to later rolls here"
        case "fires":
            return f"{abs(n)} fire{'s' * (abs(n) != 1)}{' out' * (n < 0)}"
        case "slow":
            return f"move −{n}cm"
        case "roll":
            return f"roll on {table_name(effect['table'], table_names)}"
        case "remind":
            text = effect.get("text", "")
            return f"{text[:1].lower()}{text[1:]} {LASTS.get(max(n, -1), f'for {n} turns').lower()}"
    return PLAIN[effect["do"]]
