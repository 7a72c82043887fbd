"""Turns a seat's nodes into the JSON that `wire.py` describes."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache, lru_cache
from hashlib import blake2s
from typing import Any

from flagboss.content.model.source_marks import marks_on_screen
from flagboss.rules.core.dice import percent
from flagboss.sheets.drawing import Path, Shape
from flagboss.sheets.layout.direction import fenced
from flagboss.views.nodes import Bars, Button, Drawing, Field, Leaf, Node, Tap
from flagboss.views.nodes.colours import ART, COLOURS, art_colours
from flagboss.views.nodes.icons import ICONS
from flagboss.views.nodes.text import STYLES
from flagboss.views.touch import control_of
from flagboss.web.wire import Json

NOT_SENT = ("on_tap", "on_change", "shapes", "bounds")
WORDS = ("text", "sub", "tail", "caption", "save")
VERBS = {"move": "M", "line": "L", "curve": "C", "close": "Z"}
NOTHING: Json = {"kind": "Column", "children": [], "gap": 0}


def short_id(value: object) -> str:
    return blake2s(repr(value).encode(errors="replace"), digest_size=8).hexdigest()


class Encoder:
    """Encodes one set of pages, and collects the taps and drawings that they name."""

    def __init__(self, may_tap: Callable[[Tap], bool]) -> None:
        self.may_tap = may_tap
        self.taps: dict[str, Tap] = {}
        self.drawings: dict[str, Json] = {}

    def node(self, node: Node) -> Json:
        if self._left_out(node):
            return NOTHING
        encoded = self._fields(node)
        return encoded | self._extras(node) if isinstance(node, Leaf) else encoded

    def _left_out(self, node: object) -> bool:
        """A button that is not for this seat goes, unless it also shows what has been chosen."""
        if not isinstance(node, Button) or node.on or node.on_tap is None:
            return False
        return not (isinstance(node.on_tap, Tap) and self.may_tap(node.on_tap))

    def _fields(self, thing: object) -> Json:
        kind: type = type(thing)
        return {"kind": kind.__name__} | {name: self._value(getattr(thing, name)) for name in _names(kind)}

    def _value(self, value: object) -> Any:
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, Node):
            return self.node(value)
        if isinstance(value, list | tuple):
            return [self._value(each) for each in value if not self._left_out(each)]
        if isinstance(value, Fraction):
            return float(value)
        # Anything else, such as a unit's data sheet, is only there to draw the leaf from.
        return self._fields(value) if is_dataclass(value) else None

    def _extras(self, leaf: Leaf) -> Json:
        extras: Json = {"spoken": leaf.spoken()}
        for name in WORDS:
            if isinstance(words := getattr(leaf, name, None), str):
                extras[name] = words if isinstance(leaf, Field) else fenced(marks_on_screen(words))
        tap = leaf.on_change if isinstance(leaf, Field) else leaf.on_tap
        if isinstance(tap, Tap) and leaf.enabled and self.may_tap(tap):
            extras["tap"] = key = short_id(tap)
            self.taps[key] = tap
            if (control := control_of(leaf)).tap is None:
                extras |= {"control": control.name, "repeats": control.repeats}
        elif tap and isinstance(leaf, Button | Field):
            extras["enabled"] = False
        if isinstance(leaf, Button):
            extras["on"] = bool(leaf.on)
        if isinstance(leaf, Bars):
            extras["percents"] = [percent(chance) for _, chance in leaf.chances]
        if picture := leaf if isinstance(leaf, Drawing) else getattr(leaf, "drawing", None):
            key, self.drawings[key] = _drawing(picture.shapes, picture.bounds)
            extras |= {"drawing": key, "drawing_tone": picture.tone}
        return extras


@cache
def _names(kind: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind) if each.name not in NOT_SENT)


@lru_cache(256)
def _drawing(shapes: tuple[Shape, ...], bounds: tuple[float, ...]) -> tuple[str, Json]:
    drawing = {"bounds": bounds, "shapes": [_shape(shape) for shape in shapes]}
    return short_id(drawing), drawing


def _shape(shape: Shape) -> Json:
    encoded: Json = {"kind": type(shape).__name__}
    for each in fields(shape):
        value = getattr(shape, each.name)
        if isinstance(value, bytes):
            value = b64encode(value).decode()
        encoded[each.name] = round(value, 2) if isinstance(value, float) else value
    if isinstance(shape, Path):
        encoded["d"] = "".join(
            VERBS[verb] + " ".join(f"{round(x, 2):g} {round(y, 2):g}" for x, y in points)
            for verb, points in encoded.pop("steps")
        )
    return encoded


def theme() -> Json:
    """Each of `colours` and `art` is a pair: in the dark theme, then in the light."""
    art = {tone: [art_colours(tone, dark) for dark in (True, False)] for tone in ART}
    return {"colours": COLOURS, "art": art, "icons": ICONS, "styles": STYLES}
