"""What the armies of one battle decide after it. Each choice is saved as it is made."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from flagboss.content.model.figures import signed
from flagboss.errors import BadInput
from flagboss.exchange.files import sample_armies
from flagboss.rules.campaign.aftermath import Force, Matter, Settled
from flagboss.rules.campaign.options import OURS
from flagboss.rules.campaign.records import Aftermath, Campaign, Decision, Entry, Result
from flagboss.rules.core.words import same_name
from flagboss.rules.epic.army import missing_entries
from flagboss.store.armies import list_armies
from flagboss.store.campaigns import results
from flagboss.store.campaigns.seasons import season_of
from flagboss.store.database import StoreError
from flagboss.ui.armies.builder import BuilderScreen
from flagboss.ui.campaigns.paging import PagedScreen
from flagboss.ui.campaigns.parts import counting
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Flow, Grid, Grow, Node, Panel, Row, Text, empty, section

FACES = range(1, 7)
UNITS_SHOWN = 12
SHORTCUTS = {
    "Replace all stands": ("trooper", ("stands",)),
    "Roll all honours and scars": ("dice", ("honour", "scar")),
}


def show_aftermath(shell: Shell, result_id: str) -> None:
    entry = results.entry_with_id(shell.store, result_id)
    campaign = results.campaign_with_id(shell.store, entry[0].campaign) if entry else None
    if not (entry and campaign):
        raise StoreError("That battle is no longer in a campaign")
    shell.push(AftermathScreen(shell, campaign, entry))


class AftermathScreen(PagedScreen):
    def __init__(self, shell: Shell, campaign: Campaign, entry: Entry) -> None:
        super().__init__(shell)
        self.options, (self.result, self.detail) = campaign.options, entry
        self.forces = counting(shell, partial(season_of, campaign=campaign, before=self.result.id)).fight(
            entry
        )
        """As the battle left them, before any of its choices."""
        self.rolling: Decision | None = None

    def title(self) -> str:
        return f"Aftermath: {self.result.title}"

    def tools(self) -> list[Node]:
        return [Button("Done", icon="tick", solid=True, on_tap=self.done)]

    def body(self) -> Node:
        fought = {same_name(each.name) for each in self.forces}
        strays = (
            each for each in self.result.aftermaths if each.decisions and same_name(each.army) not in fought
        )
        return Column(
            not self.forces
            and empty("No armies are named", "Correct the result, and choose each side’s army."),
            Grid(map(self._army, self.forces), map(self._stray, strays), least=380, most=2),
            Text(f"Whatever you leave is offered again after the next battle. {OURS}", "small", "quiet"),
        )

    def _stray(self, aftermath: Aftermath) -> Node:
        kept = [
            Settled(each, f"{each.title}. This army did not fight", False) for each in aftermath.decisions
        ]
        return Panel(Text(aftermath.army, "heading"), self._decided(aftermath.army, kept), edge="danger")

    def _army(self, before: Force) -> Node:
        force = before.copy()
        settled = force.settle(self.result, self.result.aftermath_of(force.name).decisions)
        earned = [
            f"{each.what} {signed(each.supply)}" for each in before.ledger if each.result.id == self.result.id
        ]
        supply = Text(f"{force.supply} supply", "heading", "danger" if force.supply < 0 else "accent")
        by_unit = [list(each) for _, each in groupby(force.matters(), lambda matter: matter.decision.fighter)]
        return Panel(
            Row(Grow(Text(force.name, "heading", lines=2)), self.options.carry_over and supply),
            bool(earned) and Text(" · ".join(earned), "small", "quiet"),
            force.supply < 0
            and Text("Overspent. Take a choice back, or owe it.", "small", "danger", icon="warning"),
            not by_unit and Text("Nothing to decide", tone="good", icon="tick"),
            Flow(self._shortcuts(force), self._refit(force), gap=4),
            self.paged(f"units of {force.name}", by_unit, partial(self._units, force), UNITS_SHOWN),
            section("Decided", self._decided(force.name, settled)),
            edge="line",
        )

    def _shortcuts(self, force: Force) -> Iterator[Node]:
        for words, (icon, tasks) in SHORTCUTS.items():
            matters = [each for each in force.matters() if each.decision.task in tasks]
            if len(matters) > 1:
                cost = sum(each.cost for each in matters)
                yield Button(
                    words,
                    sub=f"{cost} supply" if cost else "",
                    icon=icon,
                    name=f"{force.name}: {words.lower()}",
                    on_tap=partial(self.decide_all, force, tasks),
                )

    def _refit(self, force: Force) -> Node | None:
        if not (self.options.carry_over and any(unit.fighter.machine for unit in force.units.values())):
            return None
        terms, refit = (
            f"{self.options.figures.refit} supply a machine, when it next fights",
            partial(self.refit, force.name),
        )
        return Button("Refit", sub=terms, icon="pencil", name=f"{force.name}: refit", on_tap=refit)

    def refit(self, name: str) -> None:
        shell = self.shell
        library = (*list_armies(shell.store), *sample_armies(shell.content))
        army = next((each for each in library if same_name(each.name) == same_name(name)), None)
        if not army or missing_entries(shell.content, army):
            raise BadInput(f"{name} is not among your armies, or needs cards that are not in use")
        shell.push(BuilderScreen(shell, army))

    def _units(self, force: Force, by_unit: Sequence[Sequence[Matter]]) -> Node:
        return Column((self._unit(force, matters) for matters in by_unit), gap=12)

    def _unit(self, force: Force, matters: Sequence[Matter]) -> Node:
        buttons = (
            Button(
                each.decision.words,
                sub=self._terms(each),
                icon="dice" if each.rolled else "skull" if each.decision.task == "write-off" else "wrench",
                tone="accent",
                on=each.decision == self.rolling,
                name=each.decision.title,
                on_tap=partial(self.choose, force, each),
            )
            for each in matters
        )
        dice = (self._dice(force, each) for each in matters if each.decision == self.rolling)
        return Column(Text(matters[0].decision.name, "strong"), Flow(buttons, gap=4), dice, gap=4)

    def _terms(self, matter: Matter) -> str:
        needs = f"saved on {self.options.figures.salvage_on}+" if matter.decision.task == "salvage" else ""
        return ", ".join(filter(None, (f"{matter.cost} supply" if matter.cost else "", needs)))

    def _dice(self, force: Force, matter: Matter) -> Node:
        decide = partial(self.decide, force, matter)
        return Flow(
            (Button(str(face), name=f"Rolled {face}", on_tap=partial(decide, face)) for face in FACES),
            Button(
                "Roll", icon="dice", name="Roll for me", on_tap=lambda: decide(self.shell.dice.choice(FACES))
            ),
            gap=4,
        )

    def _decided(self, army: str, settled: Sequence[Settled]) -> Iterable[Node]:
        for place, (decision, outcome, possible) in enumerate(settled):
            words = Text(
                outcome, "small", "ink" if possible else "danger", icon="tick" if possible else "warning"
            )
            take_back = partial(self.take_back, army, place)
            yield Row(
                Grow(words),
                Button(icon="undo", flat=True, name=f"Take back {decision.title}", on_tap=take_back),
            )

    def choose(self, force: Force, matter: Matter) -> None:
        if not force.affords(matter):
            raise BadInput(f"That costs {matter.cost} supply, and {force.name} has {force.supply}")
        if matter.rolled:
            self.rolling = None if self.rolling == matter.decision else matter.decision
        else:
            self.decide(force, matter)

    def decide(self, force: Force, matter: Matter, roll: int = 0) -> None:
        made = self.result.aftermath_of(force.name).decisions
        self._record(force.name, (*made, matter.decision.model_copy(update={"roll": roll})))

    def decide_all(self, force: Force, tasks: Sequence[str]) -> None:
        """Each matter of these kinds that the army can afford, with the app's dice."""
        force, made = force.copy(), list(self.result.aftermath_of(force.name).decisions)
        while matter := next(
            (m for m in force.matters() if m.decision.task in tasks and force.affords(m)), None
        ):
            roll = self.shell.dice.choice(FACES) if matter.rolled else 0
            made.append(matter.decision.model_copy(update={"roll": roll}))
            force.settle(self.result, made[-1:])
        self._record(force.name, tuple(made))
        if any(each.decision.task in tasks for each in force.matters()):
            self.shell.tell(f"{force.name} has no supply for the rest")

    def take_back(self, army: str, place: int) -> None:
        made = self.result.aftermath_of(army).decisions
        self._record(army, made[:place] + made[place + 1 :])

    def _record(self, army: str, decisions: tuple[Decision, ...]) -> None:
        self.rolling = None
        self._save(self.result.with_aftermath(Aftermath(army=army, decisions=decisions)))

    def _save(self, result: Result) -> None:
        results.save_result(self.shell.store, result, self.detail)
        self.result = result

    def done(self) -> None:
        result = self.result
        for force in self.forces:
            result = result.with_aftermath(result.aftermath_of(force.name).model_copy(update={"done": True}))
        self._save(result)
        self.shell.back()
