"""Where a machine is hit: select a square or a band, then give it a location and a save."""

from collections.abc import Callable, Iterator
from functools import partial

from flagboss.content.editing import ranges, squares
from flagboss.content.editing.machines import LOCATION_TABLE, ONE_SAVE, SIDES, TEMPLATES, MachineDraft
from flagboss.content.editing.squares import Spot, Squares
from flagboss.content.loading.card_file import Entry
from flagboss.content.model.datacards import MISS, MOST_SQUARES, location_of, own_save
from flagboss.errors import BadInput
from flagboss.ui.cards.dice_and_ranges import dice_controls, faults, range_controls
from flagboss.ui.cards.form import labelled
from flagboss.ui.cards.swatches import Swatch, save_buttons, tones
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import (
    TOUCH,
    Board,
    Button,
    Column,
    Flow,
    Grow,
    Node,
    Panel,
    Row,
    Stepper,
    Text,
    choices,
)

WAYS = {TEMPLATES: "Templates", LOCATION_TABLE: "Location table", ONE_SAVE: "One save"}
OPPOSITE = {"rear": "front", "front": "rear", "left": "right", "right": "left"}
LARGEST_SQUARE = 72
KEYS_WIDTH = 390
"""What the keys and saves need, to stand beside the template."""
BESIDE_GAP = 16


def ways_to_be_hit(machine: MachineDraft) -> Node:
    return labelled("It is hit on", Flow(choices(WAYS, machine.hit_by, machine.be_hit_by, "Hit on"), gap=4))


