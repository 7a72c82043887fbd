"""A machine's locations: the name, usual save and damage table of each, and what lies beside it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flagboss.content.editing import squares
from flagboss.content.editing.machines import ONE_SAVE, MachineDraft, other_hand
from flagboss.content.editing.unofficial import saves_shown
from flagboss.content.loading.card_file import Entry
from flagboss.ui.cards.form import Form, labelled, switch, text_box
from flagboss.ui.cards.hits import ways_to_be_hit
from flagboss.ui.cards.listing import PickScreen
from flagboss.ui.cards.swatches import SAVES, save_buttons
from flagboss.ui.cards.table import pick_table
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Field, Flow, Grid, Grow, Node, Panel, Row, Text, choices


class Locations:
    def __init__(self, shell: Shell, machine: MachineDraft) -> None:
        self.shell, self.machine = shell, machine
        self.chosen = self.new_name = ""
        self.twin_too = True

    def node(self) -> Node:
        machine, locations = self.machine, self.machine.locations
        if machine.hit_by == ONE_SAVE or not locations:
            advice = "Only a machine that is hit on templates or a location table has locations."
            return Column(ways_to_be_hit(machine), Text(advice, tone="quiet"))
        if self.chosen not in locations:
            self.chosen = next(iter(locations))
        card = Form(machine.draft, "datacards", machine.id)
        wreckage = self._chooser(
            "A hit on a destroyed location strikes",
            card["wreckage"],
            "That same location",
            lambda each: machine.change(wreckage=each),
        )
        buttons = Grid(map(self._button, locations.values()), least=140, gap=4)
        return Column(
            labelled(card.marked("Locations and their saves", "locations"), buttons),
            self._adding(locations[self.chosen]),
            self._details(locations[self.chosen]),
            Grid(wreckage, least=340, most=2),
            gap=12,
        )

    def _button(self, location: Entry) -> Node:
        card = self.machine.draft.content.datacards[self.machine.id]
        sound = any(each.id == location["id"] for each in card.locations)
        return Button(
            location["name"] or "Unnamed",
            sub=saves_shown(card, location["id"]) if sound else "",
            lines=1,
            on=location["id"] == self.chosen,
            name=f"Location: {location['name']}",
            on_tap=partial(setattr, self, "chosen", location["id"]),
        )

    def _adding(self, chosen: Entry) -> Node:
        box = Field(
            self.new_name,
            name="New location",
            placeholder="Another, such as Left leg",
            on_change=partial(setattr, self, "new_name"),
        )
        twin = other_hand(chosen["name"])
        missing = all(each["name"] != twin for each in self.machine.locations.values())
        return Row(
            Grow(box),
            Button("Add it", icon="plus", name="Add the location", on_tap=lambda: self._add(self.new_name)),
            missing
            and Button(twin, icon="flip", lines=1, name=f"Add {twin}", on_tap=partial(self._add, twin)),
            gap=4,
        )

    def _add(self, name: str) -> None:
        self.chosen, self.new_name = self.machine.add_location(name), ""

    def _put(self, figure: str, value: Any, typing: str = "") -> None:
        self.machine.change_location(self.chosen, figure, value, typing, self.twin_too)

    def _details(self, location: Entry) -> Node:
        machine, put = self.machine, self._put
        twin = machine.locations[squares.twin(location["id"], machine.locations)]
        rear_saves: dict[int | None, str] = {None: "Same"}
        rear_saves.update(SAVES.items())
        rear = choices(rear_saves, location.get("rear_save"), partial(put, "rear_save"), "From the rear")
        remove = Button(
            "Remove it",
            icon="bin",
            flat=True,
            name="Remove this location",
            on_tap=partial(machine.remove_location, location["id"]),
        )
        return Panel(
            Grid(
                labelled("Name", text_box("Location", location["name"], partial(put, "name"))),
                labelled("In a square", text_box("In a square", location["short"], partial(put, "short"))),
                labelled("Damage table", self._table(location)),
                self._chooser("Beside it", location.get("beside", ""), "Nothing", partial(put, "beside")),
                least=160,
                most=4,
            ),
            Flow(
                save_buttons("Usual save", "Save", location["save"], partial(put, "save")),
                labelled("From the rear", Flow(rear, gap=2)),
                gap=12,
            ),
            Flow(
                twin["id"] != location["id"]
                and switch(
                    f"Change {twin['short']} too",
                    self.twin_too,
                    partial(setattr, self, "twin_too"),
                    "Change its twin too",
                ),
                switch("A leg", bool(location.get("leg")), partial(put, "leg")),
                switch("Hit even with no weapon", bool(location.get("solid")), partial(put, "solid")),
                remove,
                gap=4,
            ),
            edge="accent",
            gap=12,
        )

    def _table(self, location: Entry) -> Node:
        draft, tables = self.machine.draft, self.machine.draft.content.tables
        own = {each: (tables[each].name, "") for each in draft.content.datacards[self.machine.id].tables}
        name = tables[location["table"]].name if location["table"] in tables else ""
        pick = partial(pick_table, self.shell, draft, partial(self._put, "table"), own)
        short = name.removeprefix(f"{self.machine.figures['name']} ")
        return Button(short, icon="dice", left=True, lines=1, name="Damage table", on_tap=pick)

    def _chooser(self, label: str, location_id: str, none: str, then: Callable[[str], object]) -> Node:
        """A button that names a location, or none, and opens the list of them."""
        options = {"": (none, "")} | {key: (each["name"], "") for key, each in self.machine.locations.items()}
        button = Button(
            options.get(location_id, options[""])[0],
            icon="target",
            left=True,
            lines=1,
            name=label,
            on_tap=lambda: self.shell.push(PickScreen(self.shell, f"{label}…", options, then)),
        )
        return labelled(label, button)
