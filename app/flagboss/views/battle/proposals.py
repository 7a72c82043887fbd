"""What one side is waiting for the other to agree to, at the top of the tray."""

from collections.abc import Iterator

from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.battle.taps import Agree, Decline
from flagboss.views.nodes import Button, Column, Grow, Node, Panel, Row, Text


def proposals(seat: AnySeat) -> Iterator[Node]:
    for each in seat.sight.proposals:
        other = 1 - each.side
        buttons = []
        if seat.sight.holds(other):
            who = f"Asked by {seat.side_name(each.side)}"
            buttons = [
                Button("Not yet", on_tap=Decline(each.number)),
                Button("Agree", icon="tick", solid=True, on_tap=Agree(each.number)),
            ]
        else:
            who = f"Waiting for {seat.side_name(other)} to agree"
            if seat.sight.holds(each.side):
                buttons = [Button("Cancel", on_tap=Decline(each.number))]
        words = Column(Text(each.words, "strong", lines=3), Text(who, "small", "quiet", 2), gap=0)
        yield Panel(Row(Grow(words), buttons, gap=4), fill="raised", edge=seat.tone(each.side), pad=6)
