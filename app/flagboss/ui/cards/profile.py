"""A machine's name, figures, shields and special rules."""

from functools import partial
from typing import Any

from flagboss.content.editing.machines import TEMPLATES, MachineDraft
from flagboss.ui.cards import entries
from flagboss.ui.cards.form import Form, labelled, number_box, text_box
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Column, Flow, Grid, Node, choices, section

SHIELDS = {"": "None", "void": "Void shields", "power": "Power fields", "kustom": "Kustom field"}


def profile(shell: Shell, machine: MachineDraft) -> Node:
    sheet, card = Form(machine.draft, "units", machine.unit), Form(machine.draft, "datacards", machine.id)
    blast = text_box(
        "Blast", card["blast"], lambda dice, box: machine.change_with_rules(box, blast=dice), "None"
    )
    return Column(
        labelled("Name", text_box("Name", card["name"], lambda name, _: machine.rename(name))),
        entries.profile(sheet),
        machine.card and entries.army_card(shell, Form(machine.draft, "cards", machine.card)),
        _shields(machine),
        Grid(
            machine.hit_by == TEMPLATES and card.number("Wounds, if it is a creature", "wounds"),
            labelled(card.marked("Dice for the blast when it dies, in cm", "blast"), blast),
            least=340,
            most=2,
        ),
        entries.rules(shell, sheet),
        machine.hit_by == TEMPLATES and _drawings(machine),
        gap=14,
    )


def _drawings(machine: MachineDraft) -> Node:
    drawn = {card.figure: card.name for card in machine.draft.under.datacards.values() if card.views}
    names = drawn | {"titan": "Plain armour"}
    figure, change = machine.figures["figure"], machine.change
    buttons = choices(names, figure, lambda each: change(figure=each), "Drawn as")
    return labelled("Drawn under its templates as", Flow(buttons, gap=4))


def _shields(machine: MachineDraft) -> Node:
    change, shields = machine.change_shields, machine.figures.get("shields") or {}
    sound, kind = machine.draft.content.datacards[machine.id].shields, shields.get("kind", "")

    def put(figure: str, value: Any, typing: str = "") -> None:
        change(typing, **{figure: value})

    number = str(shields.get("number", 0))
    how_many = number_box(
        "Shields",
        int(number) if number.isdecimal() else number,
        lambda n, box: put("number", str(n), box),
    )
    details = Grid(
        labelled(f"How many, or the dice{sound.mark('number') if sound else ''}", how_many),
        (
            machine.parts("cars")
            and labelled(
                "For each car",
                number_box("For each car", shields.get("per_car", 0), partial(put, "per_car")),
            )
        )
        or None,
        least=220,
        most=2,
    )
    kinds = Flow(choices(SHIELDS, kind, partial(put, "kind"), "Shields"), gap=4)
    return section("Shields", kinds, kind and details)
