"""The file dialog of Windows and macOS. Linux has `flagboss.ui.choosing` instead.

It cannot drop the database's locks: on macOS it is another process, and on Windows closing a file drops none.
"""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget


def system_dialog(window: QWidget, title: str, kinds: str, folder: Path, save_as: str) -> Path | None:
    """Asks for a file to open or, given a name to suggest, for one to save."""
    if save_as:
        name, _ = QFileDialog.getSaveFileName(window, title, str(folder / save_as), kinds)
    else:
        name, _ = QFileDialog.getOpenFileName(window, title, str(folder), kinds)
    return Path(name) if name else None
