"""Shows the nodes of `flagboss.views` with Qt. A `View` lays them out and repaints what changed."""

# Importing these registers their renderers.
from flagboss.ui.kit import charts, controls, dice, hit_squares, layout, pieces, text  # noqa: F401
from flagboss.ui.kit.page import Page
from flagboss.ui.kit.renderer import QtLeaf
from flagboss.ui.kit.theme import Theme
from flagboss.ui.kit.view import View

__all__ = ["Page", "QtLeaf", "Theme", "View"]
