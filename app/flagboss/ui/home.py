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
        shell, push = self.shell, self.shell.push
        ways: dict[tuple[str, str, str], Callable[[], object]] = {
            ("New battle", "Two armies, or a few war machines", "swords"): partial(shell.go, NewBattle()),
            ("Armies", "Build, import and check", "army"): lambda: push(late.ArmiesScreen(shell)),
            ("Campaigns", "Standings and service records", "cup"): lambda: push(late.CampaignsScreen(shell)),
            ("Print a card", "Datacards and army packs", "print"): lambda: push(late.PrintScreen(shell)),
            ("Rules", "Special rules and data sheets", "book"): lambda: push(
                late.ReferenceScreen(shell, shell.content)
            ),
            ("Dice", "Roll on any table", "dice"): lambda: push(late.DiceScreen(shell, shell.content)),
            ("Own cards", "Your datacards and house rules", "pencil"): lambda: late.open_cards(shell, None),
            ("Other games", "Clan Wars and more", "star"): lambda: push(OtherGamesScreen(shell)),
            ("Receive", "A file from another player", "open"): lambda: late.receive_file(shell),
            ("Backups", "Keep everything safe", "save"): lambda: push(late.BackupsScreen(shell)),
            ("Tour", "The battle screen in a minute", "eye"): self.take_tour,
            ("Settings", "Theme and text size", "sliders"): lambda: push(late.SettingsScreen(shell)),
        }
        buttons = (
            Button(text, sub=sub, icon=icon, tone="accent", left=True, tall=72, on_tap=does)
            for (text, sub, icon), does in ways.items()
        )
        more = len(self.battles) > self.shown and Button("More battles", icon="down", on_tap=self.show_more)
        return Column(
            self._banner(),
            self.offers_tour and self._tour_offer(),
            self._first(),
            Grid(buttons, least=280, most=3),
            section("Battles", [self._battle(each) for each in self.battles[: self.shown]], more),
            Flow(recently_deleted_button(shell), centre=True),
            gap=16,
        )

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
        yes = Button("Take the tour", icon="eye", solid=True, on_tap=self.take_tour)
        return Panel(Row(Grow(words), no, yes), edge="accent")

    def _banner(self) -> Node:
        # Not the datacard's template, which a player may resize or take away.
        front = View(id="front", name="", rows=("hull " * 5,) * 5)
        bounds = (-0.3, -0.5, len(front.grid[0]) + 0.6, len(front.grid) + 0.6)
        tall = 190 if self.wide else 130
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

    def _first(self) -> Node:
        """The one thing that most players came for."""
        if self.battles and not self.battles[0].summary["finished"]:
            battle = self.battles[0]
            resume = partial(battles.resume_listed, self.shell, battle)
            return Button(
                "Resume",
                sub=f"{battle_name(battle)} · {_standing(battle)}",
                icon="next",
                solid=True,
                left=True,
                tall=72,
                on_tap=resume,
            )
        demo = Button(
            "Play the demo battle",
            icon="flag",
            solid=not (self.battles or self.offers_tour),
            on_tap=partial(battles.demo, self.shell),
        )
        words = "Two armies are ready: three Gargants against a Land Train, a Colossus and a Leviathan."
        return Panel(Row(Grow(Text(words)), demo, gap=16))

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
