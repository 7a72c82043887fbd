"""Fits out one war machine: its name and Kaptin, and its weapons or cars."""

from collections.abc import Callable, Collection
from functools import partial

from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.model.library import Content
from flagboss.rules.core.ids import new_id
from flagboss.rules.epic.army import (
    BATTLECARS,
    Fit,
    battlecar_cards,
    machine_points,
    new_fit,
    single_card,
    with_more_cars,
)
from flagboss.rules.epic.army.editing import identity, known_machines
from flagboss.rules.epic.army.fit_rules import fit_faults, train_lengths
from flagboss.ui.armies.captions import data_sheet, fit_caption, warnings
from flagboss.ui.armies.cars import Cars
from flagboss.ui.armies.mounts import Mounts
from flagboss.ui.armies.own_cards import usable_armies
from flagboss.ui.armies.portraits import portrait
from flagboss.ui.kit.warm_up import Pages
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import PAD, Button, Column, Field, Grid, Grow, Node, Row, Text, section

BARS_AND_NAME = 220
"""The height that the picture cannot have."""


def bare_machines(content: Content, screen: Screen) -> Pages:
    """To warm up: each machine as a `FitScreen` of this screen's size would open on it."""
    width, height = _picture_room(screen)
    for datacard in content.datacards.values():
        if parts := _parts(content, fit := new_fit(content, datacard.id), lambda **changes: None):
            lengths = train_lengths(content) if datacard.cars else ()
            for each in (fit, *(with_more_cars(content, fit, n - len(fit.cars)) for n in lengths)):
                yield parts.picture(each, width, height), width
            yield parts.options(fit), screen.side_page.width() - 2 * PAD


def _parts(content: Content, fit: Fit, change: Callable[..., None]) -> Cars | Mounts | None:
    datacard = content.datacards[fit.datacard]
    kind = Cars if datacard.cars else Mounts if datacard.mounts else None
    return kind(content, fit, change) if kind else None


def _picture_room(screen: Screen) -> tuple[int, int]:
    width = round(screen.width() * (1 - screen.side_share if screen.wide else 1)) - 2 * PAD
    return width, round(screen.height() * (1 if screen.wide else 0.7)) - BARS_AND_NAME


class FitScreen(Screen):
    """Fits out one war machine.

    It closes itself, by Done or Back, and then calls `done`. `changed` hears of every change as it is made.
    `taken` holds the ids of machines that are in use.
    """

    def __init__(
        self,
        shell: Shell,
        fit: Fit,
        content: Content,
        done: Callable[[Fit], None],
        changed: Callable[[Fit], None] | None = None,
        taken: Collection[str] = (),
    ) -> None:
        super().__init__(shell)
        self.fit, self.content, self.done, self.changed = fit, content, done, changed
        self.datacard = content.datacards[fit.datacard]
        self.unit = content.units[self.datacard.unit]
        known = known_machines(usable_armies(shell.store, shell.content))
        self.known = [each for each in known if each.datacard == fit.datacard and each.id not in taken]
        self.past: list[Fit] = []
        self.typing: Collection[str] = ()
        self.parts = _parts(content, fit, self._change)

    def title(self) -> str:
        return self.fit.name or self.datacard.name

    def tools(self) -> list[Node]:
        return [Button(icon="undo", under="Undo", enabled=bool(self.past), on_tap=self.undo)]

    def body(self) -> Node:
        leader = self.content.race(self.unit.race).commander
        width, height = _picture_room(self)
        name = Field(
            self.fit.name, name="Name", placeholder="Its name", on_change=partial(self._type, "name")
        )
        kaptin = Field(
            self.fit.kaptin, name=leader, placeholder=leader, on_change=partial(self._type, "kaptin")
        )
        return Column(
            Row(Grow(name), Grow(kaptin)),
            self.parts.picture(self.fit, width, height)
            if self.parts
            else portrait(self.content, self.datacard.id, min(height, 360)),
        )

    def side(self) -> Node:
        others = [
            Button(
                each.name,
                name=f"Field {each.name}",
                sub=fit_caption(self.content, each),
                icon="star",
                left=True,
                on_tap=partial(self._become, each),
            )
            for each in self.known
            if each.id != self.fit.id
        ]
        old = next((each for each in self.known if each.id == self.fit.id), None)
        renamed = old and identity(old) != identity(self.fit)
        return Column(
            old
            and renamed
            and Button(
                "Make it a different machine",
                sub=f"Otherwise it is {old.name} renamed, and keeps that record",
                left=True,
                on_tap=partial(self._change, id=new_id()),
            ),
            self.parts.options(self.fit) if self.parts else None,
            section("Or field one that you know", others and Grid(others, least=340)),
            section("Data sheet", data_sheet(self.content, self.unit)),
            Text(SOURCE_KEY, "tiny", "quiet"),
            gap=16,
        )

    def footer(self) -> Node:
        card = single_card(self.content, self.fit.datacard)
        cars = battlecar_cards(self.content, self.fit) * self.content.cards[BATTLECARS].points
        points = (
            f"{machine_points(self.content, self.fit) + cars:,}{card.mark('points') if card else ''} points"
        )
        return Row(
            Text(points, "heading"),
            Grow(Column(warnings(list(fit_faults(self.content, self.fit))[:2]), gap=2)),
            Button("Done", icon="tick", solid=True, on_tap=self.escape),
            gap=16,
        )

    def escape(self) -> None:
        # A known machine's name, typed out, means that machine.
        namesakes = [each.id for each in self.known if identity(each) == identity(self.fit)]
        if namesakes and self.fit.id not in namesakes:
            self._change(id=namesakes[0])
        self.shell.back()
        self.done(self.fit)

    def undo(self) -> None:
        if self.past:
            self.typing = ()
            self._show(self.past.pop())

    def _type(self, figure: str, text: str) -> None:
        self._change(**{figure: text.strip()})

    def _become(self, known: Fit) -> None:
        self._change(**known.model_dump(exclude={"boss"}))

    def _change(self, **changes: object) -> None:
        fit = self.fit.model_copy(update=changes)
        if fit == self.fit:
            return
        if changes.keys() != self.typing:
            self.past.append(self.fit)
        self.typing = changes.keys() if changes.keys() <= {"name", "kaptin"} else ()
        self._show(fit)

    def _show(self, fit: Fit) -> None:
        if self.changed:
            self.changed(fit)
        self.fit = fit
