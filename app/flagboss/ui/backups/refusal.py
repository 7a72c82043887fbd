"""Says why the app cannot start, to a player who has no terminal to read it in."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from flagboss.ui.kit import Theme
from flagboss.views.nodes import TOUCH


def refusal(message: str) -> QMessageBox:
    theme = Theme()
    QApplication.setPalette(theme.palette())
    box = QMessageBox(QMessageBox.Icon.Warning, "Flagboss cannot start", message)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setFont(theme.font("body"))
    box.addButton(QMessageBox.StandardButton.Close).setMinimumSize(2 * TOUCH, TOUCH)
    return box
