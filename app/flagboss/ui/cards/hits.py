"""Where a machine is hit: pick a location as the brush, then paint squares or bands with it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from flagboss.content import ranges, squares
from flagboss.content.datacards import MISS, MOST_SQUARES
from flagboss.content.files import Entry
from flagboss.content.machines import LOCATION_TABLE, ONE_SAVE, SIDES, TEMPLATES, MachineDraft
from flagboss.ui.cards.dice_and_ranges import dice_controls, faults, range_controls
from flagboss.ui.cards.form import Form, labelled, text_box
from flagboss.ui.cards.table import pick_table
from flagboss.ui.kit import (
    TOUCH,
    Board,
    Button,
    Column,
    Field,
    Flow,
    Grid,
    Grow,
    Leaf,
    Node,
    Panel,
    Row,
    Stepper,
    Text,
    Theme,
    choices,
)
from flagboss.ui.kit.layout import plate
from flagboss.ui.kit.text import write
from flagboss.ui.shell import Shell

WAYS = {TEMPLATES: "Templates", LOCATION_TABLE: "Location table", ONE_SAVE: "One save"}
SAVES = {save: f"{save}+" for save in range(1, 7)}
TONES = ("ork", "squat", "accent", "shield", "fire", "danger", "good")
OPPOSITE = {"rear": "front", "front": "rear", "left": "right", "right": "left"}
LARGEST = 60
BRUSHES = 270
"""The width that the brushes need, to stand beside the template."""


@dataclass
class Swatch(Leaf):
    """A square of the template, or a brush."""

    label: str
    save: str
    tone: str
    on: bool = False

    def width(self, theme: Theme) -> int:
        return theme.scaled(LARGEST)

    def measure(self, theme: Theme, width: int) -> int:
        return max(TOUCH, theme.line_height("tiny") + theme.line_height("strong") + 4)

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        fill = theme.blend(self.tone, 0.24, "panel") if self.tone else "panel"
        plate(
            painter,
            rect.adjusted(1, 1, -1, -1),
            theme,
            fill,
            "ink" if self.on else "line",
            3 if self.on else 1,
        )
        tall = theme.line_height("tiny") + theme.line_height("strong") * bool(self.save)
        inside = rect.adjusted(0, (rect.height() - tall) // 2, 0, 0)
        label = theme.wrap(self.label, "tiny", rect.width() - 4, 1)
        inside.setTop(write(painter, theme, inside, label, "tiny", "ink", "centre"))
        write(painter, theme, inside, (self.save,), "strong", "ink", "centre")


class Hits:
    def __init__(self, shell: Shell, machine: MachineDraft) -> None:
        self.shell, self.machine = shell, machine
        self.view_id = self.brush = self.new_name = ""
        self.mirror = False
        self.locations: dict[str, Entry] = {}
        self.view: Entry = {}

    def node(self, width: int) -> Node:
        machine, views = self.machine, {view["id"]: view for view in self.machine.parts("views")}
        card = Form(machine.draft, "datacards", machine.id)
        ways = labelled(
            "It is hit on", Flow(choices(WAYS, machine.hit_by, machine.be_hit_by, "Hit on"), gap=4)
        )
        if not views:
            return Column(ways, Text("One unsaved hit destroys it. Its save is under Profile.", tone="quiet"))
        self.locations = {each["id"]: each for each in machine.parts("locations")}
        self.view = views.get(self.view_id) or next(iter(views.values()))
        self.brush = self.brush if self.brush in (*self.locations, MISS) else next(iter(self.locations))
        sides = choices(
            {key: view["name"] for key, view in views.items()}, self.view["id"], self._show, "View"
        )
        more = (
            Button(
                name, icon="plus", flat=True, name=f"Add a view: {name}", on_tap=partial(self._add_view, side)
            )
            for side, name in SIDES.items()
            if side not in views
        )
        remove = len(views) > 1 and Button(
            icon="bin",
            flat=True,
            name="Remove this view",
            on_tap=partial(machine.remove_part, "views", self.view["id"]),
        )
        brushes = labelled(card.marked("Paint with", "locations"), Flow(self._brushes(), gap=2))
        return Column(
            Flow(sides, more, remove, gap=4),
            Column(brushes, self._bands()) if self.view.get("dice") else self._template(width, brushes),
            self.brush != MISS and self._location(self.locations[self.brush]),
            Row(
                Grow(
                    Field(
                        self.new_name,
                        name="New location",
                        placeholder="Another location, such as Left leg",
                        on_change=partial(setattr, self, "new_name"),
                    )
                ),
                Button("Add it", icon="plus", name="Add the location", on_tap=self._add_location),
            ),
            ways,
            gap=12,
        )

    def _show(self, view_id: str) -> None:
        self.view_id = view_id

    def _add_view(self, view_id: str) -> None:
        self.machine.add_view(view_id)
        self.view_id = view_id

    def _add_location(self) -> None:
        self.brush, self.new_name = self.machine.add_location(self.new_name), ""

    def _swatch(self, location_id: str, **leaf: Any) -> Swatch:
        if not (location := self.locations.get(location_id)):
            return Swatch("", "", "", **leaf)
        save = (self.view["id"] == "rear" and location.get("rear_save")) or location["save"]
        kinds = list(dict.fromkeys(min(each, squares.twin(each, self.locations)) for each in self.locations))
        tone = TONES[kinds.index(min(location_id, squares.twin(location_id, self.locations))) % len(TONES)]
        return Swatch(location["short"], f"{save}+", tone, **leaf)

    def _name(self, location_id: str) -> str:
        return str(self.locations[location_id]["name"]) if location_id in self.locations else "Miss"

    def _brushes(self) -> Iterator[Node]:
        for each in (*self.locations, MISS):
            take = partial(setattr, self, "brush", each)
            swatch = self._swatch(each, on=each == self.brush, name=f"Brush: {self._name(each)}", on_tap=take)
            swatch.label = swatch.label or self._name(each)
            yield swatch

    def _template(self, width: int, brushes: Node) -> Node:
        grid = squares.squares_of(self.view["rows"])
        down, across = len(grid), len(grid[0])
        room = width - self.shell.theme.scaled(BRUSHES) - 12
        beside = across * TOUCH <= room
        size = max(min((room if beside else width) // across, LARGEST), TOUCH)
        cells = (
            (
                self._swatch(
                    each,
                    name=f"Row {r + 1} column {c + 1}: {self._name(each)}",
                    on_tap=partial(self._paint, r, c),
                ),
                (c * size, r * size, size, size),
            )
            for r, row in enumerate(grid)
            for c, each in enumerate(row)
        )
        board = Board(across * size, down * size, cells)
        other = self.machine.part("views", OPPOSITE.get(self.view["id"], ""))
        tools = Flow(
            Stepper("Across", across, lambda by: self._resize(down, across + by), grow=False),
            Stepper("Down", down, lambda by: self._resize(down + by, across), grow=False),
            Button(
                "Both halves",
                icon="flip",
                on=self.mirror,
                on_tap=partial(setattr, self, "mirror", not self.mirror),
            ),
            Button("Clear", on_tap=partial(self._draw, squares.blank(down, across))),
            other is not None
            and not other.get("dice")
            and Button(
                f"Mirror of {other['name'].lower()}", icon="copy", on_tap=partial(self._reflect, other)
            ),
        )
        if beside:
            return Row(board, Grow(Column(brushes, tools)), gap=12, top=True)
        return Column(brushes, board, tools)

    def _draw(self, grid: squares.Squares) -> None:
        self.machine.change_part("views", self.view["id"], rows=squares.rows_of(grid))

    def _paint(self, row: int, column: int) -> None:
        """A second tap with the same brush rubs it out."""
        grid = squares.squares_of(self.view["rows"])
        paint = MISS if grid[row][column] == self.brush else self.brush
        if self.mirror and self.view["id"] not in squares.OTHER_SIDE:
            grid[row][-1 - column] = squares.twin(paint, self.locations)
        grid[row][column] = paint
        self._draw(grid)

    def _resize(self, down: int, across: int) -> None:
        if min(down, across) >= 1 and max(down, across) <= MOST_SQUARES:
            self._draw(squares.resized(squares.squares_of(self.view["rows"]), down, across))

    def _reflect(self, other: Entry) -> None:
        grid = squares.squares_of(other["rows"])
        self._draw(squares.mirrored(grid, self.locations, swap_sides=other["id"] in squares.OTHER_SIDE))

    def _bands(self) -> Node:
        parts = [row.rstrip().rpartition(" ") for row in self.view["rows"]]
        printed, places = [each[0] for each in parts], [each[2] for each in parts]
        wrong, change = faults(printed), partial(self.machine.change_part, "views", self.view["id"])

        def put(spans: list[str], typing: str = "", where: list[str] = places) -> None:
            change(typing, rows=[f"{span} {place}" for span, place in zip(spans, where, strict=True)])

        def remove(n: int) -> None:
            put(ranges.without(printed, n), where=places[:n] + places[n + 1 :])

        def band(n: int) -> Node:
            paint = partial(put, printed, where=[*places[:n], self.brush, *places[n + 1 :]])
            row = Row(
                range_controls(printed, n, put),
                Grow(
                    Button(
                        self._name(places[n]),
                        lines=1,
                        name=f"Band {n + 1}: {self._name(places[n])}",
                        on_tap=paint,
                    )
                ),
                Button(
                    icon="bin",
                    flat=True,
                    name=f"Remove band {n + 1}",
                    enabled=len(places) > 1,
                    on_tap=partial(remove, n),
                ),
                gap=4,
            )
            return Column(wrong.get(n), row)

        add = Button(
            "Add a band",
            icon="plus",
            on_tap=lambda: put(ranges.with_another(printed), where=[*places, self.brush]),
        )
        # With no dice at all it would be a template, so an emptied box keeps a space.
        dice = dice_controls(
            self.view["dice"].strip(), printed, lambda text, box: change(box, dice=text or " "), put
        )
        return Column(dice, Grid(map(band, range(len(places))), add, least=360, most=2))

    def _location(self, location: Entry) -> Node:
        machine = self.machine

        def put(figure: str, value: Any, typing: str = "") -> None:
            """A save or table is shared with the twin on the other side, as long as the two agree."""
            other = self.locations[squares.twin(location["id"], self.locations)]
            shared = not typing and other.get(figure) == location.get(figure)
            with machine.draft.one_step(typing and f"{location['id']} {typing}"):
                for each in (location, other) if shared else (location,):
                    machine.change_part("locations", each["id"], **{figure: value})

        def saves(label: str, figure: str, options: dict[Any, str]) -> Node:
            return labelled(
                label, Flow(choices(options, location.get(figure), partial(put, figure), label), gap=2)
            )

        def switch(label: str, figure: str) -> Node:
            on = bool(location.get(figure))
            return Button(label, icon="tick" * on, on=on, on_tap=partial(put, figure, not on))

        content = machine.draft.content
        own = {each: (content.tables[each].name, "") for each in content.datacards[machine.id].tables}
        table = content.tables[location["table"]].name if location["table"] in content.tables else ""
        pick = partial(pick_table, self.shell, machine.draft, partial(put, "table"), own)
        return Panel(
            Flow(
                saves("Save", "save", SAVES),
                saves("From the rear", "rear_save", {None: "Same"} | SAVES),
                gap=14,
            ),
            Grid(
                labelled("Location", text_box("Location", location["name"], partial(put, "name"))),
                labelled("In a square", text_box("In a square", location["short"], partial(put, "short"))),
                labelled(
                    "Damage table",
                    Button(table, icon="dice", left=True, lines=1, name="Damage table", on_tap=pick),
                ),
                least=170,
                most=3,
            ),
            Flow(
                switch("A leg", "leg"),
                (machine.part("mounts", location["id"]) and switch("Hit even with no weapon", "solid"))
                or None,
                Button(
                    "Remove it",
                    icon="bin",
                    flat=True,
                    name="Remove this location",
                    on_tap=partial(machine.remove_location, location["id"]),
                ),
            ),
        )
