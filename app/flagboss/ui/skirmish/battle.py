"""The battle screen of a small card game."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from flagboss.rules.core.events import Said
from flagboss.rules.core.play import Step
from flagboss.rules.skirmish import actions
from flagboss.rules.skirmish.state import Battle, Unit
from flagboss.store.battles import open_battle
from flagboss.ui.kit import Button, Column, Flow, Grid, Node, Panel, Sized, Stepper, Text, choices, section
from flagboss.ui.printing.screen import PrintScreen
from flagboss.ui.shell import Shell
from flagboss.ui.skirmish.card import card_page, move_button
from flagboss.ui.skirmish.desk import MENU, CardGame, Desk
from flagboss.ui.table.screen import TableScreen, menu_button, next_button
from flagboss.views.nodes import Tile
from flagboss.views.viewport import Viewport

SHORT = 120
"""Letters of an outcome that fit the tray in large type."""
BY_HAND = {action.__name__ for action in actions.COMMON}
DICE = {False: "Own dice", True: "App dice"}


class SkirmishScreen(TableScreen):
    desk: Desk

    def __init__(self, shell: Shell, game: CardGame[Any], battle_id: str) -> None:
        play = open_battle(shell.store, game.rules, battle_id, shell.dice)
        first = MENU if play.state.finished else next(iter(play.state.units), MENU)
        super().__init__(shell, Desk(shell, play, game=game, showing=first))

    def status(self) -> list[Node]:
        desk, battle = self.desk, self.desk.battle
        title = "Finished" if battle.finished else f"Turn {battle.turn}" if battle.turn else "Set-up"
        return [
            menu_button(title, "{} – {} VP".format(*battle.vp), desk.showing == MENU, desk.set(showing=MENU)),
            next_button(desk.does(actions.next_turn), battle.finished),
        ]

    def roster(self) -> tuple[Node, Node]:
        return Column(), Column(map(self._force, (0, 1)), gap=12)

    def _force(self, side: int) -> Node:
        battle = self.desk.battle
        name = Text(
            battle.sides[side], "strong", self.desk.tone(side), 1, icon="flag" * (battle.initiative == side)
        )
        units = battle.force(side)
        return Column(name if units else None, Grid(map(self._tile, units), least=130, gap=6), gap=4)

    def _tile(self, unit: Unit) -> Node:
        waiting = self.desk.battle.in_reserve(unit.id)
        state = "In reserve" if waiting else unit.standing
        return Tile(
            unit.name,
            (("", state, "quiet", state),),
            self.desk.tone(unit.side),
            unit.left / max(unit.most, 1),
            on=unit.id == self.desk.showing,
            struck=not unit.left,
            dim=waiting,
            on_tap=partial(self.desk.show, unit.id),
        )

    def main(self, viewport: Viewport) -> Node:
        unit = self.desk.unit
        return card_page(self.desk, unit, viewport.width) if unit else self._menu()

    def places(self) -> tuple[object, object]:
        return self.desk.showing, id(self.desk.request)

    def idle(self) -> Node:
        desk, battle = self.desk, self.desk.battle
        if battle.finished:
            return Text(_verdict(battle), "title", "accent", icon="cup")
        due = [
            move_button(desk, move, unit.name)
            for unit in battle.units.values()
            for move in desk.game.moves(battle, unit)
            if move.due
        ]
        hint = "Tap a unit and then what it does, or tap its track to record a loss."
        outcome = _outcome(desk.play.last)
        return Column(
            Text(outcome, "heading" if len(outcome) < SHORT else "strong")
            if outcome
            else Text(hint, tone="quiet"),
            desk.game.in_tray(desk),
            section("Don’t forget", due and Grid(due, least=240, gap=4)),
        )

    def _menu(self) -> Node:
        desk, battle = self.desk, self.desk.battle
        turns = Stepper("Turn", battle.turn, lambda by: desk.does(actions.set_turn, turn=battle.turn + by)())
        printing = Button("Print as it stands", icon="print", on_tap=self._print)
        ending = (
            Button("Play on", icon="swords", on_tap=desk.does(actions.play_on))
            if battle.finished
            else Button("End the battle", icon="cup", on_tap=desk.does(actions.end_battle))
        )
        return Column(
            desk.game.scenario_page and desk.game.scenario_page(desk),
            Text(desk.game.name, "title"),
            Grid(map(self._side, (0, 1)), least=270, most=2),
            Flow(Sized(turns, 190), printing, desk.game.tools(self.shell), ending),
            section("Options", self._options()),
            gap=16,
        )

    def _side(self, side: int) -> Node:
        desk, name = self.desk, self.desk.battle.sides[side]
        vp = Stepper(
            f"Side {side + 1} VP",
            desk.battle.vp[side],
            lambda by: desk.does(actions.score, side=side, by=by)(),
        )
        dice = choices(
            DICE,
            desk.battle.app_dice[side],
            lambda app: desk.does(actions.choose_dice, side=side, app=app)(),
            f"Side {side + 1}",
        )
        return Panel(Text(name, "heading", desk.tone(side), 1), vp, Grid(dice, least=100, most=2, gap=4))

    def _options(self) -> Iterator[Node]:
        for option in self.desk.battle.deck.options.values():
            on = option.id not in self.desk.battle.left_out
            flip = self.desk.does(actions.set_option, option=option.id, on=not on)
            yield Button(
                option.name, sub=option.text, icon="tick" if on else "close", on=on, left=True, on_tap=flip
            )

    def _print(self) -> None:
        self.shell.push(PrintScreen(self.shell, self.desk.game.papers(self.desk.battle)))


def _outcome(step: Step | None) -> str:
    """How the last roll or answer came out, to be read from across the table."""
    if not step or (step.action in BY_HAND and not step.answers):
        return ""
    told = [event.text for event in step.events if isinstance(event, Said) and event.about]
    return "\n".join(told)


def _verdict(battle: Battle) -> str:
    return "A draw" if battle.winner is None else f"{battle.sides[battle.winner]} won"
