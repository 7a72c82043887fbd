"""The library of armies."""

from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from flagboss import limits
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.exchange.files import sample_armies
from flagboss.exchange.names import key
from flagboss.rules.core.words import many
from flagboss.rules.epic.army import Army, army_points, pick_name
from flagboss.rules.epic.army.editing import duplicate
from flagboss.rules.epic.legality import problems
from flagboss.startup import late
from flagboss.store.armies import delete_army, read_library, save_army
from flagboss.store.faults import left_as_it_is
from flagboss.ui.armies import importing
from flagboss.ui.armies.builder import BuilderScreen
from flagboss.ui.armies.captions import DOT, army_name
from flagboss.ui.armies.lacking import Lack, find_lacks, switch_set
from flagboss.ui.armies.other_armies import OtherArmiesScreen
from flagboss.ui.armies.portraits import portrait
from flagboss.ui.window.shell import Screen, Shell, recently_deleted_button
from flagboss.views.nodes import (
    Button,
    Column,
    Drawing,
    Field,
    Flow,
    Grid,
    Grow,
    Node,
    Panel,
    Row,
    Text,
    empty,
    no_match,
)

FIRST_LIMIT = 3000


@dataclass(frozen=True)
class Listing:
    army: Army
    about: str
    points: str = ""
    tone: str = "danger"
    words: str = ""
    """What a search looks through."""
    usable: bool = False
    machines: tuple[Drawing, ...] = ()


class ArmiesScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.listings: list[Listing] = []
        self.search = self.renaming = ""
        self.deleted: list[Army] = []
        self.damaged: dict[str, str] = {}
        self.lacks: dict[str, Lack] = {}

    def enter(self) -> None:
        armies, self.damaged = read_library(self.shell.store)
        self.lacks = find_lacks(self.shell.store.folder, self.shell.content, armies)
        self.listings = [_listing(self.shell.content, army, self.lacks.get(army.id)) for army in armies]

    def title(self) -> str:
        return "Armies"

    def tools(self) -> list[Node]:
        return [
            Button(
                icon="open",
                under="Open",
                name="Open a file",
                on_tap=partial(importing.choose_file, self.shell),
            ),
            Button(icon="paste", under="Paste", on_tap=partial(importing.paste, self.shell)),
            Button("New army", icon="plus", solid=True, on_tap=self._create),
        ]

    def body(self) -> Node:
        back = Flow(
            bool(self.deleted)
            and Button(f"Bring back {army_name(self.deleted[-1])}", icon="undo", lines=1, on_tap=self.undo),
            Button("Other armies", icon="flag", flat=True, on_tap=self._other_armies),
            recently_deleted_button(self.shell),
        )
        damaged = [
            Text(
                left_as_it_is(name),
                tone="danger",
                icon="warning",
            )
            for name in self.damaged.values()
        ]
        if not self.listings:
            return Column(damaged, self._empty(), back)
        wanted = [key(word) for word in self.search.split()]
        found = [
            each
            for each in self.listings
            if all(word in each.words for word in wanted) or each.army.id == self.renaming
        ]
        return Column(
            damaged,
            Field(
                self.search,
                name="Search the armies",
                placeholder="Search by name, card or machine",
                on_change=self._find,
            ),
            Grid(map(self._row, found), least=440, most=2, gap=12),
            not found and no_match(self.search),
            back,
        )

    def undo(self) -> None:
        if self.deleted:
            self._save(self.deleted[-1])
            self.deleted.pop()

    def _other_armies(self) -> None:
        self.shell.push(OtherArmiesScreen(self.shell))

    def _empty(self) -> Node:
        return empty(
            "No armies yet",
            "Build one card by card with New army, paste a list from a forum, or open a BattleScribe or "
            "New Recruit roster. A file can also be dropped on this window.",
            Button(
                "Add the two sample armies",
                icon="army",
                on_tap=lambda: self._save(*sample_armies(self.shell.content)),
            ),
        )

    def _row(self, listing: Listing) -> Node:
        army, name = listing.army, army_name(listing.army)
        top: Node = Button(
            name,
            sub=listing.about,
            tail=listing.points,
            left=True,
            icon="flag",
            tone=listing.tone,
            on_tap=partial(self._open, listing),
        )
        if army.id == self.renaming:
            box = Field(
                army.name,
                name="Army name",
                placeholder="Name the army",
                on_change=partial(self._rename, army),
            )
            top = Row(
                Grow(box), Button("Done", icon="tick", solid=True, on_tap=partial(self._start_renaming, ""))
            )
        return Panel(
            top,
            self._switch(army),
            Row(
                Grow(
                    Row(
                        (Grow(each) for each in listing.machines),
                        (Grow() for _ in range(3 - len(listing.machines))),
                    )
                ),
                Button(
                    icon="pencil",
                    name=f"Rename {name}",
                    flat=True,
                    on_tap=partial(self._start_renaming, army.id),
                ),
                Button(
                    icon="copy", name=f"Duplicate {name}", flat=True, on_tap=partial(self._duplicate, army)
                ),
                Button(
                    icon="send",
                    name=f"Send {name}",
                    flat=True,
                    on_tap=lambda: late.send_file(self.shell, "army", army.id, name),
                ),
                Button(icon="bin", name=f"Delete {name}", flat=True, on_tap=partial(self._delete, army)),
                gap=2,
            ),
        )

    def _switch(self, army: Army) -> Node | None:
        lack = self.lacks.get(army.id)
        if not lack or not lack.set_file:
            return None
        switch = partial(self._use_set, lack.set_file)
        return Button(f"Switch to the set {lack.set_file.stem}", icon="book", tone="accent", on_tap=switch)

    def _use_set(self, path: Path) -> None:
        switch_set(self.shell, path)
        self.enter()

    def _find(self, text: str) -> None:
        self.search = text

    def _create(self) -> None:
        """Starts a new army. It is saved with its first change, so a look leaves nothing behind."""
        limit = self.listings[0].army.limit if self.listings else None
        self.shell.push(BuilderScreen(self.shell, Army(limit=limit or FIRST_LIMIT)))

    def _open(self, listing: Listing) -> None:
        if not listing.usable:
            raise BadInput(f"{army_name(listing.army)}: {listing.about}")
        self.shell.push(BuilderScreen(self.shell, listing.army))

    def _start_renaming(self, army_id: str) -> None:
        self.renaming = army_id

    def _rename(self, army: Army, name: str) -> None:
        renamed = army.model_copy(update={"name": name.strip()})
        save_army(self.shell.store, renamed)
        # It keeps its place in the list while it is being typed in.
        listing = _listing(self.shell.content, renamed, self.lacks.get(army.id))
        self.listings = [listing if each.army.id == army.id else each for each in self.listings]

    def _duplicate(self, army: Army) -> None:
        suffix = " (copy)"
        self._save(duplicate(army, army_name(army)[: limits.NAME_LENGTH - len(suffix)] + suffix))
        self.page.to_top()

    def _delete(self, army: Army) -> None:
        delete_army(self.shell.store, army.id)
        self.deleted.append(army)
        self.enter()
        self.shell.tell(f"Deleted {army_name(army)}.", undo=self.undo)

    def _save(self, *armies: Army) -> None:
        for army in armies:
            save_army(self.shell.store, army)
        self.enter()


def _listing(content: Content, army: Army, lack: Lack | None) -> Listing:
    if lack:
        return Listing(army, lack.why, words=key(army.name))
    content = content.plus(army.own)
    found, picks = problems(content, army), list(army.picks())
    leads = [pick_name(content, group.lead) for group in army.groups if group.lead]
    names = [army.name, *(fit.name for fit in army.machines())]
    names += {name for pick in picks for name in (pick.name, content.cards[pick.card].name)}
    return Listing(
        army,
        DOT.join(filter(None, (many(len(found), "problem") if found else "Legal", ", ".join(leads)))),
        f"{army_points(content, army):,} points",
        content.race(content.cards[picks[0].card].race).colour if picks else "accent",
        " ".join(map(key, names)),
        usable=True,
        machines=tuple(
            portrait(content, fit.datacard, 84, fit.weapons, fit.cars) for fit in islice(army.machines(), 4)
        ),
    )
