"""Shows what a shared file would change, and asks wherever both players changed one record."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from flagboss.content.editing.sharing import SharedCards
from flagboss.rules.core.words import listed, many
from flagboss.store.sharing.receiving import Arrival, Delivery, Keep, Standing, merge
from flagboss.store.sharing.shared_file import KindName
from flagboss.ui.window.shell import Screen, Shell
from flagboss.ui.window.waiting import Waiting
from flagboss.views.nodes import Button, Column, Flow, Grid, Grow, Node, Panel, Row, Text, section

PAGE = 10
MOST_NAMED = 30
ICONS = {
    "army": "army",
    "battle": "swords",
    "campaign": "cup",
    "result": "flag",
    "photo": "eye",
    "tribe": "army",
}
HEADINGS = {
    Standing.NEW: ("New to this tablet", "plus", "good"),
    Standing.NEWER: ("Newer in the file", "down", "good"),
    Standing.OLDER: ("Newer here, and left as it is", "tick", "quiet"),
    Standing.SAME: ("Already here", "tick", "quiet"),
}


class ReceiveScreen(Screen):
    widest = 900

    def __init__(self, shell: Shell, delivery: Delivery, dropped_in: bool) -> None:
        super().__init__(shell)
        self.dropped_in = dropped_in
        self.delivery, self.clashes, self.sent = delivery, delivery.clashes, delivery.arrivals[0]
        self.choices: dict[tuple[KindName, str], Keep] = {}
        self.cards = Keep.MINE
        self.shown = PAGE

    def title(self) -> str:
        return f"Receive {'an' if self.sent.record.kind == 'army' else 'a'} {self.sent.record.kind}"

    def body(self) -> Node:
        sent, clashes = self.sent, self.clashes
        for_all = len(clashes) > 1 and Flow(
            Button("Keep all mine", on_tap=partial(self.choose, clashes, Keep.MINE)),
            Button("Take all theirs", on_tap=partial(self.choose, clashes, Keep.THEIRS)),
        )
        more = len(clashes) > self.shown and Button("More to choose", icon="down", on_tap=self.show_more)
        return Column(
            Panel(
                Text(sent.name, "title", lines=2, icon=ICONS[sent.record.kind]),
                sent.standing is not Standing.CLASH and Text(sent.theirs, tone="quiet", lines=3),
                sent.returns and Text("You had deleted it. It comes back.", tone="good", icon="undo"),
                self.delivery.namesake
                and Text(
                    f"It joins your own {self.delivery.namesake}. To keep the two apart, rename yours first.",
                    icon="info",
                ),
                [self._tally(standing) for standing in HEADINGS],
                self._left_out(),
                pad=20,
            ),
            self._cards(self.delivery.cards) if self.delivery.cards else None,
            section("Changed on both tablets", for_all, map(self._clash, clashes[: self.shown]), more),
            gap=16,
        )

    def footer(self) -> Node:
        shared = self.delivery.cards
        left = len(self.clashes) - len(self.choices)
        changes = any(each.changes for each in self.delivery.arrivals)
        changes |= bool(shared and (shared.new or self.cards is Keep.THEIRS))
        words = (
            f"{many(left, 'choice')} to make" if left else "" if changes else "You have all of this already."
        )
        return Row(
            Grow(Text(words, tone="quiet")),
            changes and Button("Cancel", on_tap=self.escape),
            Button(
                "Take it in" if changes else "Done",
                icon="tick",
                solid=True,
                enabled=not left,
                on_tap=self.take,
            ),
        )

    def _left_out(self) -> Node | None:
        if not self.delivery.damaged:
            return None
        words = f"The sender had to leave out {many(self.delivery.damaged, 'damaged record')}."
        return Text(words, tone="danger", icon="warning")

    def _tally(self, standing: Standing) -> Node | None:
        words, icon, tone = HEADINGS[standing]
        alike = (each.record for each in self.delivery.arrivals if each.standing is standing)
        counts = Counter(
            each.kind for each in alike if standing is Standing.NEWER or not each.body.get("deleted")
        )
        things = [many(count, kind, "armies" if kind == "army" else "") for kind, count in counts.items()]
        return Text(f"{words}: {listed(things)}", tone=tone, icon=icon) if things else None

    def _cards(self, shared: SharedCards) -> Node:
        new, differing = list(dict.fromkeys(shared.new.values())), list(shared.differing.values())
        options = {
            Keep.MINE: ("Keep my cards", "The army uses your figures"),
            Keep.THEIRS: ("Take their cards", "Into a copy of your set, which is put in use"),
        }
        return section(
            "Their own cards",
            bool(new) and Text(f"New to your set: {listed(_few(new))}", tone="good", icon="plus"),
            bool(differing)
            and Panel(
                Text("These differ from yours", "strong", icon="book"),
                [Text(each, tone="quiet") for each in _few(differing)],
                _options(options, self.cards, partial(setattr, self, "cards")),
            ),
        )

    def _clash(self, arrival: Arrival) -> Node:
        options = {Keep.MINE: ("Keep mine", arrival.mine), Keep.THEIRS: ("Take theirs", arrival.theirs)}
        if arrival.can_keep_both:
            options[Keep.BOTH] = ("Keep both", "Theirs is added as a copy")
        chosen = self.choices.get(arrival.key)
        kind = arrival.record.kind
        return Panel(
            Row(Grow(Text(arrival.name, "strong", lines=2, icon=ICONS[kind])), Text(kind, "label", "quiet")),
            _options(options, chosen, partial(self.choose, [arrival]), arrival.name),
            edge="" if chosen else "accent",
        )

    def choose(self, arrivals: Sequence[Arrival], keep: Keep) -> None:
        self.choices |= {each.key: keep for each in arrivals}

    def show_more(self) -> None:
        self.shown += PAGE

    def take(self) -> None:
        shell, arrivals = self.shell, self.delivery.arrivals
        cards = Waiting(shell, "Receiving").with_store(
            lambda store, progress: merge(store, self.delivery, self.choices, self.cards, progress)
        )
        if cards:
            shell.content = shell.read_content()
        newer = any(each.standing is Standing.NEWER for each in arrivals)
        replaced = cards or newer or Keep.THEIRS in self.choices.values()
        # A file can be dropped on a battle or an editor, which would go on with the version that it opened.
        shell.back(1 if replaced and self.dropped_in else None)
        if cards:
            shell.tell(f"Received {self.sent.name}. Its cards are in the set {cards.stem}.")
        elif any(each.changes for each in arrivals):
            shell.tell(f"Received {self.sent.name}.")


def _options(
    options: Mapping[Keep, tuple[str, str]], chosen: Keep | None, pick: Callable[[Keep], object], of: str = ""
) -> Node:
    buttons = (
        Button(
            text,
            sub=sub,
            name=of and f"{text}: {of}",
            on=keep is chosen,
            left=True,
            tall=64,
            lines=7,
            on_tap=partial(pick, keep),
        )
        for keep, (text, sub) in options.items()
    )
    return Grid(buttons, least=220, most=len(options))


def _few(names: list[str]) -> list[str]:
    return names if len(names) <= MOST_NAMED else [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
