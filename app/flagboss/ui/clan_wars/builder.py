"""The tribe builder: the tribe at one side, and what it can buy at the other."""

from functools import partial

from PySide6.QtWidgets import QApplication

from flagboss.content.clan_wars.catalogue import KINDS, Catalogue, load_catalogue, teef
from flagboss.content.model.figures import minus
from flagboss.errors import BadInput
from flagboss.exchange.clan_wars.writer import write_tribe
from flagboss.files.saving import save_file
from flagboss.rules.clan_wars import prices, trading
from flagboss.rules.clan_wars.legality import member_faults, problems
from flagboss.rules.clan_wars.tribe import Member, Tribe, item_name, names, rank_name
from flagboss.rules.core.words import many
from flagboss.startup import late
from flagboss.store.tribes import list_tribes, save_tribe
from flagboss.ui.clan_wars import shop
from flagboss.ui.clan_wars.bench import CLAN, LEDGER, RECRUITS, Bench
from flagboss.ui.clan_wars.ledger import Ledger
from flagboss.ui.clan_wars.printing import print_tribe
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.clan_wars.parts import ICONS
from flagboss.views.nodes import Button, Column, Field, Grow, Node, Row, Text, section

PAGE = 25


class TribeBuilder(Screen):
    side_share = 0.57

    def __init__(self, shell: Shell, catalogue: Catalogue, tribe: Tribe, showing: str = RECRUITS) -> None:
        super().__init__(shell)
        self.bench = Bench(shell.store, catalogue, tribe, showing)
        self.ledger = Ledger(self.bench)
        self.shown = PAGE
        self._place: object = None

    def title(self) -> str:
        return self.bench.tribe.title

    def undo(self) -> None:
        self.bench.undo()

    def redo(self) -> None:
        self.bench.redo()

    def tools(self) -> list[Node]:
        bench = self.bench
        return [
            Button(icon="undo", under="Undo", enabled=bool(bench.history.past), on_tap=self.undo),
            Button(icon="redo", under="Redo", enabled=bool(bench.history.future), on_tap=self.redo),
            Button(icon="copy", under="Copy", name="Copy as text", on_tap=self._copy),
            Button(icon="save", under="Save", name="Save as text", on_tap=self._save),
            Button(icon="send", under="Send", on_tap=self._send),
            Button(
                icon="print",
                under="Print",
                on_tap=partial(print_tribe, self.shell, bench.catalogue, bench.tribe),
            ),
        ]

    def refresh(self) -> None:
        super().refresh()
        if self._place != (place := (self.bench.showing, self.bench.shelf, self.bench.fitting)):
            self._place = place
            self.side_page.to_top()

    def body(self) -> Node:
        bench, catalogue, tribe = self.bench, self.bench.catalogue, self.bench.tribe
        clan, called, found = catalogue.clans[tribe.clan], names(catalogue, tribe), problems(catalogue, tribe)
        faults = {
            each.member: each.text.removeprefix(f"{called.get(each.member)}: ") for each in reversed(found)
        }
        shown = tribe.members[: self.shown]
        groups = (
            section(
                title,
                (self._row(m, called[m.id], faults.get(m.id, "")) for m in shown if self._group(m) == group),
            )
            for group, title in KINDS.items()
        )
        return Column(
            Row(
                Grow(
                    Field(tribe.name, name="Tribe name", placeholder="Name the tribe", on_change=self._rename)
                ),
                Button(
                    clan.name,
                    icon="flag",
                    on=bench.showing == CLAN,
                    enabled=not tribe.fights,
                    name="Clan",
                    on_tap=partial(bench.show, CLAN),
                ),
            ),
            Text(clan.text, "small", "quiet"),
            (Text(each.text, "compact", "danger", icon="warning") for each in found if not each.member),
            groups,
            not shown
            and Text("Nobody yet. Buy some Boyz with Waagh, then arm them with Teef.", tone="quiet"),
            len(tribe.members) > self.shown and Button("More members", icon="down", on_tap=self._more),
            section("Stikkbomz", tribe.stikkbomz and shop.owned(bench, None)),
        )

    def _group(self, member: Member) -> str:
        return self.bench.catalogue.kinds[member.kind].group

    def _row(self, member: Member, name: str, fault: str) -> Node:
        """The chosen one opens out, to show its gear for selling."""
        bench, catalogue, chosen = self.bench, self.bench.catalogue, member.id == self.bench.showing
        gear = "" if chosen else ", ".join(item_name(catalogue, each) for each in member.items)
        rank = rank_name(catalogue, member) if member.name else ""
        row = Button(
            name,
            sub=fault or " · ".join(filter(None, (rank, gear))),
            tail=str(prices.member_worth(catalogue, bench.tribe.clan, member)),
            icon="warning" if fault else ICONS[self._group(member)],
            tone="danger" if fault else "green",
            on=chosen,
            tall=56,
            on_tap=partial(bench.show, member.id),
        )
        if not chosen:
            return row
        others = member_faults(catalogue, bench.tribe.clan, member)[1:]
        warnings = (Text(each, "small", "danger", icon="warning") for each in others)
        return Column(row, warnings, shop.owned(bench, member), gap=4)

    def side(self) -> Node:
        bench = self.bench
        if member := bench.member:
            return shop.member_page(bench, member)
        if bench.showing == LEDGER:
            return self.ledger.page()
        return shop.clans(bench) if bench.showing == CLAN else shop.recruits(bench)

    def footer(self) -> Node:
        bench, catalogue, tribe = self.bench, self.bench.catalogue, self.bench.tribe
        purse, found, kept = tribe.purse, problems(catalogue, tribe), tribe.kept_for_promotion
        about = (
            many(len(found), "problem") if found else "Legal",
            many(prices.points(catalogue, tribe), "point"),
            many(tribe.fights, "fight") if tribe.fights else "",
            f"{kept} Waagh for promotion" if kept else "",
        )
        standing = Column(
            Row(
                Text(f"{minus(purse.waagh)} Waagh", "title", "danger" if purse.waagh < 0 else "green"),
                Text(minus(teef(purse.teef)), "title", "danger" if purse.teef < 0 else "accent"),
                gap=16,
            ),
            Text(" · ".join(filter(None, about)), "small", "danger" if found else "quiet", lines=1),
            gap=0,
        )
        trades = catalogue.clans[tribe.clan].trait == "exchange"
        recruiting = not bench.member and bench.showing not in (CLAN, LEDGER)
        return Row(
            Grow(standing),
            trades
            and Button(
                "Trade",
                sub="1 Waagh for 2 Teef",
                enabled=purse.waagh > 0,
                on_tap=bench.does(trading.exchange),
            ),
            Button("Ledger", icon="log", on=bench.showing == LEDGER, on_tap=partial(bench.show, LEDGER)),
            Button(
                "Recruit",
                icon="plus",
                on=recruiting,
                solid=not recruiting,
                on_tap=partial(bench.show, RECRUITS),
            ),
        )

    def _more(self) -> None:
        self.shown += PAGE

    def _rename(self, name: str) -> None:
        self.bench.keep(self.bench.tribe.model_copy(update={"name": name.strip()}), typing="name")

    def _copy(self) -> None:
        QApplication.clipboard().setText(write_tribe(self.bench.catalogue, self.bench.tribe))
        self.shell.tell("The tribe is on the clipboard.")

    def _send(self) -> None:
        # Saved first, with its takings: until then only its fights hold them, and they stay behind.
        save_tribe(self.shell.store, self.bench.tribe)
        late.send_file(self.shell, "tribe", self.bench.tribe.id, self.bench.tribe.title)

    def _save(self) -> None:
        if file := self.shell.ask_to_save("Save the tribe", f"{self.title()}.txt", "Tribe text (*.txt)"):
            save_file(file, write_tribe(self.bench.catalogue, self.bench.tribe).encode())
            self.shell.tell(f"Saved {file}")


def spend_winnings(shell: Shell, fought_as: Tribe) -> None:
    """Opens the tribe as it is now, with its winnings."""
    catalogue = load_catalogue()
    tribe = next((each for each in list_tribes(shell.store, catalogue)[0] if each.id == fought_as.id), None)
    if not tribe:
        raise BadInput(f"{fought_as.title} is not among the tribes on this tablet.")
    shell.push(TribeBuilder(shell, catalogue, tribe))
