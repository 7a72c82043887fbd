"""The way in to a player's own cards: everything that can be changed, by kind."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from flagboss.content.editing.draft import Draft
from flagboss.content.editing.entries import add_entry
from flagboss.content.editing.machines import MachineDraft
from flagboss.content.editing.unofficial import count_by_source
from flagboss.content.model.figures import SOURCE_KEY
from flagboss.errors import BadInput
from flagboss.ui.armies.portraits import portrait
from flagboss.ui.cards.captions import caption, titles
from flagboss.ui.cards.editing import EditScreen
from flagboss.ui.cards.entries import house_rules
from flagboss.ui.cards.figures import FiguresScreen
from flagboss.ui.cards.listing import Listing
from flagboss.ui.cards.machine import NewMachineScreen, tab_width
from flagboss.ui.cards.open_battles import OpenBattles
from flagboss.ui.cards.opening import edit
from flagboss.ui.cards.profile import profile
from flagboss.ui.cards.sets import SetsScreen
from flagboss.ui.kit.warm_up import Pages
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Flow, Grid, Grow, Node, Panel, Row, Sized, Text, choices

PAGE = 24
TABS = {
    "datacards": "War machines",
    "tables": "Tables",
    "cards": "Army cards",
    "units": "Data sheets",
    "weapons": "Weapons",
    "rules": "Special rules",
    "core": "House rules",
}


def open_cards(shell: Shell, shared: Path | None = None) -> None:
    """Opens the card editor or, if the set's file has a mistake, the list of sets, which names it."""
    with suppress(BadInput):
        shell.push(CardsScreen(shell, Draft(shell.store.folder)))
        if not shared:
            return
    shell.push(sets := SetsScreen(shell))
    if shared:
        sets.dropped(shared)


class CardsScreen(EditScreen):
    def __init__(self, shell: Shell, draft: Draft) -> None:
        super().__init__(shell, draft)
        shell.content = draft.content
        self.tab, self.listing = "datacards", Listing(PAGE, self.page.to_top)
        self.battles = OpenBattles(shell, draft)

    def enter(self) -> None:
        """Another set may have been put in use, or this one changed by hand."""
        if self.draft.is_stale():
            self.save()
            try:
                self.draft = Draft(self.draft.folder)
            except BadInput as error:
                self.shell.back()
                self.shell.tell(f"Left out {error}", problem=True)
            self.battles = OpenBattles(self.shell, self.draft)
        self.battles.read_soon(self)
        super().enter()

    def title(self) -> str:
        return "Own cards"

    def body(self) -> Node:
        draft, shell = self.draft, self.shell
        sources = count_by_source(draft.content)
        waiting = sources.total() - sources["player"]
        check = Button(
            "Check the figures",
            sub=f"{waiting:,} are not from the rulebook or your cards"
            if waiting
            else "You have been through them all",
            icon="tick",
            tone="accent",
            left=True,
            tall=64,
            on_tap=lambda: shell.push(FiguresScreen(shell, draft)),
        )
        in_use = Button(
            f"Set: {draft.path.stem}",
            sub="Switch, share or reset",
            icon="book",
            tone="accent",
            left=True,
            lines=1,
            tall=64,
            name="Sets of cards",
            on_tap=self._sets,
        )
        return Column(
            Grid(check, in_use, least=280, most=2),
            Flow(choices(TABS, self.tab, self._show), gap=4),
            self._page(self.tab, self.listing),
            Text(SOURCE_KEY, "tiny", "quiet"),
            gap=14,
        )

    def likely_pages(self) -> Pages:
        # The machines' profiles have most of their words in common.
        first = MachineDraft(self.draft, next(iter(self.draft.under.datacards)))
        yield profile(self.shell, first), tab_width(self)
        width, unsearched = self.page.view.inner_width(self.page.width()), Listing(PAGE, self.page.to_top)
        yield from ((self._page(tab, unsearched), width) for tab in TABS if tab != self.tab)

    def footer(self) -> Node | None:
        notices = self.battles.notices()
        return super().footer() or (Column(notices) if notices else None)

    def _sets(self) -> None:
        self.draft.save()
        self.shell.push(SetsScreen(self.shell))

    def _show(self, tab: str) -> None:
        self.tab = tab
        self.listing.find()

    def _page(self, tab: str, listing: Listing) -> Node:
        return house_rules(self.shell, self.draft) if tab == "core" else self._entries(tab, listing)

    def _entries(self, tab: str, listing: Listing) -> Node:
        names = titles(self.draft.content, tab)
        shown, turner = listing.page((name, each) for each, name in names.items())
        new = {"datacards": "New machine", "tables": "New table", "weapons": "New weapon"}.get(tab)
        return Column(
            Row(
                Grow(listing.search_box()),
                new and Button(new, icon="plus", solid=True, on_tap=partial(self._new, new)),
            ),
            Grid(
                (self._entry(tab, each, names[each]) for each in shown),
                least=400 if tab == "datacards" else 300,
                gap=6,
            ),
            turner,
        )

    def _entry(self, tab: str, entry_id: str, name: str) -> Node:
        draft, machine = self.draft, tab == "datacards"
        entry = getattr(draft.content, tab)[entry_id]
        button = Button(
            name,
            sub=caption(draft.content, entry),
            tail=self._state(tab, entry_id),
            tone="accent",
            left=True,
            lines=2 if machine else 1,
            tall=96 if machine else 48,
            flat=machine,
            name=f"Edit {name}",
            on_tap=partial(edit, self.shell, draft, tab, entry_id),
        )
        return (
            Panel(Row(Sized(portrait(draft.content, entry_id, 90), 120), Grow(button)), pad=6)
            if machine
            else button
        )

    def _state(self, tab: str, entry_id: str) -> str:
        if self.draft.is_new(tab, entry_id):
            return "New"
        keys = [(tab, entry_id)]
        if tab == "datacards" and self.draft.own:
            machine = MachineDraft(self.draft, entry_id)
            if machine.is_on_stand_in:
                return "Old card"
            keys = machine.keys
        return "Changed" if any(key in self.draft.own for key in keys) else ""

    def _new(self, name: str) -> None:
        if self.tab == "datacards":
            self.shell.push(NewMachineScreen(self.shell, self.draft))
        else:
            edit(
                self.shell,
                self.draft,
                self.tab,
                add_entry(self.draft, self.tab, self.listing.search.strip() or name),
            )
