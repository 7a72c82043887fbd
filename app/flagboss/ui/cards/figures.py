"""The page of every figure that is not from the rulebook, to confirm or correct."""

from functools import partial

from flagboss.content.editing.draft import Draft, Key
from flagboss.content.editing.unofficial import Listed, count_by_source, figures_of, unofficial
from flagboss.content.model.figures import SOURCE_KEY, SOURCE_MARKS, Source
from flagboss.ui.cards.editing import EditScreen
from flagboss.ui.cards.listing import Listing
from flagboss.ui.cards.opening import edit
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Flow, Grid, Grow, Meter, Node, Panel, Row, Text, choices

SOURCES: dict[Source, str] = {"stand-in": "Stand-ins", "netepic": "From NetEpic", "player": "Your own"}
KINDS = {
    "datacards": "Datacard",
    "tables": "Table",
    "core": "Core rule",
    "units": "Data sheet",
    "weapons": "Weapon",
    "cards": "Army card",
    "rules": "Special rule",
}


class FiguresScreen(EditScreen):
    def __init__(self, shell: Shell, draft: Draft) -> None:
        super().__init__(shell, draft)
        self.listing = Listing(12, self.page.to_top)
        self.source: Source = "stand-in"
        self.listed: dict[Key, set[str]] = {}
        self._show(self.source)

    def _show(self, source: Source) -> None:
        """Lists one source's figures. The list then stays fixed, so nothing moves under a finger."""
        self.source, self.listed, self.listing.at = source, {}, 0
        for each in unofficial(self.draft):
            if each.source == source:
                self.listed.setdefault((each.section, each.id), set()).add(each.figure)

    def title(self) -> str:
        return "Figures not from the rulebook"

    def body(self) -> Node:
        sources, content = count_by_source(self.draft.content), self.draft.content
        labels = {
            source: f"{name}{SOURCE_MARKS[source]} {sources[source]}" for source, name in SOURCES.items()
        }
        entries = ((key, getattr(content, key[0]).get(key[1])) for key in self.listed)
        shown, turner = self.listing.page(
            (f"{e.name} {KINDS[key[0]]}", (key, e.name)) for key, e in entries if e
        )
        return Column(
            Text("Tick a figure that your own card agrees with. Tap one to correct it.", tone="quiet"),
            Meter(sources["player"], sources.total(), "good"),
            Grid(
                Flow(choices(labels, self.source, self._show), gap=4),
                self.listing.search_box(),
                least=440,
                most=2,
            ),
            Grid((self._entry(*each) for each in shown), least=440, most=2),
            turner,
            Text(SOURCE_KEY, "tiny", "quiet"),
        )

    def _entry(self, key: Key, name: str) -> Node:
        figures = [each for each in figures_of(self.draft, *key) if each.figure in self.listed[key]]
        waiting = [each for each in figures if each.source != "player"]
        all_right = len(figures) > 1 and Button(
            "All right",
            icon="tick",
            enabled=bool(waiting),
            name=f"Confirm all of {name}",
            on_tap=partial(self._confirm, waiting),
        )
        heading = Column(Text(name, "strong"), Text(KINDS[key[0]], "small", "quiet"), gap=0)
        return Panel(Row(Grow(heading), all_right), (self._figure(name, each) for each in figures), gap=4)

    def _figure(self, name: str, each: Listed) -> Node:
        theirs, shown = each.source == "player", each.shown + SOURCE_MARKS[each.source]
        short = len(shown) <= 20
        correct = Button(
            each.label,
            sub="" if short else shown,
            tail=shown if short else "",
            left=True,
            lines=4,
            name=f"Correct {name}: {each.label}",
            on_tap=partial(edit, self.shell, self.draft, each.section, each.id, each.figure),
        )
        tick = Button(
            icon="tick",
            tone="good" if theirs else "quiet",
            on=theirs,
            name=f"Confirm {name}: {each.label}",
            on_tap=each.confirm,
        )
        return Row(Grow(correct), tick, gap=4)

    def _confirm(self, figures: list[Listed]) -> None:
        with self.draft.one_step():
            for each in figures:
                each.confirm()
