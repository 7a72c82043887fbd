"""Entering, or correcting, the locations and cars that a side's machines lost in one battle."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from flagboss.rules.campaign.records import Damage, Detail, Fighter, Kill, SideNumber
from flagboss.ui.campaigns.paging import PagedScreen
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Flow, Node, Panel, Stepper, Text

MACHINES_SHOWN = 6


class DamageScreen(PagedScreen):
    """Calls `then` with the battle's detail after each change."""

    def __init__(
        self, shell: Shell, detail: Detail, side: SideNumber, then: Callable[[Detail], object]
    ) -> None:
        super().__init__(shell)
        self.detail, self.then = detail, then
        self.machines = [each for each in detail.fighters if each.machine and each.side == side]
        self.noted = detail.damage

    def title(self) -> str:
        return "Damage in this battle"

    def tools(self) -> list[Node]:
        return [Button("Done", icon="tick", solid=True, on_tap=self.shell.back)]

    def body(self) -> Node:
        def panels(machines: Sequence[Fighter]) -> Node:
            return Column(map(self._machine, machines))

        advice = Text("Destroyed machines and lost stands are entered as kills.", "small", "quiet")
        return Column(self.paged("machines", self.machines, panels, MACHINES_SHOWN), advice)

    def _machine(self, machine: Fighter) -> Node:
        card = self.shell.content.datacards.get(machine.figure)
        locations = card.locations if card else ()
        possible = [Damage.at(machine.id, each.id, each.name) for each in locations]
        noted = (each for each in self.noted if each.fighter == machine.id)
        switches = [
            Button(
                each.name,
                on=each in self.detail.damage,
                tone="danger",
                name=f"{machine.name}: {each.name}",
                on_tap=partial(self.toggle, each),
            )
            for each in {each.key: each for each in (*possible, *noted)}.values()
        ]
        cars = list(self._cars(machine))
        whole = not (switches or cars) and Text("It is either whole or destroyed.", tone="quiet")
        return Panel(Text(machine.name, "heading"), Flow(switches, gap=4), cars, whole)

    def _cars(self, train: Fighter) -> Iterator[Node]:
        for car, most in Counter(train.fit[len(train.mounts) :]).items():
            yield Stepper(
                f"{car} lost", len(self._kills_of(train, car)), partial(self.lose_car, train, car, most)
            )

    def _kills_of(self, train: Fighter, car: str) -> list[Kill]:
        """One for each car of that kind."""
        kills = (each for each in self.detail.kills if each.victim == train.id and each.car == car)
        return [each.model_copy(update={"count": 1}) for each in kills for _ in range(each.count)]

    def lose_car(self, train: Fighter, car: str, most: int, by: int) -> None:
        lost = self._kills_of(train, car)
        lost = (
            [*lost, Kill(side=train.side, what=f"{train.name}’s {car}", victim=train.id)]
            if by > 0
            else lost[:-1]
        )
        others = (each for each in self.detail.kills if each.victim != train.id or each.car != car)
        self._change(kills=(*others, *lost[:most]))

    def toggle(self, damage: Damage) -> None:
        others = tuple(each for each in self.detail.damage if each != damage)
        self._change(damage=others if damage in self.detail.damage else (*others, damage))

    def _change(self, **changes: object) -> None:
        self.detail = self.detail.model_copy(update=changes)
        self.then(self.detail)
