"""The army builder: the army at one side, and the cards to add, or the chosen card, at the other."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QApplication

from flagboss.errors import BadInput
from flagboss.exchange.army_text import write_army_text
from flagboss.files.saving import save_file
from flagboss.history import Change
from flagboss.memo import memoised
from flagboss.rules.core.words import many
from flagboss.rules.epic.army import Army, editing, pick_name
from flagboss.rules.epic.army.custom import Custom
from flagboss.rules.epic.army.editing import Place
from flagboss.startup import late
from flagboss.store.armies import list_armies
from flagboss.ui.armies.captions import army_name, warnings
from flagboss.ui.armies.card_pane import CardPane
from flagboss.ui.armies.catalogue import LEADS, OWN, Catalogue
from flagboss.ui.armies.draft import Draft
from flagboss.ui.armies.fitting import bare_machines
from flagboss.ui.armies.group_panel import CardRow, GroupPanels
from flagboss.ui.armies.lacking import find_lacks
from flagboss.ui.armies.repair_cards import repairs_button
from flagboss.ui.kit import View
from flagboss.ui.kit.warm_up import WarmUp
from flagboss.ui.window.places import NewBattle
from flagboss.ui.window.shell import Screen, Shell, put
from flagboss.views.nodes import (
    Button,
    Column,
    Field,
    Flow,
    Grow,
    Meter,
    Node,
    Panel,
    Row,
    Sized,
    Text,
    empty,
    section,
)

LIMIT_STEP = 500
LIMIT_DIGITS = 9


class BuilderScreen(Screen):
    def __init__(self, shell: Shell, army: Army) -> None:
        super().__init__(shell)
        self.draft = Draft(shell.store, shell.content, army)
        self.catalogue = Catalogue(shell, self.draft, self._add)
        self.panels = GroupPanels(self.draft.content, self._choose, self._remove, self._add_to)
        self.card: CardPane | None = None
        self.list_head = View(shell, self, "panel")
        self.listing = ("", "", "")
        self.added: Place | None = None
        self.showing_problems = False
        self._name_and_limit = memoised(self._new_name_and_limit)
        self._warm_up = WarmUp(self.side_page.view)
        if army.groups:
            self.catalogue.aim_at(0)

    @property
    def army(self) -> Army:
        return self.draft.army

    def enter(self) -> None:
        # Its catalogue may have been removed, or another set of cards put in use.
        if lack := find_lacks(self.shell.store.folder, self.shell.content, [self.army]).get(self.army.id):
            self.shell.back()
            self.shell.tell(f"{army_name(self.army)} is kept. {lack.why}", problem=True)
            return
        self.catalogue.read_own_cards()
        # A file dropped on the window can open this army in a second builder, above this one.
        stored = next((army for army in list_armies(self.shell.store) if army.id == self.army.id), self.army)
        if stored != self.army:
            self._close_card()
            self.draft.change("the changes made elsewhere", stored)

    def title(self) -> str:
        return army_name(self.army)

    def tools(self) -> list[Node]:
        def named(verb: str, changes: list[Change[Army]]) -> str:
            return f"{verb}: {changes[-1].does}" if changes else verb

        past, future, filled = self.draft.history.past, self.draft.history.future, bool(self.army.groups)
        return [
            Button(icon="undo", under="Undo", name=named("Undo", past), enabled=bool(past), on_tap=self.undo),
            Button(
                icon="redo", under="Redo", name=named("Redo", future), enabled=bool(future), on_tap=self.redo
            ),
            Button(icon="print", under="Print", enabled=filled, on_tap=self._print),
            Button("Fight", icon="swords", solid=True, enabled=filled, on_tap=self._fight),
        ]

    def body(self) -> Node:
        army, adding = self.army, not self.card and self.catalogue.tab != LEADS
        if self.panels.content is not self.draft.content:
            self.panels = replace(self.panels, content=self.draft.content)
        chosen = self.card.place if self.card else None
        panels = self.panels.nodes(self.draft, self.catalogue.group if adding else None, chosen)
        return Column(
            self._name_and_limit(army.limit, army.name),
            army.groups and warnings(each for each in self.draft.problems if each.group is None),
            panels if army.groups else _first_steps(),
            repairs_button(self.shell, self.draft),
            army.groups
            and Flow(
                Button("Another clan or company", icon="plus", on_tap=self._another_lead),
                Button("Copy as text", icon="copy", on_tap=self._copy),
                Button("Save as text", icon="save", on_tap=self._save),
            ),
            gap=12,
        )

    def side(self) -> Node:
        if self.showing_problems:
            return Column(
                Row(
                    Grow(Text("Not legal yet" if self.draft.problems else "Legal now", "heading")),
                    Button("Done", icon="tick", solid=True, on_tap=self._close_card),
                ),
                warnings(self.draft.problems),
                Text("An illegal army can still be printed and played.", "small", "quiet"),
                gap=12,
            )
        return self.card.node() if self.card else self.catalogue.node()

    def footer(self) -> Node:
        points, limit, found = self.draft.points, self.army.limit, self.draft.problems
        over = limit is not None and points > limit
        left = "" if limit is None else f"{points - limit:,} over" if over else f"{limit - points:,} left"
        total = f"{points:,} points" if limit is None else f"{points:,} of {limit:,} points"
        verdict: Node = Text("Legal", "strong", "good", icon="tick")
        if found:
            tone = "danger" if self.army.groups else "quiet"
            verdict = Button(
                many(len(found), "problem") if self.army.groups else "Empty",
                icon="warning",
                tone=tone,
                on_tap=self._show_problems,
            )
        return Row(
            Text(total, "heading", "danger" if over else "ink"),
            Grow(Meter(points, limit, "danger" if over else "accent") if limit else None),
            Text(left, "body", "quiet"),
            # As tall without the button as with it, so that the lists above do not jump.
            Sized(verdict if found else Panel(verdict, pad=14), 140),
            gap=16,
        )

    def refresh(self) -> None:
        if self.card or self.showing_problems:
            self.list_head.hide()
            super().refresh()
        else:
            self._refresh_with_list()
        self._warm_up.prepare(self.size(), partial(bare_machines, self.shell.content, self))
        # A card that was just added is scrolled into view, so that the tap is seen to have worked.
        if self.added and self.isVisible():
            place, self.added = self.added, None
            for leaf, box in self.page.view.tappable:
                if isinstance(leaf, CardRow) and leaf.at == place:
                    self.page.reveal(box, 90)

    def _refresh_with_list(self) -> None:
        """Redraws the builder.

        The list's pane keeps one size and its tabs stay in view, so that nothing moves under a finger.
        """
        width, catalogue = self.width(), self.catalogue
        self.bar.node, self.foot.node, self.list_head.node = self.header(), self.footer(), catalogue.head()
        self.page.view.node, self.side_page.view.node = self.body(), catalogue.node()
        top, bottom = self.bar.wanted_height(width), self.height() - self.foot.wanted_height(width)
        put(self.bar, QRect(0, 0, width, top))
        put(self.foot, QRect(0, bottom, width, self.height() - bottom))
        top, bottom = top + 1, bottom - 1
        x, y = (round(width * (1 - self.side_share)) + 1, top) if self.wide else (0, (top + bottom) // 2)
        below = y + self.list_head.wanted_height(width - x)
        put(self.page, QRect(0, top, x - 1 if x else width, (bottom if self.wide else y - 1) - top))
        put(self.list_head, QRect(x, y, width - x, below - y))
        put(self.side_page, QRect(x, below, width - x, bottom - below))
        if (listing := (catalogue.tab, catalogue.race, catalogue.search)) != self.listing:
            self.listing = listing
            self.side_page.to_top()

    def undo(self) -> None:
        self._step(self.draft.history.past, "Undone")
        self.draft.undo()

    def redo(self) -> None:
        self._step(self.draft.history.future, "Redone")
        self.draft.redo()

    def _step(self, changes: list[Change[Army]], done: str) -> None:
        if changes:
            self._close_card()
            self.shell.tell(f"{done}: {changes[-1].does}.")

    def _new_name_and_limit(self, points: int | None, named: str) -> Node:
        limit = "" if points is None else str(points)
        name = Field(named, name="Army name", placeholder="Name the army", on_change=self._rename)
        box = Field(
            limit, name="Points limit", placeholder="None", most=LIMIT_DIGITS, on_change=self._type_limit
        )
        return Row(
            Grow(section("Army", name)),
            section(
                "Points limit",
                Row(
                    Button(icon="minus", name="Points limit: less", on_tap=partial(self._step_limit, -1)),
                    Sized(box, 90),
                    Button(icon="plus", name="Points limit: more", on_tap=partial(self._step_limit, 1)),
                    gap=4,
                ),
            ),
            gap=16,
        )

    def _rename(self, name: str) -> None:
        self.draft.change("name the army", self.army.model_copy(update={"name": name.strip()}), run="name")

    def _type_limit(self, typed: str) -> None:
        digits = "".join(typed.replace(",", "").split())
        if digits and not digits.isdecimal():
            raise BadInput(f"The points limit should be a whole number, not '{typed}'.")
        self._set_limit(int(digits) if digits else None)

    def _step_limit(self, way: int) -> None:
        limit = (self.army.limit or 0) + way * LIMIT_STEP
        self._set_limit(min(limit, 10**LIMIT_DIGITS - 1) if limit > 0 else None)

    def _set_limit(self, limit: int | None) -> None:
        self.draft.change("set the limit", self.army.model_copy(update={"limit": limit}), run="limit")

    def _add(self, card: str | Custom) -> None:
        group = self.catalogue.group
        group = group if group is not None and group < len(self.army.groups) else None
        army, place = editing.add_card(self.catalogue.content, self.army, card, group)
        content, pick = self.shell.content.plus(army.own), editing.pick_at(army, place)
        self.draft.change(f"add {pick_name(content, pick)}", army)
        if content.cards[pick.card].leads:
            self._add_to(place.group)
        if isinstance(card, Custom):
            self.catalogue.show(OWN)
        elif len(pick.machines) > 1:
            self._choose(place)
        elif any(
            datacard.mounts or datacard.cars
            for datacard in (content.datacards[fit.datacard] for fit in pick.machines)
        ):
            CardPane(self.shell, self.draft, place, self._close_card).fit_out(0)
        self.added = place

    def _remove(self, place: Place) -> None:
        name = pick_name(self.draft.content, editing.pick_at(self.army, place))
        groups = len(self.army.groups)
        self.draft.change(f"take out {name}", editing.remove_card(self.army, place))
        self.card = None
        if len(self.army.groups) < groups or not self.army.groups[place.group].lead:
            self.catalogue.group = None
            self._another_lead()

    def _choose(self, place: Place) -> None:
        again = self.card and self.card.place == place
        self._close_card()
        self.card = None if again else CardPane(self.shell, self.draft, place, self._close_card)

    def _add_to(self, group: int) -> None:
        self._close_card()
        self.catalogue.aim_at(group)

    def _another_lead(self) -> None:
        self._close_card()
        self.catalogue.show(LEADS)

    def _show_problems(self) -> None:
        self._close_card()
        self.showing_problems = True

    def _close_card(self) -> None:
        self.card, self.showing_problems = None, False
        self.side_page.to_top()

    def _copy(self) -> None:
        QApplication.clipboard().setText(write_army_text(self.army, self.shell.content))
        self.shell.tell("Copied, ready to paste into a message or a forum.")

    def _save(self) -> None:
        if path := self.shell.ask_to_save(
            "Save the army", f"{army_name(self.army)}.txt", "Army text (*.txt)"
        ):
            save_file(path, write_army_text(self.army, self.shell.content).encode())
            self.shell.tell(f"Saved as {path}.")

    def _print(self) -> None:
        self.shell.push(late.PrintScreen(self.shell, self.army))

    def _fight(self) -> None:
        self.shell.go(NewBattle(self.army))


def _first_steps() -> Node:
    return empty(
        "Start with a clan or company",
        "Pick a race beside the search box, and tap a card. Its support and special cards come next. "
        "The list of races can fetch more, and Your own makes any formation.",
    )
