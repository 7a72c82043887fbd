"""A screen is a function from state to a tree of these. A `View` lays it out and repaints what changed."""

from flagboss.ui.kit.controls import Button, Field, Stepper, choices
from flagboss.ui.kit.layout import Board, Column, Flow, Grid, Grow, Leaf, Node, Panel, Row, Sized
from flagboss.ui.kit.parts import empty, no_match
from flagboss.ui.kit.text import Drawing, Meter, Text, section
from flagboss.ui.kit.theme import GAP, PAD, TOUCH, Theme
from flagboss.ui.kit.view import Page, View

__all__ = [
    "GAP", "PAD", "TOUCH", "Board", "Button", "Column", "Drawing", "Field", "Flow", "Grid", "Grow", "Leaf",
    "Meter", "Node", "Page", "Panel", "Row", "Sized", "Stepper", "Text", "Theme", "View",
    "choices", "empty", "no_match", "section",
]  # fmt: skip
