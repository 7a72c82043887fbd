"""Choosing an army to join a battle that has begun."""

from functools import partial
from pathlib import Path

from flagboss.host.epic import bring_on
from flagboss.host.seats import OpenBattle
from flagboss.rules.epic.battle.state import Battle
from flagboss.ui.armies.importing import open_file
from flagboss.ui.new_battle.slot import Lineup, alliance_warnings
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Button, Column, Grid, Grow, Node, Row, Text, section


class ReinforceScreen(Screen):
    widest = 760

    def __init__(self, shell: Shell, opened: OpenBattle) -> None:
        super().__init__(shell)
        self.opened = opened
        self.lineup = Lineup(shell, taken=self.battle.colours)
        self.slot = self.lineup.add(0)

    @property
    def battle(self) -> Battle:
        state: Battle = self.opened.play.state
        return state

    def enter(self) -> None:
        self.lineup.read_library()

    def title(self) -> str:
        return "Reinforcements"

    def body(self) -> Node:
        battle, slot = self.battle, self.slot
        friends = [force.army for force in battle.setup.forces if force.side == slot.side]
        content = battle.content.plus(self.shell.content)
        return Column(
            section("They join", Grid(map(self._side, (0, 1)), least=240, most=2, gap=4)),
            slot.node(),
            slot.filled and alliance_warnings(content, [*friends, slot.fielded()]),
            gap=14,
        )

    def _side(self, side: int) -> Node:
        return Button(
            self.battle.side_name(side),
            icon="flag",
            tone=self.battle.colours[side],
            on=side == self.slot.side,
            name=f"Join side {side + 1}",
            on_tap=partial(setattr, self.slot, "side", side),
        )

    def footer(self) -> Node:
        note = Text("The enemy scores for them as usual. The VP to win stay as they are.", "small", "quiet")
        bring = Button(
            "Bring them on", icon="swords", solid=True, enabled=self.slot.filled, on_tap=self._bring
        )
        return Row(Grow(note), bring)

    def dropped(self, path: Path) -> None:
        open_file(self.shell, path, self.slot.choose)

    def _bring(self) -> None:
        bring_on(self.shell.host, self.opened, self.slot.entrant())
        self.shell.back()
