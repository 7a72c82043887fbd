"""Sends pages to a file or a printer, a page at a time. Each generator yields how many it has done."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from flagboss.errors import BadInput
from flagboss.sheets.layout.booklet import Page
from flagboss.sheets.layout.paper import A4, LETTER, Paper
from flagboss.sheets.pdf import Fonts, Pdf
from flagboss.ui.painter import paint, paper_colours

Steps = Generator[int, None, None]
SIZES = {A4: QPageSize.PageSizeId.A4, LETTER: QPageSize.PageSizeId.Letter}
OVERHANG = 2
"""Points by which a page may exceed the printer's paper, whose size drivers round."""


@dataclass(frozen=True)
class PrintOrder:
    """What the player chose in the system's print dialog."""

    device: QPagedPaintDevice
    copies: int = 1
    """Those that the printer cannot make by itself."""
    collated: bool = True
    last_first: bool = False

    @property
    def paper(self) -> Paper | None:
        """The printer's paper, if pages can be laid out for it."""
        size = self.device.pageLayout().pageSize().id()
        return next((paper for paper in SIZES if SIZES[paper] == size), None)

    def scale_for(self, paper: Paper) -> float:
        """1, which keeps templates and tick boxes true, unless the printer's paper is too small."""
        room = self.device.pageLayout().pageSize().sizePoints()
        if paper.width <= room.width() + OVERHANG and paper.height <= room.height() + OVERHANG:
            return 1
        return min(room.width() / paper.width, room.height() / paper.height)

    def pages_of(self, pages: Sequence[Page]) -> list[Page]:
        ranges = self.device.pageRanges()
        chosen = [page for at, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(at)]
        if self.last_first:
            chosen.reverse()
        return (
            chosen * self.copies if self.collated else [page for page in chosen for _ in range(self.copies)]
        )


def ask_for_printer(parent: QWidget, title: str, paper: Paper) -> PrintOrder | None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(QPageSize(SIZES[paper]))
    return order_for(printer) if QPrintDialog(printer, parent).exec() else None


def order_for(printer: QPrinter) -> PrintOrder:
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    last_first = printer.pageOrder() == QPrinter.PageOrder.LastPageFirst
    return PrintOrder(printer, copies, printer.collateCopies(), last_first)


def save_pages(pages: Sequence[Page], title: str, fonts: Fonts, file: Path) -> Steps:
    """Writes the PDF, a page to a step. Nothing is written unless it runs to its end."""
    pdf = Pdf(title, fonts)
    for done, page in enumerate(pages, 1):
        pdf.add(page)
        yield done
    pdf.save(file)


def print_pages(pages: Sequence[Page], order: PrintOrder) -> Steps:
    """Prints a page to a step. If it is stopped, those done still come out: Qt cannot recall a job."""
    device, chosen, painter = order.device, order.pages_of(pages), QPainter()
    if not chosen:
        raise BadInput(f"Nothing was printed: the last page is page {len(pages)}")
    # The pages have their own margins, and a tick box must come out at its true size.
    if isinstance(device, QPrinter):
        device.setFullPage(True)
    device.setPageOrientation(QPageLayout.Orientation.Portrait)
    device.setPageMargins(QMarginsF())
    if not painter.begin(device):
        raise BadInput("The printer did not take the job. Save a PDF and print that instead")
    try:
        for done, page in enumerate(chosen):
            if done and not device.newPage():
                raise BadInput(f"The printer stopped after page {done}")
            scale = order.scale_for(page.paper) / 72
            painter.resetTransform()
            painter.scale(scale * device.logicalDpiX(), scale * device.logicalDpiY())
            paint(painter, page.shapes, paper_colours())
            yield done + 1
    finally:
        painter.end()
