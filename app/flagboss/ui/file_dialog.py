"""The only file dialog, which never opens the files that it shows.

Qt's and GTK's usual dialogs read each file to find its type. That would drop the database's locks whenever
the data folder was shown: see `flagboss.locks`.
"""

import sys
from pathlib import Path

from PySide6.QtCore import QFileInfo
from PySide6.QtGui import QAbstractFileIconProvider, QIcon
from PySide6.QtWidgets import QFileDialog, QFileIconProvider, QWidget
from shiboken6 import delete


class TypesByName(QFileIconProvider):
    def icon(self, of: QFileInfo | QAbstractFileIconProvider.IconType) -> QIcon:
        if isinstance(of, QFileInfo):
            of = self.IconType.Folder if of.isDir() else self.IconType.File
        return super().icon(of)

    def type(self, of: QFileInfo) -> str:
        return "Folder" if of.isDir() else of.suffix().upper() or "File"


def choose_file(window: QWidget, title: str, kinds: str, folder: Path, save_as: str = "") -> Path | None:
    """Asks for a file to open or, given a name to suggest, for one to save."""
    dialog, types = QFileDialog(window, title, filter=kinds), TypesByName()
    # The dialog of macOS is another process, and closing a file drops no lock on Windows.
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog, sys.platform not in ("darwin", "win32"))
    dialog.setIconProvider(types)
    dialog.setDirectory(str(folder))
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    try:
        return Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    finally:
        # At once, because it goes on watching the folder and must not outlive `types`.
        delete(dialog)
