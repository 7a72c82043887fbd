"""New battle: the armies on each side, and the terms that they fight on."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from flagboss.host.epic import start_battle
from flagboss.rules.campaign.condition import Condition
from flagboss.rules.campaign.options import Options
from flagboss.rules.campaign.records import NO_CAMPAIGN, Campaign, Side
from flagboss.rules.campaign.season import Season
from flagboss.rules.core.words import listed, same_name
from flagboss.rules.epic.army import Army, army_points
from flagboss.rules.epic.army.sides import MOST_ARMIES, Entrant
from flagboss.rules.epic.battle.carry_over import carried_over
from flagboss.rules.epic.battle.setup import set_up_sides
from flagboss.store.campaigns.filing import enlist_battle
from flagboss.store.campaigns.seasons import season_of
from flagboss.ui import battles
from flagboss.ui.armies.importing import open_file
from flagboss.ui.campaigns.parts import catch_up, counting
from flagboss.ui.campaigns.picking import campaign_choices
from flagboss.ui.campaigns.season.conditions import carried_in
from flagboss.ui.campaigns.season.stakes import stake_choices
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
        self.season, self.stake = Season(Options()), ""

    def fill_in(self, campaign: Campaign, sides: tuple[Side, Side]) -> None:
        """Choose the campaign, and give each side its players and those of its armies that are here."""
        self.fight_for(campaign)
        lineup = self.lineup
        lineup.read_library()
        lineup.slots.clear()
        library = {same_name(army.name): army for army in reversed(lineup.library)}
        for number, side in enumerate(sides):
            leaders = {army: players[0] for players, army in side.commands if players}
            for army in side.armies or ("",):
                slot = lineup.add(number)
                slot.army, slot.player = library.get(same_name(army)) if army else None, leaders.get(army, "")
        if unknown := [army for side in sides for army in side.armies if same_name(army) not in library]:
            self.shell.tell(f"Not among your armies: {listed(unknown)}")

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
                stake_choices(self.campaign, self.stake, partial(setattr, self, "stake")),
                gap=16,
            ),
            least=340,
            most=2,
            gap=24,
        )

    def fight_for(self, campaign: Campaign | None) -> None:
        self.campaign, self.stake = campaign, ""
        if campaign and campaign.options.has_aftermath:
            catch_up(self.shell)
            self.season = counting(self.shell, partial(season_of, campaign=campaign))
        else:
            self.season = Season(Options())

    def _listed(self, army: Army) -> Iterator[Condition]:
        """Its units' conditions, less those of the machines that have left its list."""
        machines = {fit.id for fit in army.machines()}
        return (
            unit
            for who, unit in self._conditions(army).items()
            if who in machines or not unit.fighter.machine
        )

    def _conditions(self, army: Army) -> dict[str, Condition]:
        return self.season.force(army.name).units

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
            carried_in(unit for army in armies for unit in self._listed(army)),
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
        setup = carried_over(self.shell.content, setup, self._conditions)
        battle = start_battle(self.shell.host, setup, self.phases, tuple(self.app_dice))
        battles.show(self.shell, battle)
        if self.campaign:
            enlist_battle(self.shell.store, battle.id, self.campaign.id, self.stake)
