import pypdfium2
import pytest
from PIL import ImageOps
from PySide6.QtCore import Qt
from PySide6.QtGui import QPageLayout, QPageRanges, QPageSize, QPdfWriter
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QApplication

from flagboss.exchange.files import sample_armies
from flagboss.rules.epic.army import Army, Group, Pick
from flagboss.rules.epic.battle import by_hand
from flagboss.store.armies import save_army
from flagboss.ui.printing import output
from flagboss.ui.printing.screen import PrintScreen
from tests.sheets.pages import pdf_text, words
from tests.table import Table


@pytest.fixture
def orks(content):
    return sample_armies(content)[0]


@pytest.fixture
def settle(qtbot, shell):
    return lambda: qtbot.waitUntil(lambda: not shell.current.busy, timeout=60_000)


@pytest.fixture
def open_on(shell, settle):
    def open_on(*subject):
        shell.push(PrintScreen(shell, *subject))
        settle()
        return shell.current

    return open_on


@pytest.fixture
def printer(monkeypatch, tmp_path):
    """A PDF writer takes the printer's place, so no test reaches the computer's print service."""
    device = QPdfWriter(str(tmp_path / "printed.pdf"))
    device.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    monkeypatch.setattr(output, "ask_for_printer", lambda *asked: output.PrintOrder(device))
    return device


def test_a_blank_card_is_chosen_and_saved_on_the_paper_picked(open_on, finger, settle, pick, tmp_path):
    open_on(None)
    pick(tmp_path / "card")
    finger.tap("Colossus", "Letter", "Save PDF")
    settle()
    assert "COLOSSUS" in pdf_text(tmp_path / "card.pdf")[0]
    assert pypdfium2.PdfDocument(tmp_path / "card.pdf")[0].get_size() == (612, 792)
    assert "card.pdf: 1 page" in finger.text
    finger.tap("A4")
    assert open_on(None).paper.name == "A4"


def test_a_library_army_is_previewed_page_by_page(store, orks, open_on, finger, settle, qtbot):
    save_army(store, orks)
    screen = open_on(None)
    finger.tap("Waa-Grimfang")
    settle()
    assert not finger.find("Previous page").leaf.enabled
    finger.tap("Next page", "Next page")
    assert f"Page 3 of {len(screen.pages)} · Gork's Boot" in finger.text
    qtbot.keyClick(screen, Qt.Key.Key_PageUp)
    assert "Preview of Army cards" in finger.text


def test_a_battles_machine_opens_as_it_stands_and_can_be_filled_or_blank(
    content, orks, open_on, finger, settle
):
    table = Table(content, orks)
    table.do(by_hand.change_fires, who=table["Toof"].id, amount=2)
    screen = open_on(table.battle, table["Toof"].id)
    seen = []
    for state in ("As it stands", "Filled in", "Blank"):
        finger.tap(state)
        settle()
        seen.append(("2 burning" in words(*screen.pages), "Toof Rattla" in words(*screen.pages)))
    assert seen == [(True, True), (False, True), (False, False)]


@pytest.mark.parametrize("size", [(1280, 800), (800, 1280), (960, 600)])
def test_the_whole_page_shows_until_zoomed(shell, orks, open_on, finger, size):
    screen = open_on(orks)
    shell.resize(*size)
    finger.tap("Toof Rattla", "Army pack")
    while screen.busy:
        finger.tap("Previous page")
    assert screen.page.verticalScrollBar().maximum() == 0
    finger.tap("Zoom in")
    assert screen.page.verticalScrollBar().maximum() > 0


def test_printing_sends_the_pages_asked_for(orks, open_on, finger, settle, printer, tmp_path):
    open_on(orks)
    printer.setPageRanges(QPageRanges.fromString("1,3"))
    finger.tap("Print")
    settle()
    roster, gargant = pdf_text(tmp_path / "printed.pdf")
    assert "Grimfang" in roster
    assert "Gatling Cannon" in gargant
    assert "Sent to the printer: 2 pages" in finger.text


