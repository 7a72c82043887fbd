"""Sends pages to a file or a printer, a page at a time. Each generator yields how many it has done."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from flagboss.errors import BadInput
from flagboss.sheets.layout.booklet import Page
from flagboss.sheets.layout.paper import LETTER, Paper
from flagboss.sheets.pdf import Fonts, Pdf
from flagboss.ui.painter import paint, paper_colours

Steps = Generator[int, None, None]


@dataclass(frozen=True)
class PrintOrder:
    """What the player chose in the system's print dialog."""

    device: QPagedPaintDevice
    copies: int = 1
    """Those that the printer cannot make by itself."""

    def pages_of(self, pages: Sequence[Page]) -> list[Page]:
        ranges = self.device.pageRanges()
        return [
            page for at, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(at)
        ] * self.copies


def ask_for_printer(parent: QWidget, title: str, paper: Paper) -> PrintOrder | None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(
        QPageSize(QPageSize.PageSizeId.Letter if paper == LETTER else QPageSize.PageSizeId.A4)
    )
    if not QPrintDialog(printer, parent).exec():
        return None
    return PrintOrder(printer, 1 if printer.supportsMultipleCopies() else printer.copyCount())


def save_pages(pages: Sequence[Page], title: str, fonts: Fonts, file: Path) -> Steps:
    """Writes the PDF, a page to a step. Nothing is written unless it runs to its end."""
    pdf = Pdf(title, fonts)
    for done, page in enumerate(pages, 1):
        pdf.add(page)
        yield done
    pdf.save(file)


def print_pages(pages: Sequence[Page], order: PrintOrder) -> Steps:
    device, chosen, painter = order.device, order.pages_of(pages), QPainter()
    if not chosen:
        raise BadInput(f"Nothing was printed: the last page is page {len(pages)}")
    # The pages have their own margins, and a tick box must come out at its true size.
    if isinstance(device, QPrinter):
        device.setFullPage(True)
    device.setPageMargins(QMarginsF())
    if not painter.begin(device):
        raise BadInput("The printer did not take the job. Save a PDF and print that instead")
    try:
        for done, page in enumerate(chosen):
            if done and not device.newPage():
                raise BadInput(f"The printer stopped after page {done}")
            scale = min(device.width() / page.paper.width, device.height() / page.paper.height)
            painter.resetTransform()
            painter.scale(scale, scale)
            paint(painter, page.shapes, paper_colours())
            yield done + 1
    except GeneratorExit:
        if isinstance(device, QPrinter):
            device.abort()
        raise
    finally:
        painter.end()
