"""What the campaign screens share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPixmap

from flagboss.rules.campaign.records import Fighter, Result, day
from flagboss.rules.campaign.story import Picture
from flagboss.rules.filers import FILERS
from flagboss.sheets.art.portraits import fit_by_names, portrait_of
from flagboss.sheets.layout.paper import Paper, chosen_paper
from flagboss.store.campaigns.filing import file_battles
from flagboss.store.campaigns.results import battle_counts
from flagboss.store.database import Store, StoreError
from flagboss.ui.kit import QtLeaf, Theme
from flagboss.ui.window.shell import Shell
from flagboss.ui.window.waiting import Waiting
from flagboss.views.nodes import Button, Column, Drawing, Node, Panel, Text

T = TypeVar("T")
TONES = ("green", "blue")
FEW_BATTLES = 100


def catch_up(shell: Shell) -> None:
    """Files every battle that has ended. On a disk that refuses, what is already filed can still be read."""
    try:
        file_battles(shell.store, FILERS)
    except StoreError as error:
        shell.tell(str(error), problem=True)


def counting(shell: Shell, count: Callable[[Store], T]) -> T:
    """Runs a tally of the results. If they are many it has a thread, so that the window stays alive."""
    if sum(battle_counts(shell.store).values()) <= FEW_BATTLES:
        return count(shell.store)
    return Waiting(shell, "Counting the kills", can_cancel=False).with_store(lambda store, _: count(store))


def paper(shell: Shell) -> Paper:
    return chosen_paper(shell.store.setting("paper"))


def figure(value: object, caption: str, tone: str = "accent") -> Node:
    number = Text(str(value), "display", tone, align="centre")
    return Panel(number, Text(caption, "small", "quiet", align="centre"), gap=0, pad=8)


def likeness(shell: Shell, fighter: Fighter, tall: int) -> Node | None:
    card = shell.content.datacards.get(fighter.figure)
    if not card:
        return None
    weapons, cars = fit_by_names(shell.content, card, fighter.fit, fighter.mounts)
    portrait = portrait_of(card, weapons if fighter.fit else None, cars)
    return Drawing(*portrait, tall, shell.content.race(shell.content.units[card.unit].race).colour)


def battle_rows(results: Iterable[Result], show: Callable[[str], object]) -> Node:
    rows = (
        Button(
            each.title,
            sub=" · ".join(
                filter(
                    None,
                    (
                        day(each.date),
                        " against ".join(side.title for side in each.sides) if each.name else "",
                        each.scenario,
                        each.place,
                    ),
                )
            ),
            tail="{} · {}–{}".format(
                "Draw" if each.winner is None else _short(each.sides[each.winner].title),
                *sorted((side.vp for side in each.sides), reverse=True),
            ),
            icon="swords" if each.logged else "pencil",
            tone="accent",
            lines=1,
            tall=56,
            on_tap=partial(show, each.id),
        )
        for each in results
    )
    return Column(rows, gap=4)


def _short(name: str) -> str:
    return name if len(name) <= 20 else f"{name[:19]}…"


@dataclass
class Snapshot(QtLeaf):
    """A photo, as large as fits."""

    photo_id: str
    picture: Picture = field(compare=False)
    tall: int = 220

    def width(self, theme: Theme) -> int:
        return self.tall * self.picture.photo.width // self.picture.photo.height

    def measure(self, theme: Theme, width: int) -> int:
        return max(min(self.tall, width * self.picture.photo.height // self.picture.photo.width), 48)

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        theme.text_cache.paint(painter, rect, ("photo", self.photo_id), self._draw)

    def _draw(self, painter: QPainter, rect: QRect) -> None:
        ratio, shown = painter.device().devicePixelRatioF(), QPixmap()
        if not shown.loadFromData(self.picture.jpeg):
            return
        fitted, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        shown = shown.scaled(rect.size() * ratio, fitted, smooth)
        shown.setDevicePixelRatio(ratio)
        painter.drawPixmap(rect.x() + round(rect.width() - shown.width() / ratio) // 2, rect.y(), shown)
