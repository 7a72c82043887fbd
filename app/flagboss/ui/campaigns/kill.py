"""One kill of a battle on paper: what fell, and to whom."""

from collections.abc import Callable, Sequence
from functools import partial

from flagboss.rules.campaign.records import SIDES, Fighter, Kill, Result, SideNumber, paper_id
from flagboss.rules.core.words import same_name
from flagboss.ui.campaigns.naming import ask_name
from flagboss.ui.campaigns.paging import PagedScreen
from flagboss.ui.campaigns.parts import TONES
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Flow, Grid, Node, Panel, Sized, Stepper, Text

SHOWN = 24


class KillScreen(PagedScreen):
    """`then` is given the kill and the fighters that it names."""

    def __init__(
        self,
        shell: Shell,
        result: Result,
        kill: Kill,
        fighters: Sequence[Fighter],
        then: Callable[[Kill, Sequence[Fighter]], object],
    ) -> None:
        super().__init__(shell)
        self.result, self.kill, self.fighters, self.then = result, kill, list(fighters), then
        self.killers = SIDES[1 - kill.side]

    def title(self) -> str:
        return f"Destroyed: {self.kill.title}" if self.kill.what else "A kill"

    def tools(self) -> list[Node]:
        return [Button("Done", icon="tick", solid=True, enabled=bool(self.kill.what), on_tap=self.done)]

    def body(self) -> Node:
        kill = self.kill
        return Grid(
            self._pick("Destroyed", kill.side, kill.victim, self.strike),
            self._pick(
                "Credit",
                self.killers,
                kill.by,
                lambda each: self.set(by="" if each.id == kill.by else each.id),
            ),
            least=340,
            most=2,
        )

    def footer(self) -> Node:
        kill = self.kill
        return Flow(
            Sized(Stepper("Models", kill.count, self.recount), 210),
            Sized(Stepper("Turn", kill.turn or "?", lambda by: self.set(turn=max(kill.turn + by, 0))), 190),
            Button(
                "Earns a kill mark",
                icon="skull",
                on=kill.titan,
                on_tap=partial(self.set, titan=not kill.titan),
            ),
            bool(kill.victim)
            and Button(
                "None left", icon="fire", on=kill.fatal, on_tap=partial(self.set, fatal=not kill.fatal)
            ),
            gap=16,
            centre=True,
        )

    def _pick(self, of: str, side: SideNumber, chosen: str, choose: Callable[[Fighter], object]) -> Node:
        def buttons(fighters: Sequence[Fighter]) -> Node:
            each = (
                Button(
                    fighter.name,
                    sub=fighter.kind if fighter.machine else "",
                    on=fighter.id == chosen,
                    lines=1,
                    name=f"{of}: {fighter.name}",
                    on_tap=partial(choose, fighter),
                )
                for fighter in fighters
            )
            return Grid(each, least=160, gap=4)

        def another(kind: str) -> Node:
            then = partial(self.add, side, kind == "war machine", choose)
            return Button(
                kind.capitalize(),
                icon="plus",
                name=f"{of}: another {kind}",
                on_tap=partial(ask_name, self.shell, f"Which {kind}?", then),
            )

        own = sorted((each for each in self.fighters if each.side == side), key=lambda each: not each.machine)
        army = self.result.sides[side].army
        return Panel(
            Column(Text(of, "heading", TONES[side]), Text(army, "small", "quiet"), gap=0),
            self.paged(of.lower(), own, buttons, SHOWN),
            Flow(another("war machine"), another("formation"), gap=4),
            edge=TONES[side],
        )

    def set(self, **changes: object) -> None:
        self.kill = self.kill.model_copy(update=changes)

    def recount(self, by: int) -> None:
        """Fewer than a whole formation leaves some standing."""
        count = max(self.kill.count + by, 1)
        whole = next(
            (each.models for each in self.fighters if each.id == self.kill.victim and not each.machine), 1
        )
        self.set(count=count, fatal=count >= whole if whole > 1 else self.kill.fatal)

    def strike(self, fighter: Fighter) -> None:
        """The whole of it, unless the player then says otherwise."""
        count = 1 if fighter.machine else fighter.models
        self.set(what=fighter.name, victim=fighter.id, titan=fighter.machine, count=count, fatal=True)

    def add(self, side: SideNumber, machine: bool, choose: Callable[[Fighter], object], name: str) -> None:
        """Adds a unit to a side.

        Its id comes from its army's name and its own, so that the next battle on paper finds it again.
        """
        namesakes = (
            each for each in self.fighters if each.side == side and same_name(each.name) == same_name(name)
        )
        fighter = next(namesakes, None)
        if not fighter:
            fighter = Fighter(
                id=paper_id(self.result.sides[side], name), side=side, name=name, machine=machine
            )
            self.fighters.append(fighter)
        choose(fighter)

    def done(self) -> None:
        self.shell.back()
        self.then(self.kill, [each for each in self.fighters if each.id in (self.kill.by, self.kill.victim)])
