"""A page is a tree of these nodes. They only describe it: a front end measures and paints them."""

from flagboss.views.nodes.base import GAP, PAD, TOUCH, Box, Child, Gesture, Leaf, Node, Tap, Typing
from flagboss.views.nodes.charts import Bars, Gauge, LineChart, Meter
from flagboss.views.nodes.containers import NOTHING, Board, Column, Flow, Grid, Grow, Panel, Row, Sized, Tall
from flagboss.views.nodes.controls import Button, Field, Stepper, TapStepper, choices, tap_choices, taps_in
from flagboss.views.nodes.dice import Bracket, Cube, Die, thrown
from flagboss.views.nodes.parts import empty, matches, no_match, section
from flagboss.views.nodes.pieces import Badge, Dome, Drawing, HitSquare, Hull, Pip, Square, Stage, Stand, Tile
from flagboss.views.nodes.text import Chip, Text

__all__ = [
    "GAP", "NOTHING", "PAD", "TOUCH", "Badge", "Bars", "Board", "Box", "Bracket", "Button", "Child", "Chip",
    "Column", "Cube", "Die", "Dome", "Drawing", "Field", "Flow", "Gauge", "Gesture", "Grid", "Grow",
    "HitSquare", "Hull", "Leaf", "LineChart", "Meter", "Node", "Panel", "Pip", "Row", "Sized", "Square",
    "Stage", "Stand", "Stepper", "Tall", "Tap", "TapStepper", "Text", "Tile", "Typing", "choices", "empty",
    "matches", "no_match", "section", "tap_choices", "taps_in", "thrown",
]  # fmt: skip
