"""The only file dialog, which never opens the files that it shows.

Qt's and GTK's usual dialogs read each file to find its type. That would drop the database's locks whenever
the data folder was shown: see `flagboss.files.locks`.
"""

import sys
from pathlib import Path

from PySide6.QtCore import QFileInfo, QStandardPaths, QStorageInfo, Qt, QUrl
from PySide6.QtGui import QAbstractFileIconProvider, QIcon
from PySide6.QtWidgets import QFileDialog, QFileIconProvider, QHeaderView, QSplitter, QToolButton, QWidget
from shiboken6 import delete

from flagboss.ui.kit import Theme
from flagboss.views.nodes import TOUCH

STICKS = ("/media/", "/run/media/", "/mnt/")
"""Where Linux mounts a memory stick."""
PLACES_WIDTH = 180
TOOLS = {"toParentButton": "Up a folder", "newFolderButton": "New folder"}
"""Words for the buttons that are kept, as Qt's black arrows cannot be seen in the dark theme."""


class TypesByName(QFileIconProvider):
    def icon(self, of: QFileInfo | QAbstractFileIconProvider.IconType) -> QIcon:
        if isinstance(of, QFileInfo):
            of = self.IconType.Folder if of.isDir() else self.IconType.File
        return super().icon(of)

    def type(self, of: QFileInfo) -> str:
        return "Folder" if of.isDir() else of.suffix().upper() or "File"


def choose_file(
    window: QWidget, theme: Theme, title: str, kinds: str, folder: Path, save_as: str = ""
) -> Path | None:
    """Asks for a file to open or, given a name to suggest, for one to save."""
    dialog, types = QFileDialog(window, title, filter=kinds), TypesByName()
    # The dialog of macOS is another process, and closing a file drops no lock on Windows.
    if sys.platform not in ("darwin", "win32"):
        dialog.setOption(QFileDialog.Option.DontUseNativeDialog)
        dialog.setIconProvider(types)
        dialog.setSidebarUrls([QUrl.fromLocalFile(each) for each in _places()])
        _fit_for_fingers(dialog, window, theme)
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


def _places() -> list[str]:
    kind = QStandardPaths.StandardLocation
    usual = (kind.HomeLocation, kind.DocumentsLocation, kind.DownloadLocation, kind.PicturesLocation)
    sticks = [root for each in QStorageInfo.mountedVolumes() if (root := each.rootPath()).startswith(STICKS)]
    return [each for each in (*map(QStandardPaths.writableLocation, usual), *sticks) if Path(each).is_dir()]


def _fit_for_fingers(dialog: QFileDialog, window: QWidget, theme: Theme) -> None:
    font = theme.font("body")
    dialog.setStyleSheet(f"""
        * {{ font: {font.pixelSize()}px "{font.family()}" }}
        QPushButton, QComboBox, QLineEdit {{ min-width: {TOUCH}px; min-height: {TOUCH}px }}
        QAbstractItemView::item {{ height: {TOUCH}px }}
        QScrollBar:vertical {{ width: {TOUCH // 2}px }}""")
    dialog.setViewMode(QFileDialog.ViewMode.Detail)
    for tool in dialog.findChildren(QToolButton):
        tool.setHidden(tool.objectName() not in TOOLS)
        tool.setText(TOOLS.get(tool.objectName(), ""))
        tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        tool.setAutoRaise(False)
        tool.setFixedSize(theme.scaled(110), TOUCH)
    dialog.resize(window.size() * 0.9)
    for splitter in dialog.findChildren(QSplitter):
        splitter.setSizes([PLACES_WIDTH, dialog.width() - PLACES_WIDTH])
    for columns in dialog.findChildren(QHeaderView):
        columns.setStretchLastSection(False)
        columns.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        columns.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
