"""One phone or tablet in its seat: sends it what has changed, and counts each of its taps once."""

from dataclasses import replace
from typing import Protocol

from flagboss.errors import BadInput
from flagboss.host.gestures import only_looks
from flagboss.host.seats import Seat
from flagboss.views.battle.pages import subjects
from flagboss.views.battle.taps import Go, Place, Tell
from flagboss.views.nodes import Tap, Typing
from flagboss.web.encoding import Encoder, short_id
from flagboss.web.passes import Pass, new_key
from flagboss.web.wire import Json, Sized, Tapped

ANSWERS_KEPT = 200
STALE = "That is no longer on offer, so nothing was changed. The battle may have moved on."
UNSURE = "The host restarted before it answered your last tap. See in the log whether it counted."


class Connection(Protocol):
    """Neither call waits for the device."""

    def send(self, message: Json) -> None: ...

    def close(self) -> None: ...


class Device:
    def __init__(self, admitted: Pass, seat: Seat) -> None:
        self.admitted, self.seat = admitted, seat
        self.connection: Connection | None = None
        self.size = Sized()
        self.session = new_key()
        """Names this run of tap numbers, which a restart forgets."""
        self.next_tap = 0
        self._answers: dict[int, Json] = {}
        self._taps: dict[str, Tap] = {}
        self._panes: dict[str, Json] = {}
        self._drawings: set[str] = set()
        self._about: Json = {}
        self._shown = seat.view.sight

    def connect(self, connection: Connection, title: str) -> None:
        self.connection, self._panes, self._drawings = connection, {}, set()
        self.seat.settle()
        self._shown = self.seat.view.sight
        seated = {"device": self.admitted.key, "seat": title, "sides": sorted(self.seat.sides)}
        connection.send({"type": "welcome", "session": self.session, "next": self.next_tap, **seated})

    def send_pages(self) -> None:
        if not self.connection:
            return
        seat, encoder = self.seat, Encoder(self._may_tap)
        room = (self.size.room or self.size.viewport).viewport
        window = self.size.viewport.viewport
        drawn = seat.televise(room) if self.size.television else seat.draw(window, lambda panes: room)
        panes = {name: encoder.node(node) for name, node in vars(drawn).items()}
        changed = {name: pane for name, pane in panes.items() if pane != self._panes.get(name)}
        drawings = {key: each for key, each in encoder.drawings.items() if key not in self._drawings}
        main, tray = subjects(seat.pages, seat.view)
        asked = seat.view.request is not None
        ids = [
            short_id(main),
            short_id((tray, asked and seat.view.sight.prompt)),
            short_id((seat.view.detour, seat.view.search)),
        ]
        about, alarm = {"subjects": ids, "asked": asked}, self._alarm()
        if changed or about != self._about:
            pages = {"type": "pages", "panes": changed, "drawings": drawings, "alarm": alarm}
            self.connection.send(pages | about)
        self._taps, self._panes, self._about = encoder.taps, panes, about
        self._drawings.update(drawings)

    def tap(self, message: Tapped) -> Json:
        """Carries out a tap unless it has been answered before, and returns the answer."""
        refused = {"type": "refused", "n": message.n}
        if message.session != self.session:
            return refused | {"message": UNSURE}
        if message.n < self.next_tap:
            return self._answers.get(message.n, refused | {"message": STALE})
        self.next_tap = message.n + 1
        try:
            answer = {"type": "done", "n": message.n, "message": self._carry_out(message)}
        except BadInput as error:
            answer = refused | {"message": str(error)}
        self._answers[message.n] = answer
        if len(self._answers) > ANSWERS_KEPT:
            del self._answers[next(iter(self._answers))]
        return answer

    def _carry_out(self, message: Tapped) -> str:
        tap = self._taps.get(message.tap)
        if tap is None:
            raise BadInput(STALE)
        acts = not only_looks(tap, self.seat.view)
        told = self.seat.tap(replace(tap, text=message.text) if isinstance(tap, Typing) else tap)
        if isinstance(told, Go):
            self.seat.show_detour(told)
        elif acts and self.seat.view.detour:
            self.seat.show_detour(None)
        return told.message if isinstance(told, Tell) else ""

    def _may_tap(self, tap: Tap) -> bool:
        """Most screens outside a battle are the host's alone, and a spectator may only look."""
        seat = self.seat
        if self.size.television:
            return False
        if isinstance(tap, Go):
            return tap.place in seat.pages.detours and (bool(seat.sides) or tap.place is Place.RULES)
        return bool(seat.sides) or only_looks(tap, seat.view)

    def _alarm(self) -> str:
        before, now = self._shown, self.seat.view.sight
        self._shown = now
        return self.seat.pages.alarm(before.now, now.now) if now.cursor > before.cursor else ""
