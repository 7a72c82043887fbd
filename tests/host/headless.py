"""Taps a seat's pages by the names of their controls, as `tests.finger` does the window's."""

from flagboss.views.nodes import Leaf
from flagboss.views.nodes.controls import leaves_in
from flagboss.views.viewport import Viewport

TABLET = Viewport(1280, 800)


class SeatFinger:
    def __init__(self, seat):
        self.seat = seat
        seat.draw(TABLET)

    @property
    def leaves(self) -> list[Leaf]:
        return list(leaves_in(*vars(self.seat.draw(TABLET)).values()))

    @property
    def controls(self):
        return [leaf for leaf in self.leaves if leaf.on_tap and leaf.enabled]

    @property
    def names(self):
        return [leaf.spoken() for leaf in self.controls]

    @property
    def received(self):
        """All that a front end is given."""
        return [(repr(leaf), leaf.name, leaf.on_tap) for leaf in self.leaves]

    def find(self, name):
        controls = self.controls
        found = [each for each in controls if each.spoken() == name]
        found = found or [each for each in controls if each.spoken().startswith(name)]
        assert found, f"no '{name}' among {self.names}"
        return found[0]

    def tap(self, *names):
        for name in names:
            self.seat.tap(self.find(name).on_tap)
            self.seat.draw(TABLET)
