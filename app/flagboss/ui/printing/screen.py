"""The print screen: choose a card or a pack, look through it, and save or print it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent

from flagboss.errors import BadInput
from flagboss.rules.core.words import many
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.battle.state import Battle
from flagboss.sheets.epic.packs import Records
from flagboss.sheets.layout.booklet import Booklet, Page, lay_out
from flagboss.sheets.layout.paper import PAPERS, chosen_paper
from flagboss.sheets.pdf import Fonts
from flagboss.store.armies import list_armies
from flagboss.ui.campaigns.careers import careers
from flagboss.ui.printing import offers, output
from flagboss.ui.printing.offers import Offer
from flagboss.ui.printing.preview import Preview, Proof
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import (
    PAD,
    Button,
    Column,
    Grid,
    Grow,
    Meter,
    Node,
    Row,
    Sized,
    Text,
    choices,
    section,
)


@dataclass
class _Sending:
    """A save or a print that is under way."""

    steps: output.Steps
    doing: str
    when_done: str
    caveat: str = ""
    """Follows `when_done`."""
    recallable: bool = True
    done: int = 0

    @property
    def past_recall(self) -> bool:
        return self.done > 0 and not self.recallable


class PrintScreen(Screen):
    """Chooses what to print, previews it, and saves or prints it.

    For `None` it offers the blank cards and the library's armies. `machine` is the one to start on. Another
    game gives it a list of its own offers. Laying out, saving and printing go a page at a time between taps,
    so the window stays alive.
    """

    side_share = 0.36

    def __init__(
        self,
        shell: Shell,
        subject: Army | Battle | list[Offer] | None = None,
        machine: str = "",
        records: Records | None = None,
    ) -> None:
        offered = _offers(shell, subject, careers(shell) if records is None else records)
        super().__init__(shell)
        self.offers = offered
        self.offer = next((each for each in self.offers if each.key == machine), self.offers[0])
        self.state = list(self.offer.states)[-1]
        self.paper = chosen_paper(shell.store.setting("paper"))
        self.booklet = Booklet("", ())
        self.pages: list[Page] = []
        self.shown = 0
        self.zoomed = False
        self._fonts = Fonts()
        self._proof: Proof | None = None
        self._laying_out: Iterator[Page] | None = None
        self._sending: _Sending | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._work)
        self._start_again()

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def title(self) -> str:
        return "Print"

    def tools(self) -> list[Node]:
        ready = bool(self.pages or self._laying_out) and not self._sending
        return [
            Button(icon="save", under="PDF", name="Save PDF", on_tap=self._save, enabled=ready),
            Button("Print", icon="print", on_tap=self._print, solid=True, enabled=ready),
        ]

    def body(self) -> Node:
        if not self.pages:
            return Text(
                "Laying out the pages…" if self._laying_out else "Choose something else to print.",
                tone="quiet",
                align="centre",
            )
        if not self._proof or self._proof.page is not self.pages[self.shown]:
            self._proof = Proof(self.pages[self.shown])
        tallest = None if self.zoomed else max(self.page.height() - 2 * PAD, 1)
        return Preview(self._proof, tallest, name=f"Preview of {self._proof.page.section.title}")

    def side(self) -> Node:
        states = choices({each: each for each in self.offer.states}, self.state, self._choose_state)
        papers = choices(
            {key: each.name for key, each in PAPERS.items()}, self.paper.name.lower(), self._choose_paper
        )
        lists = [
            section(group, Grid(map(self._offer_button, each), least=200))
            for group, each in groupby(self.offers, lambda offer: offer.group)
        ]
        warning = self._fonts.warning
        return Column(
            warning and Text(warning[0].upper() + warning[1:], "small", "danger", icon="warning"),
            section("Paper", Row(map(Grow, papers))),
            len(states) > 1 and section("The card", Row(map(Grow, states))),
            lists,
            gap=PAD,
        )

    def footer(self) -> Node:
        if sending := self._sending:
            words = Text(f"{sending.doing}: {sending.done} of {self._page_count()}", "strong", lines=1)
            progress = Column(words, Meter(sending.done, len(self.pages)), gap=4)
            stop = Button("Stop" if sending.past_recall else "Cancel", icon="close", on_tap=self._cancel)
            return Row(Grow(progress), stop, gap=PAD)
        where = self.pages[self.shown].section.title if self.pages else ""
        about: list[Node] = [
            Text(where and f"Page {self.shown + 1} of {self._page_count()} · {where}", "strong", lines=1)
        ]
        if self._laying_out and self.pages:
            reached = self.booklet.sections.index(self.pages[-1].section)
            about.append(Meter(reached + 1, len(self.booklet.sections)))
        more = self.shown + 1 < len(self.pages)
        return Row(
            Sized(
                Button(
                    icon="back", name="Previous page", on_tap=partial(self._turn, -1), enabled=self.shown > 0
                ),
                72,
            ),
            Sized(Button(icon="next", name="Next page", on_tap=partial(self._turn, 1), enabled=more), 72),
            Grow(Column(about, gap=4)),
            Button("Whole page" if self.zoomed else "Zoom in", icon="search", on_tap=self._zoom),
        )

    def refresh(self) -> None:
        # The preview is as tall as its pane, whose height is only known once everything is placed.
        tall = self.page.height()
        super().refresh()
        if self.page.height() != tall:
            super().refresh()

    def leave(self) -> None:
        self._cancel()
        self._laying_out = None
        self._timer.stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_PageDown: 1, Qt.Key.Key_Right: 1}
        if by := keys.get(Qt.Key(event.key())):
            self.shell.run(partial(self._turn, by))
        else:
            super().keyPressEvent(event)

    def _page_count(self) -> str:
        return f"{len(self.pages)}{'…' if self._laying_out else ''}"

    def _offer_button(self, offer: Offer) -> Button:
        twin = sum(each.name == offer.name for each in self.offers) > 1
        return Button(
            offer.name,
            sub=offer.about,
            left=True,
            on=offer is self.offer,
            on_tap=partial(self._choose, offer),
            name=f"{offer.name}: {offer.group}" if twin else "",
        )

    def _choose(self, offer: Offer) -> None:
        # A state that was picked among several is kept from one machine to the next.
        if len(self.offer.states) == 1 or self.state not in offer.states:
            self.state = list(offer.states)[-1]
        self.offer = offer
        self._start_again()

    def _choose_state(self, state: str) -> None:
        self.state = state
        self._start_again()

    def _choose_paper(self, key: str) -> None:
        self.paper = PAPERS[key]
        self.shell.store.set_setting("paper", key)
        self._start_again()

    def _turn(self, by: int) -> None:
        self.shown = max(min(self.shown + by, len(self.pages) - 1), 0)
        self.page.to_top()

    def _zoom(self) -> None:
        self.zoomed = not self.zoomed

    def _start_again(self) -> None:
        self._cancel()
        self.pages, self.shown, self._laying_out, self._fonts = [], 0, None, Fonts()
        self.booklet = self.offer.states[self.state]()
        self._laying_out = lay_out(self.booklet, self.paper, self._fonts)
        self._timer.start()

    def _save(self) -> None:
        if file := self.shell.ask_to_save("Save PDF", f"{self.booklet.title}.pdf", "PDF files (*.pdf)"):
            # Not every system's dialog adds the ending; it has only asked about replacing the name as typed.
            named = file.with_name(f"{file.name}.pdf")
            file = file if file.suffix.lower() == ".pdf" or named.exists() else named
            steps = output.save_pages(self.pages, self.booklet.title, self._fonts, file)
            self._send(_Sending(steps, "Saving", f"Saved {file}"))

    def _print(self) -> None:
        order = output.ask_for_printer(self, self.booklet.title, self.paper)
        if not order:
            return
        # A range counts the pages of the preview, and on other paper they may break elsewhere.
        if order.paper and order.paper != self.paper and order.device.pageRanges().isEmpty():
            self.paper = order.paper
            self._start_again()
        scale = order.scale_for(self.paper)
        shrunk = f", at {scale:.0%} of true size to fit its paper" if scale < 1 else ""
        steps = output.print_pages(self.pages, order)
        self._send(_Sending(steps, "Printing", "Sent to the printer", shrunk, recallable=False))

    def _send(self, sending: _Sending) -> None:
        self._sending = sending
        self._timer.start()

    def _cancel(self) -> None:
        if not (sending := self._sending):
            return
        sending.steps.close()
        self._sending = None
        if sending.past_recall:
            sent = many(sending.done, "page")
            self.shell.tell(f"Printing was stopped, but the printer already has {sent}", problem=True)
        else:
            self.shell.tell(f"{sending.doing} was cancelled")

    def _work(self) -> None:
        """Lays out or sends one page. All the pages are laid out before any is sent."""
        self._timer.stop()
        try:
            if self._laying_out:
                self._lay_out_a_page(self._laying_out)
            elif self._sending:
                self._send_a_page(self._sending)
        except BadInput as error:
            self._sending = self._laying_out = None
            self.shell.tell(str(error), problem=True)
        if self._laying_out or self._sending:
            self._timer.start()
        self.shell.refresh()

    def _lay_out_a_page(self, pages: Iterator[Page]) -> None:
        if page := next(pages, None):
            self.pages.append(page)
        else:
            self._laying_out = None

    def _send_a_page(self, sending: _Sending) -> None:
        if done := next(sending.steps, 0):
            sending.done = done
        else:
            self._sending = None
            self.shell.tell(f"{sending.when_done}: {many(sending.done, 'page')}{sending.caveat}")


def _offers(shell: Shell, subject: Army | Battle | list[Offer] | None, records: Records) -> list[Offer]:
    if isinstance(subject, list):
        return subject
    if isinstance(subject, Battle):
        return list(offers.of_battle(subject, records))
    if subject:
        return list(offers.of_army(shell.content, subject, records))
    armies = (offers.library_army(shell.content, army, records) for army in list_armies(shell.store))
    return [*offers.blank_cards(shell.content), *armies]
