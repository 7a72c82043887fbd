"""The screen of a fight."""

from functools import partial

from flagboss.rules.clan_wars import upkeep
from flagboss.rules.clan_wars.fight import SIDES, WILD, Fight, Fighter
from flagboss.rules.play import Play
from flagboss.ui.clan_wars.desk import MENU, TAKINGS, FightDesk
from flagboss.ui.clan_wars.fighter import conditions, fighter_page, hits_left
from flagboss.ui.clan_wars.pages import menu_page, takings_page
from flagboss.ui.clan_wars.parts import ICONS, Tile
from flagboss.ui.clan_wars.tray import idle
from flagboss.ui.kit import Button, Column, Grid, Node, Text
from flagboss.ui.shell import Shell
from flagboss.ui.table.screen import TableScreen


class FightScreen(TableScreen):
    desk: FightDesk

    def __init__(self, shell: Shell, play: Play[Fight]) -> None:
        named = (step.args.get("who") for step in reversed(play.done))
        last = next(filter(None, named), next(iter(play.state.fighters), TAKINGS))
        super().__init__(shell, FightDesk(shell, play, showing=last))
        self._was_over = False

    def refresh(self) -> None:
        over = self.desk.play.state.over
        if over and not self._was_over:
            self.desk.show(TAKINGS)
        self._was_over = over
        super().refresh()

    def status(self) -> list[Node]:
        desk, fight = self.desk, self.desk.battle
        duff = " – ".join(str(fight.count(side, "duff")) for side in SIDES)
        return [
            Button(
                f"Turn {fight.turn}",
                sub="Finished" if fight.finished else "Menu and rules",
                icon="menu",
                left=True,
                lines=1,
                on=desk.showing == MENU,
                name="Turn and menu",
                on_tap=partial(desk.show, MENU),
            ),
            Button(
                "Next turn",
                icon="next",
                solid=True,
                lines=1,
                enabled=not fight.over,
                on_tap=desk.does(upkeep.next_turn),
            ),
            Button(
                f"{duff} Duff",
                sub="Afta-maf" if fight.over else "Loot and end",
                icon="cup",
                lines=1,
                on=desk.showing == TAKINGS,
                name="Takings",
                on_tap=partial(desk.show, TAKINGS),
            ),
        ]

    def roster(self) -> tuple[Node, Node]:
        fight = self.desk.battle
        sides = (
            (
                Text(fight.side_name(side), "compact", self.desk.tone(side), lines=1),
                Grid(map(self._tile, fight.of(side)), least=130, gap=4),
            )
            for side in (*SIDES, WILD)
            if fight.of(side)
        )
        return Column(), Column(sides, gap=6)

    def _tile(self, fighter: Fighter) -> Node:
        desk, fight = self.desk, self.desk.battle
        states = list(conditions(fight, fighter))
        if not (fighter.out or fight.riderless(fighter)):
            states.insert(0, "Hits " * (not states) + hits_left(fight, fighter))
        target = desk.armed and not fighter.out and fighter.side != fight.fighters[desk.armed.who].side
        bearer = fight.struck(fighter)
        return Tile(
            fighter.short,
            sub=" · ".join(states),
            corner="target" if target else ICONS[fighter.group],
            share=1 - bearer.damage / fight.killed_by(bearer),
            tone=desk.tone(fighter.side),
            on=desk.showing == fighter.id,
            struck=fighter.out,
            left=True,
            tall=62,
            lines=1,
            name=fighter.name,
            on_tap=partial(desk.touch, fighter),
        )

    def main(self, width: int, height: int) -> Node:
        if fighter := self.desk.fighter:
            return fighter_page(self.desk, fighter)
        return menu_page(self.desk) if self.desk.showing == MENU else takings_page(self.desk)

    def idle(self) -> Node:
        return idle(self.desk)

    def tray_content(self) -> Node:
        """An attack that is being lined up goes before a question, which waits its turn."""
        return self.idle() if self.desk.armed else super().tray_content()

    def places(self) -> tuple[object, object]:
        return self.desk.showing, (id(self.desk.request), self.desk.armed)

    def escape(self) -> None:
        super().escape()
        self.desk.armed = None
