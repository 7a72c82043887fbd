"""Brings in an army from a file or the clipboard."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.exchange.battlescribe.catalogue.documents import holds_catalogues
from flagboss.exchange.files import preview_army_data
from flagboss.exchange.report import Imported
from flagboss.files.decoding import read_bytes
from flagboss.ui.armies.other_armies import add_file
from flagboss.ui.armies.preview import PreviewScreen, Then, arrival_of
from flagboss.ui.opening import open_ours
from flagboss.ui.window.shell import Shell

FILE_KINDS = "Armies and rosters (*.txt *.ros *.rosz *.json *.flagboss);;All files (*)"


def choose_file(shell: Shell, then: Then | None = None) -> None:
    path = shell.ask_to_open("Open an army", FILE_KINDS)
    if path and not open_ours(shell, path, dropped_in=False):
        open_file(shell, path, then)


def open_file(shell: Shell, path: Path, then: Then | None = None) -> None:
    """Imports an army into the library, and passes it to `then` or the builder. Raises `BadInput`."""
    data = read_bytes(path)
    if holds_catalogues(data):
        add_file(shell, path)
    else:
        _offer(shell, preview_army_data(data, shell.content, str(path)), path.stem, then)


def paste(shell: Shell, then: Then | None = None) -> None:
    data = QApplication.clipboard().text().encode(errors="replace")
    if not data.strip():
        raise BadInput("The clipboard has no text. Copy an army list first.")
    if len(data) > limits.FILE_BYTES:
        raise BadInput(f"The clipboard holds more than the limit of {limits.FILE_BYTES // 2**20} MB.")
    _offer(shell, preview_army_data(data, shell.content, "The clipboard"), "", then)


def _offer(shell: Shell, imported: Imported, name: str, then: Then | None) -> None:
    if then and imported.report.clean:
        then(arrival_of(shell, imported.army, name).keep(shell))
    else:
        shell.push(PreviewScreen(shell, imported, name, then))
