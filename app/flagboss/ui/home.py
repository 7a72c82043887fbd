"""Home: the battles in progress, and the way to everything else."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer

from flagboss.content.model.datacards import View
from flagboss.sheets.art import PICTURE_SIZE, picture, silhouette
from flagboss.startup import late
from flagboss.startup.tuning import loading_ahead
from flagboss.store.battles import Listed, battle_name, list_battles, set_battle_deleted
from flagboss.ui import battles
from flagboss.ui.games import OtherGamesScreen
from flagboss.ui.window.places import NewBattle, Tour
from flagboss.ui.window.shell import Screen, Shell, recently_deleted_button
from flagboss.views.nodes import Button, Column, Drawing, Flow, Grid, Grow, Node, Panel, Row, Text, section
from flagboss.views.viewport import NARROW

PAGE = 8
LOW = 600
READING_MS = 100
RUN_BEFORE = "run-before"
"""The setting that tells every later run from the first."""


class HomeScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.battles: list[Listed] = []
        self.shown = PAGE
        self.offers_tour: bool | None = None

    def enter(self) -> None:
        self.battles = sorted(list_battles(self.shell.store), key=lambda each: each.summary["finished"])
        if self.battles or self.offers_tour is None:
            self.offers_tour = not self.battles and not self.shell.store.setting(RUN_BEFORE)
        QTimer.singleShot(READING_MS, self, self._look_ahead)

    def _look_ahead(self) -> None:
        """Most ways from here need the cards and the models, which load while the player is choosing."""
        if self.shell.current is self:
            with loading_ahead():
                self.shell.content  # noqa: B018
                self.shell.refresh()

    def header(self) -> Node:
        return Column()

    def body(self) -> Node:
        more = len(self.battles) > self.shown and Button("More battles", icon="down", on_tap=self.show_more)
        return Column(
            self._banner(),
            Grid(self._ways_to_play(), least=300, most=2),
            self.offers_tour and self._tour_offer(),
            Grid(self._between_battles(), least=230, most=3),
            Grid(self._the_rest(), least=150, most=4, gap=0),
            section("Battles", [self._battle(each) for each in self.battles[: self.shown]], more),
            Flow(recently_deleted_button(self.shell), centre=True),
            gap=16,
        )

    def _ways_to_play(self) -> list[Button]:
        """What most players came for: the battle in progress, else a new one."""
        shell, large = self.shell, partial(Button, tone="accent", left=True, tall=96)
        new = partial(
            large,
            "New battle",
            sub="Two armies, or a few war machines",
            icon="swords",
            on_tap=partial(shell.go, NewBattle()),
        )
        if self.battles and not (battle := self.battles[0]).summary["finished"]:
            standing = f"{battle_name(battle)}\n{_standing(battle)}"
            resume = partial(battles.resume_listed, shell, battle)
            return [large("Resume", sub=standing, icon="next", solid=True, lines=3, on_tap=resume), new()]
        ready = "Three Gargants against a Land Train, a Colossus and a Leviathan"
        demo = large("Play the demo battle", sub=ready, icon="flag", on_tap=partial(battles.demo, shell))
        return [new(solid=True), demo]

    def _between_battles(self) -> list[Button]:
        shell, push = self.shell, self.shell.push
        ways: dict[tuple[str, str, str], Callable[[], object]] = {
            ("Armies", "Build, import and check", "army"): lambda: push(late.ArmiesScreen(shell)),
            ("Campaigns", "Standings and service records", "cup"): lambda: push(late.CampaignsScreen(shell)),
            ("Print a card", "Datacards and army packs", "print"): lambda: push(late.PrintScreen(shell)),
        }
        return [
            Button(text, sub=sub, icon=icon, tone="accent", left=True, tall=72, on_tap=does)
            for (text, sub, icon), does in ways.items()
        ]

    def _the_rest(self) -> list[Button]:
        shell, push = self.shell, self.shell.push
        ways: dict[tuple[str, str], Callable[[], object]] = {
            ("Rules", "book"): lambda: push(late.ReferenceScreen(shell, shell.content)),
            ("Dice", "dice"): lambda: push(late.DiceScreen(shell, shell.content)),
            ("Own cards", "pencil"): lambda: late.open_cards(shell, None),
            ("Other games", "star"): lambda: push(OtherGamesScreen(shell)),
            ("Receive a file", "save"): lambda: late.receive_file(shell),
            ("Backups", "shield"): lambda: push(late.BackupsScreen(shell)),
            ("Tour", "eye"): self.take_tour,
            ("Settings", "sliders"): lambda: push(late.SettingsScreen(shell)),
        }
        return [
            Button(text, icon=icon, tone="accent", flat=True, left=True, on_tap=does)
            for (text, icon), does in ways.items()
        ]

    def show_more(self) -> None:
        self.shown += 4 * PAGE

    def take_tour(self) -> None:
        self.drop_offer()
        self.shell.go(Tour())

    def drop_offer(self) -> None:
        self.offers_tour = False

    def _tour_offer(self) -> Node:
        words = Text("New here? Learn the battle screen by using it. It takes a minute.", "strong")
        no = Button("No thanks", flat=True, on_tap=self.drop_offer)
        yes = Button("Take the tour", icon="eye", tone="accent", on_tap=self.take_tour)
        return Panel(Row(Grow(words), no, yes), edge="accent")

    def _banner(self) -> Node:
        # Not the datacard's template, which a player may resize or take away.
        front = View(id="front", name="", rows=("hull " * 5,) * 5)
        bounds = (-0.3, -0.5, len(front.grid[0]) + 0.6, len(front.grid) + 0.6)
        tall = 190 if self.wide and self.height() >= LOW else 130
        words = Column(
            Text(
                "Flagboss",
                "banner" if self.width() >= self.shell.theme.scaled(440) else "display",
                "accent",
                align="centre",
            ),
            Text("Epic Space Marine, without the pencil", tone="quiet", align="centre"),
            gap=0,
        )
        return Row(
            Drawing(silhouette("great-gargant", front), bounds, tall, "green"),
            Grow(words),
            self.width() >= NARROW
            and Drawing(picture("colossus"), (0, 0, *PICTURE_SIZE), tall * 2 // 3, "blue"),
        )

    def _battle(self, battle: Listed) -> Node:
        when = battle.played.astimezone()
        return Row(
            Grow(
                Button(
                    battle_name(battle),
                    sub=f"{_standing(battle)} · {when.day} {when:%b %Y, %H:%M}",
                    icon="warning" if battle.damaged else "cup" if battle.summary["finished"] else "swords",
                    left=True,
                    on_tap=partial(battles.resume_listed, self.shell, battle),
                )
            ),
            Button(
                icon="send",
                flat=True,
                name=f"Send {battle_name(battle)}",
                on_tap=lambda: late.send_file(self.shell, "battle", battle.id, battle_name(battle)),
            ),
            Button(
                icon="bin",
                flat=True,
                name=f"Delete {battle_name(battle)}",
                on_tap=partial(self.delete, battle, True),
            ),
        )

    def delete(self, battle: Listed, deleted: bool) -> None:
        set_battle_deleted(self.shell.store, battle.id, deleted)
        self.enter()
        if deleted:
            self.shell.tell(f"Deleted {battle_name(battle)}", undo=partial(self.delete, battle, False))


def _standing(battle: Listed) -> str:
    if battle.damaged:
        return "Tap to try its log"
    summary = battle.summary
    state = f"Turn {summary['turn']}" if summary["turn"] else "Set-up"
    if summary["finished"]:
        state = "A draw" if summary["winner"] is None else f"{summary['sides'][summary['winner']]} won"
    return f"{state} · {' – '.join(map(str, summary['vp']))} VP"
