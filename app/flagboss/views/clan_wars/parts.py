"""What the builder and the fight both show: dice, figures and notes."""

from collections.abc import Iterator, Mapping

from flagboss.content.clan_wars.handful import Handful
from flagboss.content.model.figures import signed
from flagboss.rules.clan_wars.profile import Profile
from flagboss.views.nodes import Column, Cube, Flow, Grow, Node, Panel, Row, Text

ICONS = {"boy": "ork", "bot": "wrench", "kart": "kart", "bomm": "missile", "wild": "skull"}
SHARES = {"Armour": 5, "Melee": 9}


def cubes(dice: Handful, size: int = 24) -> Node:
    drawn = (Cube(n < dice.red, size, name=dice.words if n == 0 else "") for n in range(dice.count))
    return Flow(drawn, dice.plus and Text(signed(dice.plus), "heading"), gap=3)


def figure_boxes(figures: Mapping[str, str], melee: Handful) -> Node:
    def box(caption: str, figure: str) -> Node:
        value = cubes(melee) if caption == "Melee" else Text(figure, "heading")
        inside = Column(Text(caption, "label", "quiet", lines=1), value, gap=0)
        return Grow(Panel(inside, fill="raised", pad=8), SHARES.get(caption, 4))

    return Row((box(*each) for each in figures.items() if each[1]), gap=6, stretch=True)


def profile_notes(shape: Profile) -> Iterator[Node]:
    if words := " ".join((*shape.notes, shape.seating)).strip():
        yield Text(words, "small", "quiet")
