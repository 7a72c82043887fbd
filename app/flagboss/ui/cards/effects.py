"""A table row's effects: the buttons that set them, and their words."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from flagboss.content.files import Entry
from flagboss.content.library import OWN_FIRE_TABLE, Content
from flagboss.content.tables import REPAIRABLE
from flagboss.rules.words import many
from flagboss.ui.cards.form import labelled, number_box, text_box
from flagboss.ui.kit import Button, Column, Flow, Grid, Node, choices

EFFECTS: dict[str, Entry] = {
    "+1 here": {"do": "bonus"},
    "Fires": {"do": "fires"},
    "Location destroyed": {"do": "destroy-location"},
    "Weapon out of action": {"do": "disable"},
    "Dice halved": {"do": "half-dice"},
    "Half move": {"do": "half-move"},
    "Move reduced": {"do": "slow"},
    "No charging": {"do": "no-charge"},
    "Immobilised": {"do": "immobilise"},
    "Shields lost": {"do": "lose-shields"},
    "Orders rolled": {"do": "rolled-orders"},
    "Reminder": {"do": "remind", "text": "Must repeat its order"},
    "Roll on a table": {"do": "roll", "table": OWN_FIRE_TABLE},
    "Machine destroyed": {"do": "destroy"},
}
"""In the order that they take effect, so that fires start before the Fire Table is rolled."""
NAMES = {effect["do"]: name for name, effect in EFFECTS.items()}
COUNTED = {
    "bonus": ("Bonus to later rolls", -9),
    "fires": ("Fires (− puts out)", -9),
    "slow": ("Move lost, in cm", 1),
}
LASTS = {0: "This turn", 1: "Next turn", -1: "For good"}
REPAIRS = {0: "Never"} | {roll: f"{roll}+" for roll in range(2, 7)}
Change = Callable[[list[Entry], str], None]


def worded(content: Content, effects: Sequence[Entry]) -> str:
    parts = [_words(content, effect) for effect in effects]
    text = ", ".join(parts)
    text = f"{text[:1].upper()}{text[1:]}." if text else ""
    needs = max((effect.get("repair", 0) for effect in effects), default=0)
    return f"{text} Repaired on {needs}+ in an end phase." if needs else text


def _words(content: Content, effect: Entry) -> str:
    n = effect.get("n", 1) if isinstance(effect.get("n", 1), int) else 1
    match effect["do"]:
        case "bonus":
            return f"{n:+d} to later rolls here"
        case "fires":
            return many(n, "fire") if n >= 0 else f"{many(-n, 'fire goes', 'fires go')} out"
        case "slow":
            return f"move −{n}cm"
        case "roll":
            return f"roll on {_table_name(content, effect['table'])}"
        case "remind":
            text = effect.get("text", "")
            return f"{text[:1].lower()}{text[1:]} {LASTS.get(n, f'for {n} turns').lower()}"
    return NAMES[effect["do"]].lower()


def _table_name(content: Content, table_id: str) -> str:
    return content.tables[table_id].name if table_id in content.tables else "the Fire Table"


def effect_controls(
    content: Content,
    effects: list[Entry],
    change: Change,
    pick_table: Callable[[Callable[[str], None]], None],
) -> Node:
    def toggle(effect: Entry) -> None:
        others = [each for each in effects if each["do"] != effect["do"]]
        added = sorted([*effects, effect], key=lambda each: list(NAMES).index(each["do"]))
        change(others if others != effects else added, "")

    def put(place: int, figure: str, value: Any, typing: str = "") -> None:
        change([each | {figure: value} if n == place else each for n, each in enumerate(effects)], typing)

    def details() -> Iterator[Node]:
        for place, effect in enumerate(effects):
            verb, number = effect["do"], partial(put, place, "n")
            if verb in COUNTED:
                label, least = COUNTED[verb]
                yield labelled(label, number_box(label, effect.get("n", 1), number, least=least))
            elif verb == "roll":
                name, pick = (
                    _table_name(content, effect["table"]),
                    partial(pick_table, partial(put, place, "table")),
                )
                yield labelled("Rolls on", Button(name, icon="dice", left=True, name="Rolls on", on_tap=pick))
            elif verb == "remind":
                yield labelled("Reminder", text_box("Reminder", effect["text"], partial(put, place, "text")))
                yield labelled(
                    "It lasts", Flow(choices(LASTS, effect.get("n", 1), number, "It lasts"), gap=4)
                )

    def repair(needs: int) -> None:
        change([each | {"repair": needs} if each["do"] in REPAIRABLE else each for each in effects], "")

    verbs = {effect["do"] for effect in effects}
    buttons = (Button(name, on=e["do"] in verbs, on_tap=partial(toggle, e)) for name, e in EFFECTS.items())
    needs = max((effect.get("repair", 0) for effect in effects), default=0)
    return Column(
        labelled(
            "What the app does" if effects else "No effect: its text is only a note", Flow(buttons, gap=4)
        ),
        Grid(details(), least=270),
        bool(verbs.intersection(REPAIRABLE))
        and labelled("Repaired in an end phase on", Flow(choices(REPAIRS, needs, repair, "Repair"), gap=4)),
    )
