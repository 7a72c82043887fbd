"""Where an organiser turns a campaign's rules on, and edits their figures and tables."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import get_args

from pydantic import ValidationError

from flagboss.content.model.figures import signed
from flagboss.errors import BadInput
from flagboss.exchange.files import sample_armies
from flagboss.rules.campaign.options import (
    MOST_MODIFIER,
    MOST_SUPPLY,
    MOST_TERRITORIES,
    OURS,
    Figures,
    Pairing,
    Territory,
    Trait,
    TraitEffect,
)
from flagboss.rules.campaign.records import Campaign
from flagboss.rules.core.words import same_name
from flagboss.rules.epic.army import missing_entries, races_in
from flagboss.store.armies import list_armies
from flagboss.store.campaigns import results
from flagboss.ui.campaigns.naming import ask_name
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import (
    Button,
    Column,
    Field,
    Flow,
    Grid,
    Grow,
    Node,
    Panel,
    Row,
    Stepper,
    Text,
    choices,
    section,
)

PAIRINGS: dict[Pairing, str] = {"": "None", "league": "Everyone against everyone", "standing": "By standing"}
SWITCHES = {
    "carry_over": ("Carry over", "Units start as they ended, and are mended with supply"),
    "honours": ("Honours and scars", "Earned by kills and survival, and by being destroyed"),
    "grudges": ("Book of grudges", "Who destroyed what, and whether it was avenged"),
    "map": ("Territories", "Staked on a battle, and held by its winner"),
}
EFFECTS = dict(
    zip(get_args(TraitEffect), ("A note", "To hit", "CAF", "Half CAF", "No charging"), strict=True)
)
TABLES = {"honour_table": "Honour", "scar_table": "Scar"}
RENOWN = ("titan_renown", "kill_renown", "survival_renown", "honour_at")


class RulesScreen(Screen):
    def __init__(self, shell: Shell, campaign: Campaign) -> None:
        super().__init__(shell)
        self.campaign, self.options = campaign, campaign.options
        self.editing: tuple[str, int] | None = None
        """The table and the row that are open."""
        self.library = [*list_armies(shell.store), *sample_armies(shell.content)]

    def title(self) -> str:
        return "Campaign rules"

    def body(self) -> Node:
        options = self.options
        switches = (
            Button(title, sub=about, left=True, on=getattr(options, name), on_tap=partial(self.switch, name))
            for name, (title, about) in SWITCHES.items()
        )
        pairings = choices(PAIRINGS, options.fixtures, lambda how: self.change(fixtures=how), "Fixtures")
        supply = [name for name in Figures.model_fields if name not in RENOWN]
        tables = (section(f"{noun}s, on a D6", self._table(name)) for name, noun in TABLES.items())
        return Column(
            Text(f"{OURS} A change applies to every battle, past ones too.", "small", "quiet"),
            section("Fixtures", Flow(pairings, gap=4)),
            section("Between battles", Grid(switches, least=340, most=2, gap=4)),
            options.map and section("Territories", self._territories()),
            options.grudges and section("Who keeps a book of grudges", self._keepers()),
            options.carry_over and section("Supply", self._figures(*supply)),
            options.honours and section("Renown", self._figures(*RENOWN)),
            options.honours and Grid(tables, least=380, most=2, gap=16),
            gap=16,
        )

    def change(self, **changes: object) -> None:
        campaign = self.campaign.model_copy(update={"options": self.options.model_copy(update=changes)})
        results.save_campaign(self.shell.store, campaign)
        self.campaign, self.options = campaign, campaign.options

    def switch(self, name: str) -> None:
        self.change(**{name: not getattr(self.options, name)})
        if name == "grudges" and not self.options.grudge_keepers:
            content = self.shell.content
            whole = (army for army in self.library if army.name and not missing_entries(content, army))
            races = {race.id for race in content.races.values() if race.keeps_grudges}
            keepers = (army.name for army in whole if races.intersection(races_in(content, army)))
            self.change(grudge_keepers=tuple(dict.fromkeys(keepers)))

    def _keepers(self) -> Node:
        keepers = self.options.grudge_keepers
        fielded = (army for player in self.campaign.players for army in player.armies)
        armies = {same_name(name): name for name in (*fielded, *keepers)}.values()
        buttons = (
            Button(
                name, on=name in keepers, lines=1, name=f"Grudges: {name}", on_tap=partial(self.keep, name)
            )
            for name in armies
        )
        known = [each.name for each in self.library]
        another = partial(ask_name, self.shell, "Which army?", self.keep, known)
        return Flow(buttons, Button("Another army", icon="plus", on_tap=another), gap=4)

    def keep(self, army: str) -> None:
        keepers = self.options.grudge_keepers
        others = tuple(each for each in keepers if same_name(each) != same_name(army))
        self.change(grudge_keepers=others if len(others) < len(keepers) else (*others, army))

    def _figures(self, *names: str) -> Node:
        steppers = (
            Stepper(
                Figures.model_fields[name].title or name,
                getattr(self.options.figures, name),
                partial(self.step, name),
            )
            for name in names
        )
        return Panel(Grid(steppers, least=340, most=2, gap=12))

    def step(self, name: str, by: int) -> None:
        """A figure at its limit stays there."""
        figures = self.options.figures.model_dump()
        with suppress(ValidationError):
            self.change(figures=Figures.model_validate(figures | {name: figures[name] + by}))

    def _table(self, table: str) -> Iterator[Node]:
        for row, trait in enumerate(getattr(self.options, table)):
            is_open, of = self.editing == (table, row), f"{TABLES[table]} {row + 1}"
            show = partial(setattr, self, "editing", None if is_open else (table, row))
            yield Button(
                f"{row + 1}. {trait.title}", icon="pencil", left=True, on=is_open, name=of, on_tap=show
            )
            if is_open:
                yield self._trait(table, row, trait)

    def _trait(self, table: str, row: int, trait: Trait) -> Node:
        def edit(part: str, value: object) -> None:
            rows = list(getattr(self.options, table))
            rows[row] = rows[row].model_copy(update={part: value})
            self.change(**{table: tuple(rows)})

        def step(by: int) -> None:
            edit("n", max(-MOST_MODIFIER, min(trait.n + by, MOST_MODIFIER)))

        note = Field(trait.note, name="Note", placeholder="What it does", on_change=partial(edit, "note"))
        return Panel(
            Field(trait.name, name="Name", placeholder="Its name", on_change=partial(edit, "name")),
            Flow(choices(EFFECTS, trait.effect, partial(edit, "effect"), "Effect"), gap=4),
            trait.effect == "note" and note,
            trait.effect in ("to-hit", "caf") and Stepper("Modifier", signed(trait.n), step),
        )

    def _territories(self) -> Iterator[Node]:
        yield Grid(map(self._territory, self.options.territories), least=420, most=2, gap=4)
        add = partial(ask_name, self.shell, "The territory’s name", self.add_territory)
        yield Flow(Button("Add a territory", icon="plus", on_tap=add))

    def _territory(self, territory: Territory) -> Node:
        def edit(**changes: object) -> None:
            changed = territory.model_copy(update=changes)
            self.change(
                territories=tuple(
                    changed if each.id == changed.id else each for each in self.options.territories
                )
            )

        name = territory.name
        rename = partial(ask_name, self.shell, "The territory’s name", lambda new: edit(name=new), typed=name)
        return Panel(
            Row(
                Grow(
                    Stepper(
                        f"Supply from {name}",
                        territory.supply,
                        lambda by: edit(supply=max(0, min(territory.supply + by, MOST_SUPPLY))),
                    )
                ),
                Button(icon="pencil", flat=True, name=f"Rename {name}", on_tap=rename),
                Button(icon="bin", flat=True, name=f"Remove {name}", on_tap=partial(self.remove, territory)),
                gap=4,
            ),
            pad=8,
        )

    def add_territory(self, name: str) -> None:
        territories = self.options.territories
        if len(territories) >= MOST_TERRITORIES:
            raise BadInput(f"A map holds at most {MOST_TERRITORIES} territories")
        if any(same_name(each.name) == same_name(name) for each in territories):
            raise BadInput(f"There is already a territory called {name}")
        self.change(territories=(*territories, Territory(name=name)))

    def remove(self, territory: Territory) -> None:
        before = self.options.territories
        self.change(territories=tuple(each for each in before if each.id != territory.id))
        self.shell.tell(f"Removed {territory.name}", undo=partial(self.change, territories=before))
