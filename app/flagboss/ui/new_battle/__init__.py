"""New battle: the armies on each side, and the terms that they fight on."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from flagboss.host.epic import start_battle
from flagboss.rules.campaign.records import NO_CAMPAIGN, Campaign, same_name
from flagboss.rules.epic.army import Army, army_points
from flagboss.rules.epic.army.sides import MOST_ARMIES, Entrant
from flagboss.rules.epic.battle.setup import set_up_sides
from flagboss.store.campaigns.filing import enlist_battle
from flagboss.ui import battles
from flagboss.ui.armies.importing import open_file
from flagboss.ui.campaigns.picking import campaign_choices
from flagboss.ui.new_battle.slot import ArmySlot, Lineup, alliance_warnings
from flagboss.ui.new_battle.terms import TermsPicker
from flagboss.ui.scenarios.picking import ScenarioPicker
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Button, Column, Grid, Grow, Node, Row, Text, choices, section

SIDES = (0, 1)
ROOM_FOR_A_PANE = 1120
"""The width from which the terms stand beside the two sides."""


class NewBattleScreen(Screen):
    side_share = 0.3

    def __init__(self, shell: Shell, army: Army | None = None) -> None:
        super().__init__(shell)
        self.lineup = Lineup(shell)
        self.lineup.add(0).army = army
        self.lineup.add(1)
        self.app_dice, self.phases = [False, False], True
        self.scenario, self.terms = ScenarioPicker(shell), TermsPicker()
        self.campaign: Campaign | None = None

    def enter(self) -> None:
        self.lineup.read_library()

    def title(self) -> str:
        return "New battle"

    @property
    def _has_pane(self) -> bool:
        return self.width() >= self.shell.theme.scaled(ROOM_FOR_A_PANE)

    def body(self) -> Node:
        sides = Grid(map(self._side, SIDES), least=340, most=2, gap=20)
        return Column(sides, not self._has_pane and self._game(), gap=20)

    def side(self) -> Node | None:
        return self._game() if self._has_pane else None

    def footer(self) -> Node:
        ready = any(slot.filled for slot in self.lineup.slots)
        style = choices(
            {True: "Every phase", False: "Datacards only"}, self.phases, partial(setattr, self, "phases")
        )
        return Row(
            style,
            Grow(),
            Button("Start the battle", icon="swords", solid=True, enabled=ready, on_tap=self.start),
        )

    def _game(self) -> Node:
        campaign = self.campaign.id if self.campaign else NO_CAMPAIGN
        size = max(sum(army.limit or self._points(army) for army in self._armies(side)) for side in SIDES)
        return Grid(
            self.terms.node(self.shell.content, size, self.scenario.chosen),
            Column(
                self.scenario.node(),
                section("Counts towards", campaign_choices(self.shell, campaign, self.fight_for)),
                gap=16,
            ),
            least=340,
            most=2,
            gap=24,
        )

    def fight_for(self, campaign: Campaign | None) -> None:
        self.campaign = campaign

    def _side(self, side: int) -> Node:
        slots, of = self.lineup.on_side(side), f"Side {side + 1}"
        dice = choices(
            {False: "Own dice", True: "App dice"},
            self.app_dice[side],
            partial(self.app_dice.__setitem__, side),
            of,
        )
        armies = self._armies(side)
        total = f"{sum(map(self._points, armies)):,} points" if armies else "Nobody yet"
        title = Column(Text(of, "title", slots[0].tone), Text(total, "small", "quiet"), gap=0)
        room = all(slot.filled for slot in slots) and len(self.lineup.slots) < MOST_ARMIES
        add = partial(self.lineup.add, side)
        return Column(
            Row(Grow(title), dice, gap=4),
            (slot.node(self._usual_player(slot)) for slot in slots),
            alliance_warnings(self.shell.content, armies),
            room and Button("Add an ally", icon="plus", name=f"{of}: an ally", on_tap=add),
        )

    def _armies(self, side: int) -> list[Army]:
        return [slot.fielded() for slot in self.lineup.on_side(side) if slot.filled]

    def _points(self, army: Army) -> int:
        return army_points(self.shell.content, army)

    def _usual_player(self, slot: ArmySlot) -> str:
        """Whose the army is in the chosen campaign, unless that player may be on the other side."""
        enemies = {same_name(each.player or self._owner(each)) for each in self.lineup.on_side(1 - slot.side)}
        return "" if same_name(self._owner(slot)) in enemies else self._owner(slot)

    def _owner(self, slot: ArmySlot) -> str:
        return "".join(self.campaign.players_of(slot.army.name)) if self.campaign and slot.army else ""

    def dropped(self, path: Path) -> None:
        slots = self.lineup.slots
        slot = next((each for each in slots if not each.filled), slots[-1])
        open_file(self.shell, path, slot.choose)

    def _entrants(self) -> Iterator[Entrant]:
        """A side with nothing chosen is an enemy who is kept on paper."""
        for side in SIDES:
            slots = self.lineup.on_side(side)
            for slot in [each for each in slots if each.filled] or slots[:1]:
                yield slot.entrant(self._usual_player(slot))

    def start(self) -> None:
        scenario = self.scenario.chosen
        setup = set_up_sides(self.shell.content, list(self._entrants()), scenario, self.terms.under(scenario))
        battle = start_battle(self.shell.host, setup, self.phases, tuple(self.app_dice))
        battles.show(self.shell, battle)
        if self.campaign:
            enlist_battle(self.shell.store, battle.id, self.campaign.id)
