"""A shared battle: lets devices in, seats them and hears their messages. It runs on the host's thread."""

from collections.abc import Callable
from functools import partial

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.host.host import Host
from flagboss.host.seats import OpenBattle
from flagboss.web.device import Connection, Device
from flagboss.web.passes import SIDES, Pass, Role, new_key, passes_for, same_key
from flagboss.web.wire import Ask, Hello, Message, Ping, Resize, Tapped

OUTSIDE = {
    "unknown": "This device has no seat. Scan a code on the host’s screen.",
    "asked": "The host has been asked for a seat.",
    "unattended": "This host cannot be asked for a seat. Scan a code on its screen.",
    "refused": "The host has not given this device a seat.",
    "removed": "The host has removed this device.",
    "full": f"This battle already has {limits.DEVICES} devices, which is the limit.",
    "replaced": "This seat is now open in another tab.",
    "closed": "The host has stopped sharing this battle.",
}


class Sharing:
    def __init__(self, host: Host, battle: OpenBattle) -> None:
        self.host, self.battle = host, battle
        self.passes = passes_for(host.store, battle.id)
        self.devices: list[Device] = []
        self.asking: list[Connection] = []
        """Those with no link that have asked for a seat."""
        self.on_change: Callable[[], object] = lambda: None
        """Called when someone comes, goes or asks."""
        self._hellos: dict[Connection, Hello] = {}
        self._stale: list[Device] = []
        self._open = True
        self.anyone_came = False
        for admitted in self.passes.devices:
            self._seat(admitted)

    def title(self, role: Role) -> str:
        if len(SIDES[role]) != 1:
            return "Both sides" if SIDES[role] else "Spectators"
        play = self.battle.play
        return str(play.rules.summary(play.state)["sides"][min(SIDES[role])])

    def name_of(self, connection: Connection) -> str:
        name = "".join(filter(str.isprintable, self._hellos[connection].name))
        return name.strip()[:40] or "A device"

    def save(self) -> None:
        self.passes.devices = [device.admitted for device in self.devices]
        self.passes.save(self.host.store)

    def hear(self, connection: Connection, message: Message) -> None:
        if not self._open:
            return
        try:
            self._hear(connection, message)
        except BadInput as error:
            connection.send({"type": "error", "message": str(error)})

    def lost(self, connection: Connection) -> None:
        self._hellos.pop(connection, None)
        if connection in self.asking:
            self.asking.remove(connection)
            self.on_change()
        if device := self._device_on(connection):
            device.connection = None
            device.seat.hide_odds()
            self.on_change()

    def admit(self, connection: Connection, role: Role) -> None:
        """Gives a seat to a new device. When all are taken, one that is away gives up its own."""
        if connection not in self._hellos:
            return
        if len(self.devices) >= limits.DEVICES:
            away = next((device for device in self.devices if not device.connection), None)
            if not away:
                self.turn_away(connection, "full")
                return
            self._unseat(away)
        device = self._seat(Pass(key=new_key(), role=role, name=self.name_of(connection)))
        try:
            self.save()
        except BadInput:
            self._unseat(device)
            raise
        self._connect(device, connection)

    def turn_away(self, connection: Connection, why: str = "refused") -> None:
        _outside(connection, why)
        connection.close()
        self.lost(connection)

    def remove(self, device: Device) -> None:
        """Puts a device out, and retires its link. Others who came by that link stay."""
        if device not in self.devices:
            return
        if device.connection:
            self.turn_away(device.connection, "removed")
        self._unseat(device)
        self.passes.links[device.admitted.role] = new_key()
        self.save()
        self.on_change()

    def close(self) -> None:
        self._open, self.on_change = False, lambda: None
        for connection in list(self._hellos):
            self.turn_away(connection, "closed")
        for device in list(self.devices):
            self._unseat(device)

    def _hear(self, connection: Connection, message: Message) -> None:
        device = self._device_on(connection)
        match message:
            case Ping():
                connection.send({"type": "pong"})
            case Hello() if not device:
                self._greet(connection, message)
            case Ask() if not device and connection in self._hellos:
                _outside(connection, "asked")
                if connection not in self.asking:
                    self.asking.append(connection)
                    self.on_change()
            case Resize() if device:
                device.size = message
                device.send_pages()
            case Tapped() if device:
                answer = device.tap(message)
                device.send_pages()
                connection.send(answer)
            case _:
                raise BadInput("This device already has a seat." if device else OUTSIDE["unknown"])

    def _greet(self, connection: Connection, hello: Hello) -> None:
        self._hellos[connection] = hello
        if known := next((each for each in self.devices if same_key(each.admitted.key, hello.device)), None):
            if known.connection:
                self.turn_away(known.connection, "replaced")
            self._connect(known, connection)
        elif role := self.passes.role_of(hello.key):
            self.admit(connection, role)
        else:
            _outside(connection, "unknown")

    def _connect(self, device: Device, connection: Connection) -> None:
        if connection in self.asking:
            self.asking.remove(connection)
        device.size, self.anyone_came = self._hellos[connection], True
        device.connect(connection, self.title(device.admitted.role))
        if self.host.store.setting("odds") != "off":
            device.seat.show_odds()
        device.send_pages()
        self.on_change()

    def _seat(self, admitted: Pass) -> Device:
        device = Device(admitted, self.host.sit(self.battle, SIDES[admitted.role]))
        device.seat.on_change = partial(self._redraw_soon, device)
        self.devices.append(device)
        return device

    def _unseat(self, device: Device) -> None:
        self.devices.remove(device)
        device.seat.leave()

    def _device_on(self, connection: Connection) -> Device | None:
        return next((device for device in self.devices if device.connection is connection), None)

    def _redraw_soon(self, device: Device) -> None:
        """Not at once, so that whoever tapped is answered first."""
        if device.connection and device not in self._stale:
            self._stale.append(device)
            self.host.post(partial(self._redraw, device))

    def _redraw(self, device: Device) -> None:
        self._stale.remove(device)
        device.send_pages()


def _outside(connection: Connection, why: str) -> None:
    connection.send({"type": "outside", "why": why, "message": OUTSIDE[why]})
