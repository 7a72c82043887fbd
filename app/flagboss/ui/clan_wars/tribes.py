"""The front page of Clan Wars: the tribes, and the way into a fight."""

from functools import partial

from PySide6.QtWidgets import QApplication

from flagboss.content.clan_wars.catalogue import load_catalogue, teef
from flagboss.content.model.figures import minus
from flagboss.errors import BadInput
from flagboss.exchange.clan_wars import is_tribe_text
from flagboss.exchange.clan_wars.reader import read_tribe, sample_tribes
from flagboss.files.decoding import read_bytes
from flagboss.rules.clan_wars import upkeep
from flagboss.rules.clan_wars.fight import Setup
from flagboss.rules.clan_wars.game import CLAN_WARS
from flagboss.rules.clan_wars.legality import problems
from flagboss.rules.clan_wars.prices import points
from flagboss.rules.clan_wars.trading import new_tribe
from flagboss.rules.clan_wars.tribe import Tribe
from flagboss.rules.core.ids import new_id
from flagboss.rules.core.words import many
from flagboss.store.tribes import delete_tribe, list_tribes, save_tribe
from flagboss.ui import battles
from flagboss.ui.clan_wars.bench import CLAN, RECRUITS
from flagboss.ui.clan_wars.builder import TribeBuilder
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Button, Column, Grid, Grow, Node, Panel, Row, Text, empty

PAGE = 12


class TribesScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.catalogue = load_catalogue()
        self.tribes: list[Tribe] = []
        self.picked: list[str] = []
        self.damaged, self.shown, self.app_dice = 0, PAGE, False

    def enter(self) -> None:
        self.tribes, self.damaged = list_tribes(self.shell.store, self.catalogue)
        ids = [each.id for each in self.tribes]
        self.picked = ids if len(ids) == 2 else [each for each in self.picked if each in ids]

    def title(self) -> str:
        return "Clan Wars"

    def tools(self) -> list[Node]:
        # A new tribe is saved with its first change, so that a look at the builder leaves nothing behind.
        fresh = new_tribe(self.catalogue, next(iter(self.catalogue.clans)))
        return [
            Button(icon="open", under="Open", name="Open a file", on_tap=self._open_file),
            Button(icon="paste", under="Paste", on_tap=self._paste),
            Button(
                "New tribe", icon="plus", solid=len(self.tribes) < 2, on_tap=partial(self._build, fresh, CLAN)
            ),
        ]

    def body(self) -> Node:
        start = self.catalogue.purse
        welcome = empty(
            "A fight needs two tribes",
            f"Clan Wars is Sean Patten's Ork campaign for Rules Crusade. A new tribe has "
            f"{start.waagh} Waagh for Boyz and {teef(start.teef)} for all else, and fights for more.",
            Button("Add two sample tribes", icon="army", on_tap=self._add_samples),
        )
        lost = f"{many(self.damaged, 'tribe')} cannot be read. A backup may have a whole copy."
        more = partial(setattr, self, "shown", self.shown + PAGE)
        return Column(
            self.damaged and Text(lost, "small", "danger", icon="warning"),
            Grid(map(self._card, self.tribes[: self.shown]), least=400, most=2, gap=12),
            len(self.tribes) > self.shown and Button("More tribes", icon="down", on_tap=more),
            len(self.tribes) < 2 and welcome,
            gap=12,
        )

    def _card(self, tribe: Tribe) -> Node:
        catalogue, purse, picked = self.catalogue, tribe.purse, tribe.id in self.picked
        found = problems(catalogue, tribe)
        about = (
            catalogue.clans[tribe.clan].name,
            many(len(tribe.members), "member"),
            many(tribe.fights, "fight"),
            many(len(found), "problem") if found else "legal",
        )
        return Panel(
            Button(
                tribe.title,
                sub=" · ".join(about),
                tail=many(points(catalogue, tribe), "point"),
                icon="warning" if found else "flag",
                tone="danger" if found else "green",
                tall=64,
                on_tap=partial(self._build, tribe),
            ),
            Row(
                Grow(Text(minus(f"{purse.waagh} Waagh and {teef(purse.teef)} in hand"), tone="quiet")),
                Button(
                    "In the fight" if picked else "Pick to fight",
                    icon="tick" if picked else "swords",
                    on=picked,
                    name=f"Pick {tribe.title}",
                    on_tap=partial(self._pick, tribe.id),
                ),
                Button(
                    icon="bin", flat=True, name=f"Delete {tribe.title}", on_tap=partial(self._delete, tribe)
                ),
            ),
        )

    def footer(self) -> Node | None:
        if len(self.tribes) < 2:
            return None
        sides = self._sides()
        words = (
            " against ".join(each.title for each in sides) if len(sides) == 2 else "Pick two tribes to fight"
        )
        return Row(
            Grow(Text(words, "heading", "ink" if len(sides) == 2 else "quiet", lines=1)),
            Button(
                "App dice",
                icon="dice",
                on=self.app_dice,
                on_tap=partial(setattr, self, "app_dice", not self.app_dice),
            ),
            Button("Fight!", icon="swords", solid=True, enabled=len(sides) == 2, on_tap=self._fight),
        )

    def _sides(self) -> list[Tribe]:
        return [tribe for picked in self.picked for tribe in self.tribes if tribe.id == picked]

    def _pick(self, tribe_id: str) -> None:
        others = [each for each in self.picked if each != tribe_id]
        self.picked = others if tribe_id in self.picked else [*others[-1:], tribe_id]

    def _fight(self) -> None:
        first, second = self._sides()
        shell, setup = (
            self.shell,
            Setup(id=new_id(), tribes=(first, second), app_dice=(self.app_dice, self.app_dice)),
        )
        battle = shell.host.create(CLAN_WARS, self.catalogue, setup)
        battle.play.act(upkeep.next_turn)
        battles.show(shell, battle)

    def _build(self, tribe: Tribe, showing: str = RECRUITS) -> None:
        self.shell.push(TribeBuilder(self.shell, self.catalogue, tribe, showing))

    def _keep(self, *tribes: Tribe) -> None:
        for tribe in tribes:
            save_tribe(self.shell.store, tribe)
        self.enter()

    def _add_samples(self) -> None:
        have = {each.name for each in self.tribes}
        self._keep(*(each for each in sample_tribes(self.catalogue) if each.name not in have))

    def _delete(self, tribe: Tribe) -> None:
        delete_tribe(self.shell.store, tribe.id)
        self.enter()
        self.shell.tell(f"Deleted {tribe.title}.", undo=partial(self._keep, tribe))

    def _open_file(self) -> None:
        if file := self.shell.ask_to_open("Open a tribe", "Tribe text (*.txt);;All files (*)"):
            self.bring_in(read_bytes(file), str(file))

    def _paste(self) -> None:
        self.bring_in(QApplication.clipboard().text().encode(errors="replace"), "The clipboard")

    def bring_in(self, data: bytes, where: str) -> None:
        if not is_tribe_text(data):
            raise BadInput(f"{where}: this is not tribe text, which begins with 'Game: Clan Wars'")
        tribe = read_tribe(data, self.catalogue, where)
        self._keep(tribe)
        self._build(tribe)
