"""A unit's card: its track, what it can do, its figures and its rules."""

from functools import partial

from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.skirmish import MODELS
from flagboss.rules.skirmish import actions
from flagboss.rules.skirmish.game import Move
from flagboss.rules.skirmish.state import Unit
from flagboss.sheets.skirmish import PICTURE
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.taps import does
from flagboss.views.figures import rule_panel
from flagboss.views.nodes import (
    Button,
    Column,
    Drawing,
    Flow,
    Grid,
    Grow,
    Node,
    Panel,
    Pip,
    Row,
    Tap,
    TapStepper,
    Text,
    section,
)
from flagboss.views.skirmish.seat_view import CardView

BOUNDS = (-2, -2, PICTURE + 4, PICTURE + 4)
PIPS = {"Wounds": ("heart", "danger"), "Hits": ("trooper", "good"), "Armour": ("shield", "shield")}
MOST_PIPS = 40


def card_page(seat: CardView, unit: Unit, width: int) -> Node:
    card, tone = unit.card, seat.tone(unit.side)
    kind = [] if unit.name.startswith(card.name) else [card.name]
    about = " · ".join((*kind, *card.traits))
    narrow = Frame(seat.viewport).handheld
    head = Column(
        Flow(
            Text(unit.name, "title", tone, lines=2),
            Text(unit.standing if unit.left else "Destroyed", "heading", "ink" if unit.left else "danger"),
            gap=8 if narrow else 16,
        ),
        Text(about, "small" if narrow else "body", "quiet"),
        not narrow and _track(seat, unit),
        gap=4,
    )
    switches = (
        Button(
            switch + card.mark("switches") if switch in card.switches else switch,
            icon="tick" if unit.is_on(switch) else "close",
            on=unit.is_on(switch),
            left=True,
            name=switch,
            on_tap=does(actions.flip, who=unit.id, switch=switch).expecting(unit.is_on(switch)),
        )
        for switch in (*card.once, *card.switches)
    )
    figures = (
        Panel(TapStepper(_label(unit, name), unit.shown(name), partial(_step, seat, unit, name)), pad=6)
        for name in unit.figures
    )
    moves, asking = seat.game.moves(seat.battle, unit), seat.request and not unit.left
    return Column(
        Row(portrait(seat, unit, min(width // 5, 150)), Grow(head), gap=16),
        narrow and _track(seat, unit),
        Grid((move_button(seat, move) for move in moves if not (move.due and asking)), least=170, most=3),
        Grid(map(rule_panel, seat.battle.deck.rules_of(card)), least=300, most=min(len(card.rules), 2)),
        section("By hand", Grid(figures, switches, least=230, gap=4)),
        Text(SOURCE_KEY, "tiny", "quiet"),
        gap=6 if narrow else 12,
    )


def portrait(seat: CardView, unit: Unit, height: int) -> Node:
    tone = seat.tone(unit.side) if unit.left else "quiet"
    return Drawing(seat.game.picture(unit.card.picture), BOUNDS, height, tone)


def move_button(seat: CardView, move: Move, of: str = "") -> Node:
    title = f"{of}: {move.title}" if of else move.title

    return Button(
        title,
        sub=move.hint,
        icon=move.icon,
        tone="accent",
        left=True,
        tall=60,
        lines=4,
        on_tap=seat.make(move),
    )


def _label(unit: Unit, figure: str) -> str:
    """The size of its track must not be taken for what is left of it."""
    if figure != unit.card.track:
        return figure
    return f"{figure} each" if MODELS in unit.figures else f"Full {figure}"


def _step(seat: CardView, unit: Unit, figure: str, by: int) -> Tap:
    return does(actions.set_figure, who=unit.id, figure=figure, value=unit.figures[figure] + by)


def _track(seat: CardView, unit: Unit) -> Node:
    """A tap on a lit pip loses one, and on a dark one gets one back. Each model has its own group."""
    track = unit.card.track

    def hurt(harm: int) -> Tap:
        return does(actions.hurt, who=unit.id, harm=harm)

    if unit.most > MOST_PIPS:
        return TapStepper(f"{track} left", unit.left, lambda by: hurt(-by), grow=False)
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