def test_a_save_shows_progress_and_cancelling_writes_nothing(orks, open_on, finger, settle, pick, tmp_path):
    open_on(orks)
    pick(tmp_path / "pack.pdf")
    finger.find("Save PDF").tap()
    assert "Saving: 0 of" in finger.text
    finger.find("Cancel").tap()
    settle()
    assert "Saving was cancelled" in finger.text
    assert not (tmp_path / "pack.pdf").exists()


def test_a_save_that_fails_says_why_and_can_be_tried_again(open_on, finger, settle, pick, tmp_path):
    open_on(None)
    pick(tmp_path / "gone" / "card.pdf")
    finger.tap("Save PDF")
    settle()
    assert "its folder does not exist" in finger.text
    assert finger.find("Save PDF").leaf.enabled


def test_an_army_that_cannot_be_mustered_says_why_and_prints_nothing(store, open_on, finger):
    save_army(store, Army(name="Old", groups=(Group(picks=(Pick(card="old-card"),)),)))
    open_on(None)
    finger.tap("Old")
    assert "no longer in your cards" in finger.text
    assert not finger.find("Print").leaf.enabled


def ink_width(file):
    """Of the first page's drawing, in points."""
    left, _, right, _ = ImageOps.invert(
        pypdfium2.PdfDocument(file)[0].render().to_pil().convert("L")
    ).getbbox()
    return right - left


@pytest.mark.parametrize(
    ("size", "landscape", "width", "said"),
    [
        ("A4", True, 538, ""),
        ("Letter", False, 555, ""),
        ("A3", False, 538, ""),
        ("A5", False, 380, ", at 71% of true size to fit its paper"),
    ],
)
def test_pages_keep_their_true_size_or_say_that_they_shrank(
    open_on, finger, settle, printer, tmp_path, size, landscape, width, said
):
    open_on(None)
    printer.setPageSize(QPageSize(QPageSize.PageSizeId[size]))
    if landscape:
        printer.setPageOrientation(QPageLayout.Orientation.Landscape)
    finger.tap("Colossus", "A4", "Print")
    settle()
    assert f"Sent to the printer: 1 page{said}" in finger.text.splitlines()
    assert ink_width(tmp_path / "printed.pdf") == pytest.approx(width, abs=3)


def test_a_range_on_other_paper_prints_the_pages_that_were_previewed(orks, open_on, finger, settle, printer):
    screen = open_on(orks)
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
    printer.setPageRanges(QPageRanges.fromString("2"))
    finger.tap("A4", "Print")
    settle()
    assert screen.paper.name == "A4"
    assert "1 page, at 94% of true size" in finger.text


@pytest.mark.parametrize(("collated", "printed"), [(True, "cbcb"), (False, "ccbb")])
def test_reverse_and_collate_order_the_pages(qapp, tmp_path, collated, printed):
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
    printer.setPageRanges(QPageRanges.fromString("2-3"))
    printer.setCollateCopies(collated)
    printer.setCopyCount(2)
    assert "".join(output.order_for(printer).pages_of("abc")) == printed


def test_a_print_cancelled_in_time_never_reaches_the_printer(
    orks, open_on, finger, settle, printer, tmp_path
):
    open_on(orks)
    finger.find("Print").tap()
    finger.find("Cancel").tap()
    settle()
    assert "Printing was cancelled" in finger.text
    assert not (tmp_path / "printed.pdf").exists() or not (tmp_path / "printed.pdf").stat().st_size


@pytest.mark.parametrize("tap", ["Stop", "Letter", "Back"])
def test_a_print_stopped_midway_says_how_many_pages_come_out(orks, open_on, finger, printer, tmp_path, tap):
    open_on(None)
    open_on(orks)
    finger.tap("A4")
    finger.find("Print").tap()
    while "Stop" not in finger.names:
        QApplication.processEvents()
    finger.find(tap).tap()
    sent = len(pdf_text(tmp_path / "printed.pdf"))
    assert f"Printing was stopped, but the printer already has {sent} page" in finger.text
