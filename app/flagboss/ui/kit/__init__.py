"""Shows the nodes of `flagboss.views` with Qt. A `View` lays them out and repaints what changed."""

# Importing these registers their renderers.
from flagboss.ui.kit import charts, controls, dice, hit_squares, layout, pieces, text  # noqa: F401
from flagboss.ui.kit.page import Page
from flagboss.ui.kit.renderer import QtLeaf
from flagboss.ui.kit.theme import Theme
from flagboss.ui.kit.view import View
from flagboss.views.nodes import (
    GAP,
    PAD,
    TOUCH,
    Board,
    Button,
    Column,
    Drawing,
    Field,
    Flow,
    Grid,
    Grow,
    Meter,
    Node,
    Panel,
    Row,
    Sized,
    Stepper,
    Text,
    choices,
    empty,
    no_match,
    section,
)  # fmt: skip

__all__ = [
    "GAP", "PAD", "TOUCH", "Board", "Button", "Column", "Drawing", "Field", "Flow", "Grid", "Grow",
    "Meter", "Node", "Page", "Panel", "QtLeaf", "Row", "Sized", "Stepper", "Text", "Theme", "View",
    "choices", "empty", "no_match", "section",
]  # fmt: skip
