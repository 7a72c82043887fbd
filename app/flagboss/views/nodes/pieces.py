"""Units and their parts: pictures, roster tiles, counters and the squares of a hit template."""

from collections.abc import Hashable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from flagboss.content.model.units import Unit
from flagboss.sheets.art import PICTURE_SIZE, TOKEN_SIZE, picture, token
from flagboss.sheets.drawing import Shape
from flagboss.views.nodes.base import Leaf

Badge = tuple[str, str, str, str]
"""Icon, figure, tone, and what a screen reader says."""


@dataclass
class Drawing(Leaf):
    """Shapes from `sheets.figures`, scaled to fit. `bounds` is x, y, width and height in their own units."""

    shapes: tuple[Shape, ...]
    bounds: tuple[float, float, float, float]
    tall: int = 120
    tone: str = "quiet"

    @cached_property
    def appearance(self) -> Hashable:
        return hash(self.shapes), self.bounds, self.tone


@dataclass
class Tile(Leaf):
    """A unit on the roster of any game."""

    text: str
    badges: tuple[Badge, ...]
    tone: str
    share: float
    """Of its models, shields or hits, that it still has."""
    on: bool = False
    struck: bool = False
    dim: bool = False
    own_end: str = ""
    """The end of its name, which is kept if the name has to be cut, because another begins the same way."""

    @property
    def sub(self) -> str:
        return ", ".join(badge[3] for badge in self.badges if badge[3])

    def spoken(self) -> str:
        return self.name or self.text


class Square(Leaf):
    """A leaf the size of a fingertip, unless a `Board` gives it another."""


@dataclass
class Pip(Square):
    """A counter, such as a shield: solid when `lit`, else an outline with the icon `sign` in it."""

    icon: str
    tone: str
    lit: bool
    sign: str = ""


@dataclass
class Stand(Square):
    """One model of a formation, crossed out when it is lost."""

    unit: Unit
    tone: str
    lost: bool
    badge: str = ""
    """The icon in its corner, if it is not simply ready."""
    faded: bool = False

    @property
    def drawing(self) -> Drawing:
        tone = "quiet" if self.lost else self.tone
        return Drawing(token(self.unit), (0, 0, TOKEN_SIZE, TOKEN_SIZE), tone=tone)


@dataclass
class Hull(Square):
    """A war machine or one car of a train in profile, over a caption."""

    ASPECT = PICTURE_SIZE[1] / PICTURE_SIZE[0]
    """Its picture's height over its width."""
    unit: str
    caption: str
    tone: str
    lost: bool
    aimable: bool

    @property
    def sub(self) -> str:
        return "destroyed" if self.lost else ""

    @property
    def drawing(self) -> Drawing:
        return Drawing(picture(self.unit), (0, 0, *PICTURE_SIZE), tone="quiet" if self.lost else self.tone)


@dataclass
class Dome(Leaf):
    """An outline round a hull: a line for each shield that is up, to three; dashed when all are down."""

    shields: int


@dataclass
class Stage(Leaf):
    """What a machine stands in: a glow of its side's colour, and a ring for each shield, up to three."""

    tone: str
    rings: int


@dataclass
class HitSquare(Square):
    """One square of a hit template: its location, its save and the damage bonus there."""

    label: str
    save: str
    bonus: int
    wrecked: bool
    on: bool
    chance: str = ""
    """Of the player's goal. It takes the place of the save."""
    shade: float = 0
    _: KW_ONLY
    named: bool = True
    """Only one of a location's adjoining squares shows its name."""
    scored: bool = True
    """Only one of all its squares shows its bonus."""
    joined: str = ""
    """The sides on which the same location goes on, of "t", "r", "b" and "l"."""
    flames: int = 0
    holes: int = 0

    @property
    def sub(self) -> str:
        if not self.save:
            state = "destroyed, a miss" if self.wrecked else "empty, a miss"
        else:
            state = f"save {self.save}, damage +{self.bonus}"
            if self.wrecked:
                state = f"destroyed, counts as {self.label}, {state}"
        return f"{state}, chance {self.chance}" if self.chance else state
