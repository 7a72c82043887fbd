"""A unit's card: its track, what it can do, its figures and its rules."""

from functools import partial

from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.skirmish import MODELS
from flagboss.rules.skirmish import actions
from flagboss.rules.skirmish.game import Move
from flagboss.rules.skirmish.state import Unit
from flagboss.sheets.skirmish import PICTURE
from flagboss.ui.kit import (
    Button,
    Column,
    Drawing,
    Flow,
    Grid,
    Grow,
    Node,
    Panel,
    Row,
    Stepper,
    Text,
    section,
)
from flagboss.ui.reference import rule_panel
from flagboss.ui.skirmish.desk import Desk
from flagboss.ui.table.desk import Tap
from flagboss.views.nodes import Pip

BOUNDS = (-2, -2, PICTURE + 4, PICTURE + 4)
PIPS = {"Wounds": ("heart", "danger"), "Hits": ("trooper", "good"), "Armour": ("shield", "shield")}
MOST_PIPS = 40


def card_page(desk: Desk, unit: Unit, width: int) -> Node:
    card, tone = unit.card, desk.tone(unit.side)
    about = " · ".join((*[card.name] * (not unit.name.startswith(card.name)), *card.traits))
    art = Drawing(
        desk.game.picture(card.picture), BOUNDS, min(width // 5, 150), tone if unit.left else "quiet"
    )
    head = Column(
        Flow(
            Text(unit.name, "title", tone, lines=2),
            Text(unit.standing if unit.left else "Destroyed", "heading", "ink" if unit.left else "danger"),
            gap=16,
        ),
        Text(about, tone="quiet"),
        _track(desk, unit),
        gap=4,
    )
    switches = (
        Button(
            switch + card.mark("switches") * (switch in card.switches),
            icon="tick" if unit.is_on(switch) else "close",
            on=unit.is_on(switch),
            left=True,
            name=switch,
            on_tap=desk.does(actions.flip, who=unit.id, switch=switch),
        )
        for switch in (*card.once, *card.switches)
    )
    figures = (
        Panel(Stepper(_label(unit, name), unit.shown(name), partial(_step, desk, unit, name)), pad=6)
        for name in unit.figures
    )
    moves, asking = desk.game.moves(desk.battle, unit), desk.request and not unit.left
    return Column(
        Row(art, Grow(head), gap=16),
        Grid((move_button(desk, move) for move in moves if not (move.due and asking)), least=170, most=3),
        Grid(map(rule_panel, desk.battle.deck.rules_of(card)), least=300, most=min(len(card.rules), 2)),
        section("By hand", Grid(figures, switches, least=230, gap=4)),
        Text(SOURCE_KEY, "tiny", "quiet"),
        gap=12,
    )


def move_button(desk: Desk, move: Move, of: str = "") -> Node:
    title = f"{of}: {move.title}" if of else move.title
    does = partial(desk.make, move)
    return Button(
        title, sub=move.hint, icon=move.icon, tone="accent", left=True, tall=60, lines=4, on_tap=does
    )


def _label(unit: Unit, figure: str) -> str:
    """The size of its track must not be taken for what is left of it."""
    if figure != unit.card.track:
        return figure
    return f"{figure} each" if MODELS in unit.figures else f"Full {figure}"


def _step(desk: Desk, unit: Unit, figure: str, by: int) -> None:
    desk.does(actions.set_figure, who=unit.id, figure=figure, value=unit.figures[figure] + by)()


def _track(desk: Desk, unit: Unit) -> Node:
    """A tap on a lit pip loses one, and on a dark one gets one back. Each model has its own group."""
    track = unit.card.track

    def hurt(harm: int) -> Tap:
        return desk.does(actions.hurt, who=unit.id, harm=harm)

    if unit.most > MOST_PIPS:
        return Stepper(f"{track} left", unit.left, lambda by: hurt(-by)(), grow=False)
    pips = [
        Pip(
            *PIPS[track],
            lit := place < unit.left,
            name=f"{'Lose' if lit else 'Restore'} {track} {place + 1}",
            on_tap=hurt(1 if lit else -1),
        )
        for place in range(unit.most)
    ]
    each = unit.figures[track] if MODELS in unit.figures else 5
    return Flow((Flow(pips[first : first + each], gap=0) for first in range(0, len(pips), each)), gap=12)
