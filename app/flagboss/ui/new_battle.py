"""Choosing the two sides: armies from the library or a file, or war machines picked on the spot."""

from collections.abc import Iterator
from functools import partial, reduce
from pathlib import Path

from flagboss.content.editing.sets import load_set
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.exchange.files import sample_armies
from flagboss.rules.campaign.records import NO_CAMPAIGN, Campaign
from flagboss.rules.epic.army import (
    Army,
    Fit,
    Group,
    Pick,
    army_points,
    missing_entries,
    new_pick,
    single_card,
)
from flagboss.store.armies import list_armies
from flagboss.store.campaigns.filing import enlist_battle
from flagboss.ui import battles
from flagboss.ui.armies.fitting import FitScreen
from flagboss.ui.armies.importing import choose_file, open_file, paste
from flagboss.ui.armies.lacking import Lack, find_lacks, switch_set
from flagboss.ui.campaigns.picking import campaign_choices
from flagboss.ui.scenarios.picking import ScenarioPicker
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Button, Column, Flow, Grid, Grow, Node, Panel, Row, Text, choices, section

TONES = ("green", "blue")
FEW = 4


class NewBattleScreen(Screen):
    def __init__(self, shell: Shell, army: Army | None = None) -> None:
        super().__init__(shell)
        self.armies: list[Army | None] = [army, None]
        self.picks: list[list[Pick]] = [[], []]
        self.app_dice, self.phases, self.all_listed = [False, False], True, False
        self.library: list[Army] = []
        self.lacks: dict[str, Lack] = {}
        self.scenario = ScenarioPicker(shell)
        self.campaign = NO_CAMPAIGN

    def enter(self) -> None:
        stored = list_armies(self.shell.store)
        self.lacks = find_lacks(self.shell.store.folder, self.shell.content, stored)
        known = {army.id for army in stored}
        self.library = stored + [army for army in sample_armies(self.shell.content) if army.id not in known]

    def title(self) -> str:
        return "New battle"

    def body(self) -> Node:
        sides = Grid((self._side(side) for side in (0, 1)), least=340, most=2, gap=12)
        campaigns = campaign_choices(self.shell, self.campaign, self.fight_for)
        return Column(sides, self.scenario.node(), section("Counts towards", campaigns), gap=12)

    def fight_for(self, campaign: Campaign | None) -> None:
        self.campaign = campaign.id if campaign else NO_CAMPAIGN

    def footer(self) -> Node:
        ready = any(self.armies) or any(self.picks)
        style = choices(
            {True: "Every phase", False: "Datacards only"}, self.phases, partial(setattr, self, "phases")
        )
        return Row(
            style,
            Grow(),
            Button("Start the battle", icon="swords", solid=True, enabled=ready, on_tap=self.start),
        )

    def _side(self, side: int) -> Node:
        army, picks, of = self.armies[side], self.picks[side], f"Side {side + 1}"
        dice = choices(
            {False: "Own dice", True: "App dice"},
            self.app_dice[side],
            partial(self.app_dice.__setitem__, side),
            of,
        )
        heading = Row(Grow(Text(of, "title", TONES[side])), dice, gap=4)
        if army:
            change = Button("Change", name=f"{of}: change", on_tap=partial(self.choose, side, None))
            lines = (Text(self._name(pick), "small", "quiet") for pick in army.picks())
            return Panel(
                heading, Row(Grow(self._summary(army)), change), Column(lines, gap=2), edge=TONES[side]
            )
        machines = section(
            "War machines" if picks else "Or pick war machines",
            self._picked(side),
            Grid(self._machines(side), least=200, gap=4),
        )
        return Panel(heading, not picks and self._army_choices(side), machines, gap=14)

    def _summary(self, army: Army) -> Node:
        points = f"{army_points(self.shell.content, army):,} points"
        return Column(Text(army.name or "Unnamed army", "heading"), Text(points, tone="quiet"), gap=0)

    def _name(self, pick: Pick) -> str:
        cards = reduce(Content.plus, (army.own for army in self.armies if army), self.shell.content).cards
        names = ", ".join(fit.name for fit in pick.machines if fit.name) or pick.name
        return cards[pick.card].name + (f": {names}" if names else "")

    def _army_choices(self, side: int) -> Node:
        of, listed = f"Side {side + 1}", self.library if self.all_listed else self.library[:FEW]
        return section(
            "An army",
            Column((self._army_choice(side, army) for army in listed), gap=4),
            Flow(
                Button(
                    "Open a file", icon="open", name=f"{of}: open a file", on_tap=partial(self.open, side)
                ),
                Button(
                    "Paste",
                    icon="paste",
                    name=f"{of}: paste",
                    on_tap=partial(paste, self.shell, partial(self.choose, side)),
                ),
                len(listed) < len(self.library)
                and Button("All armies", on_tap=partial(setattr, self, "all_listed", True)),
            ),
        )

    def _army_choice(self, side: int, army: Army) -> Node:
        title, name = army.name or "Unnamed army", f"Side {side + 1}: {army.name}"
        if lack := self.lacks.get(army.id):
            return Button(
                title,
                sub=f"{lack.why} Tap to switch to that set." if lack.set_file else lack.why,
                icon="book" if lack.set_file else "warning",
                tone="accent" if lack.set_file else "danger",
                left=True,
                lines=3,
                name=name,
                on_tap=partial(self.switch_for, side, lack),
            )
        points = f"{army_points(self.shell.content, army):,}"
        return Button(title, tail=points, icon="flag", name=name, on_tap=partial(self.choose, side, army))

    def _machines(self, side: int) -> Iterator[Node]:
        content = self.shell.content
        for datacard in content.datacards.values():
            if card := single_card(content, datacard.id):
                add = partial(self.add_machine, side, card.id)
                yield Button(
                    datacard.name,
                    icon="plus",
                    left=True,
                    name=f"Side {side + 1}: add {datacard.name}",
                    on_tap=add,
                )

    def _picked(self, side: int) -> Iterator[Node]:
        content, picks = self.shell.content, self.picks[side]
        for place, pick in enumerate(picks):
            fit = pick.machines[0]
            arms = ", ".join(content.weapons[weapon].name for weapon in fit.weapons.values())
            edit = Button(
                self._name(pick),
                sub=arms or "Tap to name or fit it",
                icon="pencil",
                left=True,
                on_tap=partial(self.fit, side, place),
            )
            yield Row(
                Grow(edit),
                Button(
                    icon="bin", flat=True, name=f"Remove {self._name(pick)}", on_tap=partial(picks.pop, place)
                ),
            )

    def choose(self, side: int, army: Army | None) -> None:
        self.armies[side] = army

    def switch_for(self, side: int, lack: Lack) -> None:
        """Puts in use the set that an army needs, and chooses it, unless the enemy needs another set."""
        if not lack.set_file:
            raise BadInput(f"{lack.army.name or 'Unnamed army'}: {lack.why}")
        enemy = self._army(1 - side)
        if missing_entries(load_set(self.shell.store.folder, lack.set_file).content, enemy):
            raise BadInput(
                f"A battle uses one set of cards, and {lack.set_file.stem} lacks some that "
                f"{enemy.name or 'the other side'} needs. Change that side first."
            )
        switch_set(self.shell, lack.set_file)
        self.enter()
        self.choose(side, lack.army)

    def open(self, side: int) -> None:
        choose_file(self.shell, partial(self.choose, side))

    def dropped(self, path: Path) -> None:
        open_file(self.shell, path, partial(self.choose, int(self.armies[0] is not None)))

    def add_machine(self, side: int, card: str) -> None:
        """Armed with the first weapon that each mount can take, so that it is ready in one tap."""
        content = self.shell.content
        pick = new_pick(content, card)
        fit, weapons = pick.machines[0], dict[str, str]()
        for mount in content.datacards[fit.datacard].mounts:
            offered = (content.weapons[option.weapon] for option in mount.options)
            unused = sorted(offered, key=lambda weapon: weapon.id in weapons.values())
            if unused:
                weapons[mount.id] = unused[0].id
        self.picks[side].append(pick)
        self._refit(side, -1, fit.model_copy(update={"weapons": weapons}))

    def fit(self, side: int, place: int) -> None:
        fit = self.picks[side][place].machines[0]
        self.shell.push(FitScreen(self.shell, fit, self.shell.content, partial(self._refit, side, place)))

    def _refit(self, side: int, place: int, fit: Fit) -> None:
        self.picks[side][place] = self.picks[side][place].model_copy(update={"machines": (fit,)})

    def _army(self, side: int) -> Army:
        picks = tuple(self.picks[side])
        races = {self.shell.content.cards[pick.card].race for pick in picks}
        name = {("ork",): "Orks", ("squat",): "Squats", (): "The enemy"}.get(tuple(races), f"Side {side + 1}")
        return self.armies[side] or Army(name=name, groups=(Group(picks=picks),))

    def start(self) -> None:
        armies = (self._army(0), self._army(1))
        battle = battles.start(self.shell, armies, self.phases, tuple(self.app_dice), self.scenario.chosen)
        if self.campaign:
            enlist_battle(self.shell.store, battle, self.campaign)
