"""The panes of a small card game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from flagboss.rules.core.actions import stored_name
from flagboss.rules.core.events import Said
from flagboss.rules.core.steps import Step
from flagboss.rules.skirmish import actions
from flagboss.rules.skirmish.state import Battle, Unit
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.pages import GamePages, menu_button, next_button, share_button
from flagboss.views.battle.roster import plain_roster
from flagboss.views.battle.scoreboard import Exhibit, Scoreboard, Standing
from flagboss.views.battle.seat_view import MENU
from flagboss.views.battle.sight import Sight
from flagboss.views.battle.taps import Go, Place, does, look
from flagboss.views.nodes import (
    Button,
    Column,
    Flow,
    Grid,
    Node,
    Panel,
    TapStepper,
    Text,
    Tile,
    section,
    tap_choices,
)
from flagboss.views.skirmish.card import card_page, move_button, portrait
from flagboss.views.skirmish.seat_view import Cards, CardView
from flagboss.views.viewport import Viewport

SHORT = 120
"""Letters of an outcome that fit the tray in large type."""
BY_HAND = {stored_name(action) for action in actions.COMMON}
DICE = {False: "Own dice", True: "App dice"}


def _outcome(step: Step | None) -> str:
    """How the last roll or answer came out, to be read from across the table."""
    if not step or (step.action in BY_HAND and not step.answers):
        return ""
    told = [event.text for event in step.events if isinstance(event, Said) and event.about]
    return "\n".join(told)


def _verdict(battle: Battle) -> str:
    return "A draw" if battle.winner is None else f"{battle.sides[battle.winner]} won"


def card_pages(game: Cards) -> GamePages[CardView]:
    def view(sight: Sight[Battle]) -> CardView:
        first = next(iter(sight.own(sight.now.units)), MENU)
        return CardView(sight, game=game, showing=MENU if sight.now.finished else first)

    return GamePages(view, _status, _roster, _main, _idle, lambda seat: (seat.showing, None), _scoreboard)


def _turn(battle: Battle) -> str:
    if battle.finished:
        return "Finished"
    return f"Turn {battle.turn}" if battle.turn else "Set-up"


def _scoreboard(seat: CardView) -> Scoreboard:
    def exhibit(unit: Unit) -> Exhibit:
        tile = replace(_tile(seat, unit), on=False)
        return Exhibit(tile, lambda width, height: portrait(seat, unit, height))

    battle = seat.battle
    sides = [
        Standing(vp, [exhibit(unit) for unit in battle.force(side)]) for side, vp in enumerate(battle.vp)
    ]
    return Scoreboard(_turn(battle), "", "Victory points", sides)


def _status(seat: CardView) -> list[Button]:
    battle = seat.battle
    return [
        menu_button(_turn(battle), "{} – {} VP".format(*battle.vp), seat.showing == MENU, look(showing=MENU)),
        next_button(does(actions.next_turn).expecting(battle.turn), battle.finished),
    ]


def _roster(seat: CardView) -> tuple[Node, Node]:
    battle = seat.battle
    sides = {side: [_tile(seat, unit) for unit in battle.force(side)] for side in (0, 1)}
    return plain_roster(seat, sides, first=battle.initiative)


def _tile(seat: CardView, unit: Unit) -> Tile:
    waiting = seat.battle.in_reserve(unit.id)
    state = "In reserve" if waiting else unit.standing
    return Tile(
        unit.name,
        (("", state, "quiet", state),),
        seat.tone(unit.side),
        unit.left / max(unit.most, 1),
        on=unit.id == seat.showing,
        struck=not unit.left,
        dim=waiting,
        on_tap=seat.show(unit.id),
    )


def _main(seat: CardView, viewport: Viewport) -> Node:
    unit = seat.unit
    return card_page(seat, unit, viewport.width) if unit else _menu(seat)


def _idle(seat: CardView) -> Node | None:
    if seat.request:
        return None
    battle = seat.battle
    if battle.finished:
        return Text(_verdict(battle), "title", "accent", icon="cup")
    due = [
        move_button(seat, move, unit.name)
        for unit in battle.units.values()
        for move in seat.game.moves(battle, unit)
        if move.due
    ]
    hint = "Tap a unit and then what it does, or tap its track to record a loss."
    outcome, crowded = _outcome(seat.sight.last), Frame(seat.viewport).handheld
    return Column(
        Text(outcome, "heading" if len(outcome) < SHORT else "strong")
        if outcome
        else Text(hint, "tiny" if crowded else "body", "quiet"),
        seat.game.in_tray(seat),
        section("Don’t forget", due and Grid(due, least=240, gap=4)),
    )


def _menu(seat: CardView) -> Node:
    battle = seat.battle
    turns = TapStepper(
        "Turn", battle.turn, lambda amount: does(actions.set_turn, turn=battle.turn + amount), grow=False
    )
    printing = Button("Print as it stands", icon="print", on_tap=Go(Place.PRINT))
    ending = (
        Button("Play on", icon="swords", on_tap=does(actions.play_on))
        if battle.finished
        else Button("End the battle", icon="cup", on_tap=does(actions.end_battle))
    )
    return Column(
        seat.game.scenario_page and seat.game.scenario_page(seat),
        Text(seat.game.name, "title"),
        Grid(map(partial(_side, seat), (0, 1)), least=270, most=2),
        Flow(turns, share_button(), printing, seat.game.tools, ending),
        section("Options", _options(seat)),
        gap=16,
    )


def _side(seat: CardView, side: int) -> Node:
    name = seat.battle.sides[side]
    vp = TapStepper(
        f"Side {side + 1} VP",
        seat.battle.vp[side],
        lambda amount: does(actions.score, side=side, amount=amount),
    )
    dice = tap_choices(
        DICE,
        seat.battle.app_dice[side],
        lambda app: does(actions.choose_dice, side=side, app=app),
        f"Side {side + 1}",
    )
    return Panel(Text(name, "heading", seat.tone(side), 1), vp, Grid(dice, least=100, most=2, gap=4))


def _options(seat: CardView) -> Iterator[Node]:
    for option in seat.battle.deck.options.values():
        on = option.id not in seat.battle.left_out
        flip = does(actions.set_option, option=option.id, on=not on)
        yield Button(
            option.name, sub=option.text, icon="tick" if on else "close", on=on, left=True, on_tap=flip
        )
