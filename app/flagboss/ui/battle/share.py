"""Shares a battle with phones: a code for each seat, and who has joined."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import segno
from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QPainter

from flagboss.host.seats import OpenBattle
from flagboss.startup import late
from flagboss.ui.kit import QtLeaf, Theme
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import (
    Button,
    Column,
    Flow,
    Grid,
    Grow,
    Node,
    Panel,
    Row,
    Text,
    choices,
    empty,
    section,
)
from flagboss.web.addresses import PATIENCE_SECONDS, TROUBLE
from flagboss.web.device import Connection, Device
from flagboss.web.passes import ROLES, Role
from flagboss.web.sharing import Sharing

if TYPE_CHECKING:
    from flagboss.web.server import Server

ABOUT = (
    "Each player scans a code, and plays in the browser of their own phone or tablet. There is nothing to "
    "install. Share only on a network that you trust, as the pages are not encrypted."
)
WHAT_IT_GIVES: dict[Role, str] = {
    "first": "This side’s rolls, and its orders in secret. Show it only to that player.",
    "second": "This side’s rolls, and its orders in secret. Show it only to that player.",
    "both": "All that this screen can do in the battle.",
    "spectator": "Sees the battle, but no secrets, and changes nothing.",
}


@dataclass
class QrCode(QtLeaf):
    """Black on white in both themes, as cameras expect."""

    link: str
    side: int

    def width(self, theme: Theme) -> int:
        return self.side

    def measure(self, theme: Theme, width: int) -> int:
        return min(self.side, width)

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        rows = [list(row) for row in segno.make_qr(self.link).matrix_iter(border=4)]
        dot = min(rect.width(), rect.height()) // len(rows)
        whole = QRect(0, 0, dot * len(rows), dot * len(rows))
        whole.moveCenter(rect.center())
        painter.save()
        # At 150% scaling, smoothing would leave a pale seam round each dot.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(whole, Qt.GlobalColor.white)
        for y, row in enumerate(rows):
            for x in (x for x, dark in enumerate(row) if dark):
                painter.fillRect(whole.x() + x * dot, whole.y() + y * dot, dot, dot, Qt.GlobalColor.black)
        painter.restore()


class Share:
    """A battle screen's server, if it has been started. It outlasts the screen with the codes."""

    def __init__(self, shell: Shell, battle: OpenBattle) -> None:
        self.shell, self.battle = shell, battle
        self.server: Server | None = None
        self._asking = 0

    def start(self) -> None:
        sharing = Sharing(self.shell.host, self.battle)
        self.server = late.Server(sharing)
        sharing.on_change = partial(self._changed, sharing)

    def stop(self) -> None:
        if self.server:
            self.server.close()
            self.server = None

    def _changed(self, sharing: Sharing) -> None:
        if len(sharing.asking) > self._asking and not isinstance(self.shell.current, ShareScreen):
            name = sharing.name_of(sharing.asking[-1])
            self.shell.tell(f"{name} asks for a seat. To answer, tap Share in the battle’s menu.")
        self._asking = len(sharing.asking)
        self.shell.refresh()


class ShareScreen(Screen):
    def __init__(self, share: Share) -> None:
        super().__init__(share.shell)
        self.share = share
        self.role: Role = "first"
        self.address = ""
        self._addresses: list[str] = []
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_SECONDS * 1000)
        self._patience.timeout.connect(self.refresh)

    def title(self) -> str:
        return "Share with phones"

    def enter(self) -> None:
        if server := self.share.server:
            self._addresses = server.addresses()
            self.address = self._addresses[0]
            self._patience.start()

    def start(self) -> None:
        self.share.start()
        self.enter()

    def tools(self) -> list[Node]:
        return [Button("Stop sharing", icon="close", on_tap=self.share.stop)] if self.share.server else []

    def body(self) -> Node:
        if not (server := self.share.server):
            start = Button("Start sharing", icon="phone", solid=True, on_tap=self.start)
            return empty("A screen for each player", ABOUT, start)
        titles = {role: server.sharing.title(role) for role in ROLES}
        seats = choices(titles, self.role, partial(setattr, self, "role"), "Code for")
        room = self.height() - 330 if self.wide else self.height() // 3
        return Column(
            Grid(seats, least=200, most=2, gap=4),
            QrCode(server.link(self.role, self.address), max(min(room, 440), 210), name="QR code"),
            Text(WHAT_IT_GIVES[self.role], align="centre"),
            Text(f"No camera? Open {server.home(self.address)} and ask.", "small", "quiet", align="centre"),
            gap=10,
        )

    def side(self) -> Node | None:
        if not (server := self.share.server):
            return None
        sharing = server.sharing
        addresses = {each: each for each in self._addresses}
        stuck = not sharing.anyone_came and not self._patience.isActive()
        joined = [self._device(sharing, each) for each in sharing.devices]
        return Column(
            section("Asking for a seat", (self._asker(sharing, each) for each in sharing.asking)),
            section("Who has joined", joined or Text("Nobody yet.", tone="quiet")),
            stuck and Panel(Text(TROUBLE, icon="warning"), fill="raised", edge="fire"),
            len(addresses) > 1
            and section(
                "If a phone cannot connect, try another address",
                Flow(choices(addresses, self.address, partial(setattr, self, "address"), "Address")),
            ),
            gap=16,
        )

    def _asker(self, sharing: Sharing, asker: Connection) -> Node:
        name = sharing.name_of(asker)
        seats = (
            Button(title, name=f"Seat {name}: {title}", on_tap=partial(sharing.admit, asker, role))
            for role in ROLES
            for title in [sharing.title(role)]
        )
        refuse = Button("Refuse", flat=True, name=f"Refuse {name}", on_tap=partial(sharing.turn_away, asker))
        heading = Row(Grow(Text(name, "strong", lines=1)), refuse)
        return Panel(heading, Grid(seats, least=150, most=2, gap=4), fill="raised", edge="accent")

    def _device(self, sharing: Sharing, device: Device) -> Node:
        name, seat = device.admitted.name, sharing.title(device.admitted.role)
        state, tone = ("Here", "good") if device.connection else ("Away", "quiet")
        words = Column(Text(name, "strong", lines=1), Text(f"{state} · {seat}", "small", tone, 2), gap=0)
        remove = Button("Remove", name=f"Remove {name}: {seat}", on_tap=partial(sharing.remove, device))
        return Row(Grow(words), remove)
