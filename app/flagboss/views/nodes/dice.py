"""Dice, shown as themselves."""

from dataclasses import KW_ONLY, dataclass

from flagboss.views.nodes.base import Leaf


@dataclass
class Die(Leaf):
    """Shows pips for 1 to 6, else a `word`, else an `icon` turned clockwise by `turn` degrees."""

    pips: int = 0
    _: KW_ONLY
    word: str = ""
    icon: str = ""
    turn: int = 0
    size: int = 60
    caption: str = ""
    captioned: int = 0
    """The width to take for a caption, so that a row of dice lines up."""
    tone: str = "quiet"
    dull: bool = False
    result: str = ""
    """What this face would mean, for a screen reader."""

    @property
    def sub(self) -> str:
        return self.caption or self.result


@dataclass
class Bracket(Leaf):
    """Words over a bracket, which spans the dice below that have that result."""

    text: str
    tone: str = "ink"

    def spoken(self) -> str:
        return self.text


def thrown(kind: str, face: int, size: int = 24) -> Die:
    """One of the app's dice, by the kind of request that it answered."""
    if kind in ("scatter", "direction"):
        return Die(icon="arrow" if face else "target", turn=face * 30, size=size)
    if kind == "artillery":
        return Die(word=str(face) if face else "!", size=size)
    return Die(face, size=size) if 1 <= face <= 6 else Die(word=str(face), size=size)


@dataclass
class Cube(Leaf):
    """A Clan Wars die. Red has three pips and white two, so that more than colour tells them apart."""

    red: bool
    size: int = 24
