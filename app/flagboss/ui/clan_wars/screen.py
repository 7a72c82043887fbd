"""The screen of a fight."""

from functools import partial

from flagboss.rules.clan_wars import upkeep
from flagboss.rules.clan_wars.fight import SIDES, WILD, Fight, Fighter
from flagboss.rules.core.play import Play
from flagboss.ui.clan_wars.desk import MENU, TAKINGS, FightDesk
from flagboss.ui.clan_wars.fighter import conditions, fighter_page, hits_left
from flagboss.ui.clan_wars.pages import menu_page, takings_page
from flagboss.ui.clan_wars.parts import ICONS
from flagboss.ui.clan_wars.tray import idle
from flagboss.ui.kit import Column, Grid, Node, Text
from flagboss.ui.shell import Shell
from flagboss.ui.table.screen import TableScreen, menu_button, next_button, score_button
from flagboss.views.nodes import Badge, Tile
from flagboss.views.viewport import Viewport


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
        about = "Finished" if fight.finished else "Menu and rules"
        loot, takings = "Afta-maf" if fight.over else "Loot and end", partial(desk.show, TAKINGS)
        return [
            menu_button(f"Turn {fight.turn}", about, desk.showing == MENU, partial(desk.show, MENU)),
            next_button(desk.does(upkeep.next_turn), fight.over),
            score_button(f"{duff} Duff", loot, desk.showing == TAKINGS, takings, "Takings"),
        ]

    def roster(self) -> tuple[Node, Node]:
        fight = self.desk.battle
        sides = (
            (
                Text(fight.side_name(side), "strong", self.desk.tone(side), lines=1),
                Grid(map(self._tile, fight.of(side)), least=130, gap=6),
            )
            for side in (*SIDES, WILD)
            if fight.of(side)
        )
        return Column(), Column(sides, gap=6)

    def _tile(self, fighter: Fighter) -> Node:
        desk, fight = self.desk, self.desk.battle
        target = desk.armed and not fighter.out and fighter.side != fight.fighters[desk.armed.who].side
        tone, bearer = desk.tone(fighter.side), fight.struck(fighter)
        hits = "" if fighter.out or fight.riderless(fighter) else hits_left(fight, fighter)
        icon, colour = ("target", "accent") if target else (ICONS[fighter.group], tone)
        badges: list[Badge] = [(icon, hits, colour, hits and f"Hits {hits}")]
        if states := " · ".join(conditions(fight, fighter)):
            badges.append(("", states, "danger" if fighter.out else "quiet", states))
        return Tile(
            fighter.short,
            tuple(badges),
            tone,
            1 - bearer.damage / fight.killed_by(bearer),
            on=desk.showing == fighter.id,
            struck=fighter.out,
            name=fighter.name,
            on_tap=partial(desk.touch, fighter),
        )

    def main(self, viewport: Viewport) -> Node:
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
