"""A table row's effects: the buttons that set them, and their words."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from flagboss.content.effect_words import LASTS, table_name
from flagboss.content.files import Entry
from flagboss.content.library import OWN_FIRE_TABLE, Content
from flagboss.content.tables import REPAIRABLE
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
ORDER = [effect["do"] for effect in EFFECTS.values()]
COUNTED = {
    "bonus": ("Bonus to later rolls", -9),
    "fires": ("Fires (− puts out)", -9),
    "slow": ("Move lost, in cm", 1),
}
REPAIRS = {0: "Never"} | {roll: f"{roll}+" for roll in range(2, 7)}
Change = Callable[[list[Entry], str], None]


def table_names(content: Content) -> dict[str, str]:
    return {table.id: table.name for table in content.tables.values()}


def effect_controls(
    content: Content,
    effects: list[Entry],
    change: Change,
    pick_table: Callable[[Callable[[str], None]], None],
) -> Node:
    def toggle(effect: Entry) -> None:
        others = [each for each in effects if each["do"] != effect["do"]]
        added = sorted([*effects, effect], key=lambda each: ORDER.index(each["do"]))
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
                    table_name(effect["table"], table_names(content)),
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
