"""The datacard editor: one war machine, beside its card as it will print."""

from collections.abc import Callable
from functools import cached_property, partial

from flagboss.content.editing.draft import Draft, Key
from flagboss.content.editing.machines import MachineDraft, add_machine
from flagboss.content.loading.retired import STAND_IN
from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.model.library import Content
from flagboss.sheets.epic.datacard import blank_card
from flagboss.sheets.layout.booklet import lay_out
from flagboss.sheets.layout.paper import chosen_paper
from flagboss.sheets.layout.typeset import Metrics
from flagboss.startup import late
from flagboss.ui.cards.captions import caption
from flagboss.ui.cards.editing import EditScreen
from flagboss.ui.cards.effects import adders
from flagboss.ui.cards.form import labelled
from flagboss.ui.cards.hits import Hits
from flagboss.ui.cards.locations import Locations
from flagboss.ui.cards.mounts import mounts
from flagboss.ui.cards.open_battles import OpenBattles
from flagboss.ui.cards.profile import profile
from flagboss.ui.cards.table import TableEditor, pick_table
from flagboss.ui.kit.warm_up import Pages
from flagboss.ui.printing.preview import Preview, Proof
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import (
    PAD,
    Button,
    Column,
    Field,
    Grid,
    Grow,
    Node,
    Panel,
    Row,
    Text,
    choices,
    section,
)

PROFILE, LOCATIONS, HITS, WEAPONS, TABLES = TABS = (
    "Profile",
    "Locations",
    "Hits and saves",
    "Weapons",
    "Tables",
)
BESIDE, BELOW = 0.36, 0.3
"""The preview's share of the window."""


def tab_width(screen: Screen) -> int:
    """The room for a tab, in a `MachineScreen` of this screen's size."""
    return round(screen.width() * (1 - BESIDE if screen.wide else 1)) - 2 * PAD


class MachineScreen(EditScreen):
    def __init__(self, shell: Shell, draft: Draft, datacard_id: str, tab: str = PROFILE) -> None:
        super().__init__(shell, draft)
        self.machine, self.tab = MachineDraft(draft, datacard_id), tab
        self.locations = Locations(shell, self.machine)
        self.hits = Hits(shell, self.machine, self._edit_location)
        self.battles = OpenBattles(shell, draft, datacard_id)
        self.proof: Proof | None = None
        self._proofed: Content | None = None

    def title(self) -> str:
        return str(self.machine.figures["name"])

    def subject(self) -> list[Key]:
        return self.machine.keys

    def is_gone(self) -> bool:
        return self.machine.id not in self.draft.content.datacards

    def enter(self) -> None:
        self.battles.read_soon(self)
        super().enter()

    @cached_property
    def _fonts(self) -> Metrics:
        return late.Fonts()

    def settled(self) -> None:
        if self._proofed is not self.draft.content:
            paper = chosen_paper(self.shell.store.setting("paper"))
            self._proofed = self.draft.content
            self.proof = Proof(next(lay_out(blank_card(self._proofed, self.machine.id), paper, self._fonts)))

    def header(self) -> Node:
        self.side_share = BESIDE if self.wide else BELOW
        return Column(
            super().header(),
            Grid(choices({tab: tab for tab in TABS}, self.tab, self._show), least=120, most=len(TABS), gap=4),
            gap=4,
        )

    def _show(self, tab: str) -> None:
        self.tab = tab
        self.page.to_top()

    def _edit_location(self, location_id: str) -> None:
        self.locations.chosen = location_id
        self._show(LOCATIONS)

    def _page(self, tab: str) -> Node:
        pages: dict[str, Callable[[], Node]] = {
            PROFILE: partial(profile, self.shell, self.machine),
            LOCATIONS: self.locations.node,
            HITS: partial(self.hits.node, tab_width(self)),
            WEAPONS: partial(mounts, self.shell, self.machine),
            TABLES: self._tables,
        }
        return pages[tab]()

    def likely_pages(self) -> Pages:
        width = tab_width(self)
        yield from ((self._page(tab), width) for tab in TABS if tab != self.tab and not self.is_gone())
        yield adders(lambda effect: None), width

    def body(self) -> Node:
        return Column(
            self.machine.is_on_stand_in and self._stand_in(),
            self._page(self.tab),
            Text(SOURCE_KEY, "tiny", "quiet"),
            gap=14,
        )

    def side(self) -> Node | None:
        preview = Preview(self.proof, name="The card as it will print") if self.proof else None
        return Column(self.battles.notices(), preview)

    def _stand_in(self) -> Node:
        invented = any(view["source"] == STAND_IN for view in self.machine.parts("views"))
        heading = "It still has the invented squares" if invented else "Its squares are your own"
        advice = "You changed it before the published card came. That card replaces its squares and saves."
        words = Column(Text(heading, "strong", "fire", icon="info"), Text(advice, "small", "quiet"), gap=2)
        take = Button("Use the published card", icon="book", on_tap=self._take_published)
        return Panel(Row(Grow(words), take), edge="fire")

    def _take_published(self) -> None:
        self.machine.take_published()
        self.shell.tell("It has the published squares and saves.", undo=self.draft.undo)

    def _tables(self) -> Node:
        machine, content = self.machine, self.draft.content
        card = content.datacards[machine.id]
        tables = [
            Button(
                table.name,
                sub=caption(content, table),
                icon="dice",
                left=True,
                name=f"Edit {table.name}",
                on_tap=partial(self._edit_table, table.id),
            )
            for table in map(content.tables.__getitem__, machine.tables)
        ]

        def chooser(label: str, table_id: str, then: Callable[[str], None]) -> Node:
            name = content.tables[table_id].name if table_id else "None"
            pick = partial(pick_table, self.shell, self.draft, then, {"": ("None", "")})
            return labelled(label, Button(name, icon="search", left=True, name=label, on_tap=pick))

        fire = chooser(
            "Fire Table", card.fire_table, lambda table: machine.change_with_rules(fire_table=table)
        )
        heat = None
        if card.shields and card.shields.kind == "kustom":
            heat = chooser(
                "When its field overheats",
                card.shields.table,
                lambda table: machine.change_shields(table=table),
            )
        empty = Text("Each location that you add under Locations gets a table here.", tone="quiet")
        return Column(
            Grid(tables, least=300, gap=6) if tables else empty, Grid(fire, heat, least=300), gap=14
        )

    def _edit_table(self, table_id: str) -> None:
        self.shell.push(TableEditor(self.shell, self.draft, table_id, self.machine))


class NewMachineScreen(Screen):
    widest = 800

    def __init__(self, shell: Shell, draft: Draft) -> None:
        super().__init__(shell)
        self.draft, self.typed = draft, ""

    def title(self) -> str:
        return "A new war machine"

    def body(self) -> Node:
        name = Field(
            self.typed,
            name="Name",
            placeholder="e.g. Reaver Titan",
            on_change=partial(setattr, self, "typed"),
        )
        copies = (
            Button(
                card.name,
                icon="copy",
                left=True,
                name=f"Copy {card.name}",
                on_tap=partial(self._make, card.id),
            )
            for card in self.draft.content.datacards.values()
        )
        return Column(
            labelled("Name", name),
            Button("Start from nothing", icon="plus", solid=True, on_tap=self._make),
            section("Or from a copy, whose figures all become your own", Grid(copies, least=220, gap=6)),
            gap=16,
        )

    def _make(self, like: str = "") -> None:
        datacard_id = add_machine(self.draft, self.typed, like)
        self.shell.back()
        self.shell.push(MachineScreen(self.shell, self.draft, datacard_id))
