"""Weapons, fitted on the machine's picture."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import ceil

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from flagboss.content.model.datacards import Datacard, Mount, Option, View
from flagboss.content.model.library import Content
from flagboss.memo import memoised
from flagboss.rules.epic.army import Fit
from flagboss.sheets.art.pen import outermost
from flagboss.sheets.art.silhouettes import layers
from flagboss.ui.armies.captions import DOT, weapon_caption
from flagboss.ui.armies.portraits import portrait
from flagboss.ui.kit import QtLeaf, Theme
from flagboss.ui.kit.icons import draw_icon
from flagboss.ui.kit.painting import plate, write
from flagboss.views.nodes import TOUCH, Board, Box, Button, Column, Drawing, Grid, Node, Text, section

LEAST_SQUARE, LABEL = 72, 36


@dataclass
class Socket(QtLeaf):
    """A mount on the picture: a plus when it is empty, else its weapon's name."""

    weapon: str
    on: bool

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        fill, ink = ("accent", "ground") if self.on else ("panel", "ink")
        if not self.weapon:
            plus = QRect(0, 0, 40, 40)
            plus.moveCenter(rect.center())
            plate(painter, plus, theme, fill, "accent", 2)
            draw_icon(painter, "plus", plus.adjusted(8, 8, -8, -8), theme[ink])
            return
        # Only a label along the bottom is painted, to hide little of the picture.
        # A socket is as big as the picture allows, so its words cannot grow with the text size.
        theme = theme.unscaled
        step, room = theme.line_height("tiny"), rect.width() - 6
        whole_words = all(theme.width(word, "tiny") - 1 <= room for word in self.weapon.split())
        lines = theme.wrap(self.weapon, "tiny", room, min(rect.height() // step, 3) if whole_words else 1)
        label = rect.adjusted(0, max(rect.height() - len(lines) * step - 8, 0), 0, 0)
        plate(painter, label, theme, fill, "quiet")
        top = (label.height() - len(lines) * step) // 2
        write(painter, theme, label.adjusted(0, top, 0, 0), lines, "tiny", ink, "centre")


@memoised
def _layer(nth: int, drawing: Drawing, square: float) -> tuple[Node, Box]:
    """Cropped to its shapes, so that fitting a weapon paints that weapon and not the whole machine."""
    left, top, *_ = drawing.bounds
    west, north, east, south = outermost(drawing.shapes)
    x, y = int((west - left) * square), int((north - top) * square)
    wide, tall = ceil((east - left) * square) - x, ceil((south - top) * square) - y
    bounds = left + x / square, top + y / square, wide / square, tall / square
    return replace(drawing, bounds=bounds), (x, y, wide, tall)


def _lowest_square(view: View, mount: Mount) -> tuple[int, int]:
    row = max(n for n, squares in enumerate(view.grid) if mount.id in squares)
    columns = [n for n, square in enumerate(view.grid[row]) if square == mount.id]
    return row, columns[len(columns) // 2]


class Mounts:
    def __init__(self, content: Content, fit: Fit, change: Callable[..., None]) -> None:
        self.content, self.change = content, change
        self.datacard: Datacard = content.datacards[fit.datacard]
        self.chosen = next(
            (each for each in self.datacard.mounts if each.id not in fit.weapons), self.datacard.mounts[0]
        )

    def picture(self, fit: Fit, width: int, height: int) -> Node:
        if not self.datacard.views:
            return Column()
        view = self.datacard.views[0]
        drawing = portrait(self.content, self.datacard.id, height, fit.weapons)
        left, top, across, down = drawing.bounds
        square = min(width / across, max(height / down, LEAST_SQUARE))
        size = round(across * square), round(down * square)
        children: list[tuple[Node, Box]] = [
            _layer(nth, replace(drawing, shapes=shapes), square)
            for nth, shapes in enumerate(layers(self.datacard, view, fit.weapons))
            if shapes
        ]
        squares = {mount.id: _lowest_square(view, mount) for mount in self._pictured()}
        for mount in self._pictured():
            row, column = squares[mount.id]
            # The name hangs below the weapon, unless another socket or the ground is there.
            hangs = row + 1 < len(view.grid) and (row + 1, column) not in squares.values()
            name = self._weapon_name(fit, mount)
            wide = max(int(square) - 4, TOUCH)
            tall = wide + (LABEL if name and hangs else 0)
            x, y = (column + 0.5 - left) * square - wide / 2, (row - top) * square
            socket = Socket(
                name.removesuffix(" Turret"),
                mount is self.chosen,
                name=f"{mount.name}: {name or 'empty'}",
                on_tap=partial(self._choose, mount),
            )
            children.append((socket, (round(x), round(y), wide, tall)))
        return Board(*size, children)

    def options(self, fit: Fit) -> Node:
        mount, pictured = self.chosen, self._pictured()
        hidden = [
            Button(
                each.name,
                sub=self._weapon_name(fit, each),
                on=each is mount,
                on_tap=partial(self._choose, each),
            )
            for each in self.datacard.mounts
            if each not in pictured
        ]
        spares = [
            Button(
                f"Take off {self.content.weapons[weapon].name}",
                icon="bin",
                left=True,
                on_tap=partial(self._drop_spare, fit, place),
            )
            for place, weapon in enumerate(fit.spare)
        ]
        empty = Button(
            "Leave it empty", left=True, on=mount.id not in fit.weapons, on_tap=partial(self._fit, fit, "")
        )
        return Column(
            hidden and Grid(hidden, least=140),
            Text(mount.name, "heading"),
            Text(f"Fire arc {mount.arc}{self.datacard.mark('mounts')}", "small", "quiet"),
            Grid(
                (self._option(fit, option) for option in mount.options),
                not mount.required and empty,
                least=340,
            ),
            section("Weapons with no mount", spares),
        )

    def _pictured(self) -> list[Mount]:
        shown = {square for view in self.datacard.views[:1] for row in view.grid for square in row}
        return [mount for mount in self.datacard.mounts if mount.id in shown]

    def _weapon_name(self, fit: Fit, mount: Mount) -> str:
        return self.content.weapons[fit.weapons[mount.id]].name if mount.id in fit.weapons else ""

    def _option(self, fit: Fit, option: Option) -> Node:
        weapon = self.content.weapons[option.weapon]
        about = (
            weapon_caption(weapon),
            weapon.rounds and f"{len(weapon.rounds)} kinds of round",
            option.carries and f"With its own {self.content.weapons[option.carries].name}",
            weapon.one_per_machine and "One at most",
        )
        return Button(
            weapon.name,
            name=f"Fit {weapon.name}",
            sub=DOT.join(part for part in about if part),
            tail=f"+{option.points}{option.mark('points')}",
            lines=3,
            on=fit.weapons.get(self.chosen.id) == option.weapon,
            on_tap=partial(self._fit, fit, option.weapon),
        )

    def _choose(self, mount: Mount) -> None:
        self.chosen = mount

    def _fit(self, fit: Fit, weapon: str) -> None:
        """Then on to the next empty mount, so that a whole Gargant is one tap a weapon."""
        weapons = {mount: each for mount, each in (fit.weapons | {self.chosen.id: weapon}).items() if each}
        spare = list(fit.spare)
        if weapon in spare and weapons != fit.weapons:
            spare.remove(weapon)
        self.change(weapons=weapons, spare=tuple(spare))
        later = self.datacard.mounts[self.datacard.mounts.index(self.chosen) + 1 :]
        self.chosen = next((mount for mount in later if mount.id not in weapons), self.chosen)

    def _drop_spare(self, fit: Fit, place: int) -> None:
        self.change(spare=fit.spare[:place] + fit.spare[place + 1 :])
