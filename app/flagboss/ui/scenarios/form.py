"""Writing a scenario by touch, with its map redrawn on every change."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from flagboss import limits
from flagboss.content.scenarios import model
from flagboss.content.scenarios.files import Raw, from_settings, save_scenario, settings_of
from flagboss.errors import BadInput
from flagboss.rules.scenarios.briefing import CM_AN_INCH
from flagboss.ui.scenarios import briefing  # noqa: F401 (registers the map's renderer)
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import (
    Button,
    Child,
    Column,
    Field,
    Flow,
    Grid,
    Grow,
    Node,
    Panel,
    Row,
    Stepper,
    Text,
    choices,
)
from flagboss.views.scenarios.briefing import map_with_key, rules

LAYOUTS = {"long-edges": "Long edges", "short-edges": "Short edges", "corners": "Corners"}
GIVERS = {"first": "Deployed first", "second": "Deployed second", "both": "Either side", "orks": "Orks"}
MOMENTS = {"set-up": "Set-up", "turn-start": "Turn start", "shooting": "Shooting", "turn-end": "Turn end"}
ORKS_FIRST = {"never": "Never", "optional": "Ask", "always": "Always"}
FARTHEST = 1000


class ScenarioForm(Screen):
    """`path` is the file that it came from, or None for a copy. Going back saves any change."""

    def __init__(
        self, shell: Shell, scenario: model.Scenario, path: Path | None, saved: Callable[[Path], object]
    ) -> None:
        super().__init__(shell)
        self.path, self.saved, self.problem = path, saved, ""
        self.draft, self.at_first = settings_of(scenario), settings_of(scenario)
        self.shown = scenario
        """The last draft that made sense."""
        self._put_aside: Raw = {}

    def title(self) -> str:
        return "Your scenario"

    def refresh(self) -> None:
        try:
            self.shown, self.problem = from_settings(self.draft), ""
        except BadInput as error:
            self.problem = str(error)
        super().refresh()

    def body(self) -> Node:
        draft = self.draft
        return Column(
            _words(draft, "name", "Name"),
            _words(draft, "about", "What it is about", rows=2),
            _part("Deployment", self._deployment(draft["deployment"])),
            self._optional("objectives", "Objectives", model.Objectives, self._objectives),
            self._optional("reserves", "Reserves", model.Reserves, _reserves),
            _part("First turn", _first_turn(draft["first_turn"])),
            self._optional("length", "Game length", model.Length, _length),
            _part(
                "Victory",
                _pick(draft["victory"], "by", "Won by", {"objectives": "Objectives", "points": "VP"}),
            ),
            self._list("orders", "Order", model.Order, _order),
            self._list("reminders", "Reminder", model.Reminder, _reminder),
        )

    def side(self) -> Node:
        return Column(
            map_with_key(self.shown, 260 if self.wide else 190), self.wide and rules(self.shown), gap=14
        )

    def footer(self) -> Node:
        problem = self.problem[:1].upper() + self.problem[1:]
        return Row(
            Grow(Text(problem, "strong", "danger", 2, icon="warning" if problem else "")),
            Button("Discard", on_tap=self.shell.back),
            Button("Save", icon="tick", solid=True, enabled=not problem, on_tap=self.save),
        )

    def escape(self) -> None:
        if self.draft == self.at_first:
            self.shell.back()
        else:
            self.save()

    def save(self) -> None:
        self.saved(save_scenario(from_settings(self.draft), self.shell.store.folder, self.path))
        self.shell.back()

    def _deployment(self, table: Raw) -> Iterator[Node]:
        step = 10 if table["unit"] == "cm" else 6
        yield _pick(table, "layout", "Areas", LAYOUTS)
        yield _labelled(
            "Measured in", choices({"inches": "Inches", "cm": "cm"}, table["unit"], self._convert, "Unit")
        )
        yield _numbers(
            _number(table, "width", "Table width", 12, FARTHEST, step),
            _number(table, "depth", "Table depth", 12, FARTHEST, step),
            _number(table, "gap", "From the centre line", 0, FARTHEST),
        )

    def _convert(self, unit: str) -> None:
        table = self.draft["deployment"]
        if unit != table["unit"]:
            table["unit"], factor = unit, CM_AN_INCH if unit == "cm" else 1 / CM_AN_INCH
            for part in (table, self.draft.get("objectives") or self._put_aside.get("objectives", {})):
                for key in part.keys() & {"width", "depth", "gap", "from_edge", "apart"}:
                    part[key] = round(part[key] * factor)

    def _objectives(self, objectives: Raw) -> Iterator[Node]:
        yield _labelled(
            "How many",
            Field(
                objectives["number"],
                name="How many objectives",
                most=12,
                placeholder="4, or D3+2",
                on_change=partial(objectives.__setitem__, "number"),
            ),
        )
        yield _numbers(
            _number(objectives, "from_edge", "From any edge", 0, FARTHEST),
            _number(objectives, "apart", "From each other", 0, FARTHEST),
        )

    def _optional(
        self, key: str, title: str, kind: Callable[[], model.Part], fields: Callable[[Raw], Child]
    ) -> Node:
        def switch(on: bool) -> None:
            if on and key not in self.draft:
                self.draft[key] = self._put_aside.get(key) or settings_of(kind())
            elif not on and key in self.draft:
                self._put_aside[key] = self.draft.pop(key)

        on = key in self.draft
        switches = choices({True: "Its own", False: "As usual"}, on, switch, title)
        return _part(title, on and fields(self.draft[key]), beside=switches)

    def _list(
        self,
        key: str,
        noun: str,
        kind: type[model.Order | model.Reminder],
        fields: Callable[[Raw, str], Child],
    ) -> Iterator[Node]:
        entries = self.draft[key]
        for place, entry in enumerate(entries):
            of = f"{noun} {place + 1}"
            remove = Button(icon="bin", flat=True, name=f"Remove {of}", on_tap=partial(entries.pop, place))
            name, text = _words(entry, "name", f"{of}: name"), _words(entry, "text", f"{of}: what it does", 2)
            yield _part(of, (name, text, fields(entry, of)), beside=remove)
        if len(entries) < model.MOST_RULES:
            title = "Add a once-a-game order" if key == "orders" else "Add a reminder"
            yield Flow(
                Button(title, icon="plus", on_tap=lambda: entries.append(settings_of(kind(name=noun))))
            )


def _part(title: str, fields: Child, beside: Child = None) -> Node:
    return Panel(Row(Grow(Text(title, "heading", "accent")), beside, gap=4), fields)


def _labelled(label: str, controls: Child) -> Node:
    return Row(Grow(Text(label)), Flow(controls, gap=4))


def _words(part: Raw, key: str, label: str, rows: int = 1) -> Node:
    change = partial(part.__setitem__, key)
    return Field(
        part[key], name=label, placeholder=label, rows=rows, most=limits.NAME_LENGTH, on_change=change
    )


def _pick(
    part: Raw, key: str, label: str, options: Mapping[str, str] | Mapping[bool, str], of: str = ""
) -> Node:
    buttons = choices(
        dict[object, str](options.items()), part[key], partial(part.__setitem__, key), of or label
    )
    return _labelled(label, buttons)


def _numbers(*steppers: Child) -> Node:
    return Grid(steppers, least=290, most=2, gap=16)


def _number(part: Raw, key: str, label: str, least: int, most: int, step: int = 1, shown: str = "{}") -> Node:
    def change(by: int) -> None:
        part[key] = min(max(part[key] + by * step, least), most)

    return Stepper(label, shown.format(part[key]), change)


def _reserves(reserves: Raw) -> Node:
    return _numbers(
        _number(reserves, "hq", "HQ at the start", 0, 20),
        _number(reserves, "troops", "Troops at the start", 0, 20),
        _number(reserves, "from_turn", "Roll from turn", 1, model.MOST_TURNS),
        _number(reserves, "arrive_on", "Arrive on", 1, 6, shown="{}+"),
        _number(reserves, "by_turn", "All in by turn", 1, model.MOST_TURNS),
    )


def _first_turn(first: Raw) -> Iterator[Node]:
    def harder(by: int) -> None:
        # "Never" is one step harder than a 6.
        first["seize_on"] = min(max((first["seize_on"] or 7) + by, 1), 7) % 7

    yield Stepper("Seized on", f"{first['seize_on']}+" if first["seize_on"] else "Never", harder)
    yield _pick(first, "orks_first", "Orks go first", ORKS_FIRST)


def _length(length: Raw) -> Node:
    rolls: list[int] = length["goes_on"]

    def extend(by: int) -> None:
        rolls[:] = [*rolls, 4][: model.MOST_TURNS] if by > 0 else rolls[:-1]

    def change(place: int, by: int) -> None:
        rolls[place] = min(max(rolls[place] + by, 1), 6)

    return _numbers(
        _number(length, "turns", "Turns for certain", 1, model.MOST_TURNS),
        Stepper("Turns rolled for", len(rolls), extend),
        (
            Stepper(f"Turn {length['turns'] + place + 1} on", f"{needs}+", partial(change, place))
            for place, needs in enumerate(rolls)
        ),
    )


def _order(order: Raw, of: str) -> Iterator[Node]:
    yield _pick(order, "given_by", "Given by", GIVERS, f"{of}: given by")
    yield _pick(order, "never_orks", "Orks may give it", {False: "Yes", True: "Never"}, f"{of}: Orks")
    yield _words(order, "endless", f"{of}: to let it be carried on, name the optional rule")
    if order["endless"]:
        yield _words(order, "endless_text", f"{of}: what carrying it on costs", rows=2)


def _reminder(reminder: Raw, of: str) -> Node:
    return _pick(reminder, "when", "Shown at", MOMENTS, f"{of}: shown at")