class Hits:
    def __init__(self, shell: Shell, machine: MachineDraft, edit_location: Callable[[str], None]) -> None:
        self.shell, self.machine, self.edit_location = shell, machine, edit_location
        self.view_id = ""
        self.selected: Spot | None = None
        self.both_halves = False
        # These three are read afresh for each drawing.
        self.view: Entry = {}
        self.locations: dict[str, Entry] = {}
        self.tones: dict[str, str] = {}

    @property
    def grid(self) -> Squares:
        return squares.squares_of(self.view)

    @property
    def has_bands(self) -> bool:
        return bool(self.view.get("dice"))

    @property
    def mirroring(self) -> bool:
        """Whether a change is made to both halves. A side view and a location table have none."""
        return self.both_halves and not self.has_bands and self.view["id"] not in squares.OTHER_SIDE

    def node(self, width: int) -> Node:
        views, ways = {view["id"]: view for view in self.machine.parts("views")}, ways_to_be_hit(self.machine)
        if not views:
            return Column(ways, Text("One unsaved hit destroys it. Its save is under Profile.", tone="quiet"))
        self.view = views.get(self.view_id) or next(iter(views.values()))
        self.locations = self.machine.locations
        self.tones = tones(self.locations)
        self._settle_selection()
        editor = self._bands() if self.has_bands else self._template(width)
        return Column(self._views(views), self._overall_save(), editor, ways, gap=14)

    def _overall_save(self) -> Node | None:
        """For a creature, whose squares then give the roll for a critical hit."""
        if not self.machine.figures.get("wounds"):
            return None

        def put(save: int | None) -> None:
            self.machine.change_part("views", self.view["id"], save=save)

        saves = {None: "By square"} | {save: f"{save}+" for save in range(1, 7)}
        buttons = Flow(choices(saves, self.view.get("save"), put, "Overall save"), gap=4)
        return labelled("One save for this view; each square is then a critical roll", buttons)

    def _settle_selection(self) -> None:
        """Lets go of a square that is no longer there. A blank template starts at its first."""
        grid = self.grid
        if self.selected and (self.selected[0] >= len(grid) or self.selected[1] >= len(grid[0])):
            self.selected = None
        if not self.selected and all(each == MISS for row in grid for each in row):
            self.selected = (0, 0)

    def _views(self, views: dict[str, Entry]) -> Node:
        names = {key: view["name"] for key, view in views.items()}
        more = (
            Button(
                name, icon="plus", flat=True, name=f"Add a view: {name}", on_tap=partial(self._add_view, side)
            )
            for side, name in SIDES.items()
            if side not in views
        )
        remove = len(views) > 1 and Button(
            icon="bin", flat=True, name="Remove this view", on_tap=self._remove_view
        )
        return Flow(choices(names, self.view["id"], self._show, "View"), more, remove, gap=4)

    def _show(self, view_id: str) -> None:
        self.view_id, self.selected = view_id, None

    def _add_view(self, view_id: str) -> None:
        self.machine.add_view(view_id)
        self._show(view_id)

    def _remove_view(self) -> None:
        self.machine.remove_part("views", self.view["id"])
        self._show("")

    def _select(self, spot: Spot) -> None:
        self.selected = spot

    def _save(self, square: str) -> int:
        return squares.save_of(square, self.locations[location_of(square)], self.view["id"])

    def _described(self, square: str) -> str:
        location = self.locations.get(location_of(square))
        return f"{location['name']} {self._save(square)}+" if location else "Miss"

    def _pad(self) -> Node:
        """The keys that give the selected square its location, and its saves."""
        noun = "band" if self.has_bands else "square"
        if not self.selected:
            hint = Text("Tap a square to change its location or its save.", tone="quiet", icon="info")
            return Column(labelled("Locations", Flow(self._keys(""), gap=2)), hint, gap=12)
        square = self.grid[self.selected[0]][self.selected[1]]
        keys = labelled(f"This {noun} is", Flow(self._keys(location_of(square)), gap=2))
        if not (location := self.locations.get(location_of(square))):
            advice = (
                "Tap its location. The next blank square is then selected, so you can key in the whole card."
            )
            return Column(keys, not self.has_bands and Text(advice, "small", "quiet", icon="info"), gap=12)
        together = self._with_twin(location["id"])
        usual = squares.usual_save(location, self.view["id"])
        own = f"The dot marks a save of its own. {location['name']} is usually {usual}+."
        names = " and ".join(self.locations[each]["short"] for each in together)
        return Column(
            keys,
            save_buttons(f"This {noun} saves on", f"This {noun}", self._save(square), self._save_alone),
            save_buttons(
                f"Every {names} {noun} saves on",
                f"Every {noun}",
                self._common_save(together),
                partial(self.machine.save_together, together),
            ),
            own_save(square) is not None and not self.has_bands and Text(own, "small", "quiet"),
            gap=12,
        )

    def _keys(self, current: str) -> Iterator[Node]:
        for each, location in self.locations.items():
            name, place = f"Place: {location['name']}", partial(self._place, each)
            yield Swatch(
                location["short"], tone=self.tones[each], on=each == current, name=name, on_tap=place
            )
        yield Swatch("Miss", on=current == MISS, name="Place: Miss", on_tap=partial(self._place, MISS))
        edit = partial(self.edit_location, current)
        yield Button(icon="pencil", flat=True, name="Add or change locations", on_tap=edit)

    def _with_twin(self, location_id: str) -> list[str]:
        twin = squares.twin(location_id, self.locations)
        return [location_id, twin] if self.mirroring and twin != location_id else [location_id]

    def _common_save(self, location_ids: list[str]) -> int | None:
        """The save that these locations' squares share, or None if they differ."""
        saves = {
            squares.save_of(square, self.locations[location_of(square)], view["id"])
            for view in self.machine.parts("views")
            for row in squares.squares_of(view)
            for square in row
            if location_of(square) in location_ids
        }
        return saves.pop() if len(saves) == 1 else None

    def _place(self, location_id: str) -> None:
        """Filling a blank square moves on to the next, if that is blank too."""
        if not self.selected:
            raise BadInput("First tap the square that you want to change.")
        grid, (row, column) = self.grid, self.selected
        was = grid[row][column]
        square = was if location_of(was) == location_id else location_id
        grid[row][column] = square
        if self.mirroring and (opposite := len(grid[row]) - 1 - column) != column:
            grid[row][opposite] = squares.twin_square(square, self.locations)
        self._draw(grid)
        after = squares.following(grid, self.selected, left_half=self.mirroring)
        if was == MISS and not self.has_bands and after and grid[after[0]][after[1]] == MISS:
            self.selected = after

    def _save_alone(self, save: int) -> None:
        """Gives one square a save of its own.

        With both halves on, the opposite square takes it too, if it is the same location or its twin.
        """
        if not self.selected:
            return
        grid, (row, column) = self.grid, self.selected
        together = self._with_twin(location_of(grid[row][column]))
        for each in (column, -1 - column) if self.mirroring else (column,):
            if (location_id := location_of(grid[row][each])) in together:
                grid[row][each] = squares.with_save(self.locations[location_id], self.view["id"], save)
        self._draw(grid)

    def _draw(self, grid: Squares) -> None:
        if grid != self.grid:
            self.machine.change_part("views", self.view["id"], rows=squares.rows_for(self.view, grid))

    def _template(self, width: int) -> Node:
        grid = self.grid
        down, across = len(grid), len(grid[0])
        room = width - self.shell.theme.scaled(KEYS_WIDTH) - BESIDE_GAP
        beside = across * TOUCH <= room
        size = max(min((room if beside else width) // across, LARGEST_SQUARE), TOUCH)
        if not beside:
            # The keys go below, and should be in reach without scrolling.
            size = min(size, max(LARGEST_SQUARE * 4 // down, TOUCH))
        cells = (
            (self._square(square, (row, column)), (column * size, row * size, size, size))
            for row, line in enumerate(grid)
            for column, square in enumerate(line)
        )
        board, pad = Board(across * size, down * size, cells), self._pad()
        editor = Row(board, Grow(pad), gap=BESIDE_GAP, top=True) if beside else Column(board, pad)
        return Column(editor, self._tools(down, across), gap=14)

    def _square(self, square: str, spot: Spot) -> Node:
        location = self.locations.get(location_of(square))
        return Swatch(
            location["short"] if location else "",
            f"{self._save(square)}+" if location else "",
            self.tones.get(location_of(square), ""),
            on=spot == self.selected,
            dotted=own_save(square) is not None,
            name=f"Row {spot[0] + 1} column {spot[1] + 1}: {self._described(square)}",
            on_tap=partial(self._select, spot),
        )

    def _tools(self, down: int, across: int) -> Node:
        other = self.machine.part("views", OPPOSITE.get(self.view["id"], ""))
        halves = Button(
            "Both halves",
            icon="flip",
            on=self.both_halves,
            on_tap=partial(setattr, self, "both_halves", not self.both_halves),
        )
        size = Flow(
            Stepper("Across", across, lambda by: self._resize(down, across + by), grow=False),
            Stepper("Down", down, lambda by: self._resize(down + by, across), grow=False),
            gap=20,
        )
        fills = Flow(
            self.view["id"] not in squares.OTHER_SIDE and halves,
            other is not None
            and not other.get("dice")
            and Button(
                f"Mirror of {other['name'].lower()}", icon="copy", on_tap=partial(self._reflect, other)
            ),
            Button("Clear", icon="close", on_tap=partial(self._start_over, squares.blank(down, across))),
            gap=4,
        )
        return Column(fills, size)

    def _resize(self, down: int, across: int) -> None:
        if min(down, across) >= 1 and max(down, across) <= MOST_SQUARES:
            self._draw(squares.resized(self.grid, down, across))

    def _reflect(self, other: Entry) -> None:
        swap_sides = other["id"] in squares.OTHER_SIDE
        self._start_over(squares.mirrored(squares.squares_of(other), self.locations, swap_sides))

    def _start_over(self, grid: Squares) -> None:
        self._draw(grid)
        self.selected = None

    def _bands(self) -> Node:
        printed, places = squares.ranges_of(self.view), [square for (square,) in self.grid]
        wrong, change = faults(printed), partial(self.machine.change_part, "views", self.view["id"])

        def put(spans: list[str], typing: str = "", where: list[str] = places) -> None:
            change(typing, rows=[f"{span} {place}" for span, place in zip(spans, where, strict=True)])

        def add() -> None:
            put(ranges.with_another(printed), where=[*places, MISS])
            self.selected = (len(places), 0)

        def remove(n: int) -> None:
            put(ranges.without(printed, n), where=places[:n] + places[n + 1 :])
            self.selected = None

        def band(n: int) -> Node:
            words = self._described(places[n])
            select = Button(
                words,
                lines=1,
                on=self.selected == (n, 0),
                name=f"Band {n + 1}: {words}",
                on_tap=partial(self._select, (n, 0)),
            )
            drop = Button(
                icon="bin",
                flat=True,
                name=f"Remove band {n + 1}",
                enabled=len(places) > 1,
                on_tap=partial(remove, n),
            )
            row = Row(range_controls(printed, n, put), Grow(select), drop, gap=4)
            return Column(wrong.get(n), Panel(row, self._pad(), edge="accent") if select.on else row)

        # With no dice at all it would be a template, so an emptied box keeps a space.
        dice = dice_controls(
            self.view["dice"].strip(), printed, lambda text, box: change(box, dice=text or " "), put
        )
        another = Button("Add a band", icon="plus", on_tap=add)
        return Column(labelled("Dice", dice), map(band, range(len(places))), Flow(another), gap=6)
