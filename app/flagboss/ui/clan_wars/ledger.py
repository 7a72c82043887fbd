"""Where every Waagh and Toof came from and went."""

from dataclasses import dataclass
from functools import partial

from flagboss.content.clan_wars.catalogue import Purse
from flagboss.content.model.figures import minus, signed
from flagboss.rules.clan_wars import trading
from flagboss.ui.clan_wars.bench import Bench
from flagboss.views.nodes import Button, Column, Field, Flow, Grow, Node, Row, Sized, Stepper, Text, section

PAGE = 30


@dataclass
class Ledger:
    """The page, and the line that is being written by hand."""

    bench: Bench
    shown: int = PAGE
    why: str = ""
    waagh: int = 0
    teef: int = 0

    def page(self) -> Node:
        ledger, purse = self.bench.tribe.ledger, self.bench.tribe.purse
        waagh, teef, rows = purse.waagh, purse.teef, []
        for entry in reversed(ledger[-self.shown :]):
            what = Text(entry.what, "strong" if entry.sort == "income" else "body")
            rows.append(Row(Grow(what), _change(entry.waagh, waagh), _change(entry.teef, teef)))
            waagh, teef = waagh - entry.waagh, teef - entry.teef
        titles = (Sized(Text(each, "label", "quiet"), 84) for each in ("Waagh", "Teef"))
        more = len(ledger) > self.shown and Button(
            "Earlier", icon="down", on_tap=partial(self._add, "shown", PAGE)
        )
        return Column(
            Row(Grow(Text("Ledger, newest first", "heading")), titles),
            Column(rows, gap=4),
            more,
            section("By hand", self._by_hand()),
            gap=12,
        )

    def _by_hand(self) -> Node:
        why = partial(setattr, self, "why")
        return Column(
            Field(
                self.why,
                name="What it is for",
                placeholder="A scenario's prize, or a correction",
                on_change=why,
            ),
            Flow(
                Stepper("Waagh", signed(self.waagh), partial(self._add, "waagh"), grow=False),
                Stepper("Teef", signed(self.teef), partial(self._add, "teef"), grow=False),
                Button("Enter it", icon="pencil", enabled=bool(self.waagh or self.teef), on_tap=self._enter),
                gap=12,
            ),
        )

    def _add(self, figure: str, change: int) -> None:
        setattr(self, figure, getattr(self, figure) + change)

    def _enter(self) -> None:
        self.bench.does(trading.adjust, self.why, Purse(waagh=self.waagh, teef=self.teef))()
        self.why, self.waagh, self.teef = "", 0, 0


def _change(change: int, in_hand: int) -> Node:
    figure = Text(signed(change), "strong", "good" if change > 0 else "fire")
    return Sized(
        Row(change and (Sized(figure, 34), Text(f"= {minus(in_hand)}", "small", "quiet")), gap=2), 84
    )
