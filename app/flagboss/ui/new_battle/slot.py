"""One army's place in a battle: choosing it, then its player, colour and problems."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from flagboss.content.editing.sets import load_set
from flagboss.content.model.library import Content
from flagboss.content.model.races import NO_RACE, Colour
from flagboss.errors import BadInput
from flagboss.exchange.files import sample_armies
from flagboss.rules.core.words import many
from flagboss.rules.epic.army import Army, Group, army_points, missing_entries, pick_name, races_in
from flagboss.rules.epic.army.sides import ARMY_COLOURS, Entrant, colours_for
from flagboss.rules.epic.legality import enemies_among, problems
from flagboss.store.armies import list_armies
from flagboss.store.campaigns.results import list_campaigns
from flagboss.ui.armies.builder import BuilderScreen
from flagboss.ui.armies.captions import DOT, army_name, warnings
from flagboss.ui.armies.importing import choose_file, paste
from flagboss.ui.armies.lacking import Lack, find_lacks, switch_set
from flagboss.ui.armies.other_armies import OtherArmiesScreen
from flagboss.ui.campaigns.naming import ask_name
from flagboss.ui.new_battle.machines import MachinePicker
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Flow, Grid, Grow, Node, Panel, Row, Text, section

FEW_ARMIES, FEW_PROBLEMS = 4, 3


class Lineup:
    """The slots of one screen, and the armies that they choose from."""

    def __init__(self, shell: Shell, taken: Sequence[Colour] = ()) -> None:
        self.shell, self.taken = shell, taken
        """The colours of armies that are on the table already."""
        self.slots: list[ArmySlot] = []
        self.library: list[Army] = []
        self.samples: list[Army] = []
        self.lacks: dict[str, Lack] = {}

    def add(self, side: int) -> "ArmySlot":
        self.slots.append(ArmySlot(self, side))
        return self.slots[-1]

    def on_side(self, side: int) -> list["ArmySlot"]:
        return [slot for slot in self.slots if slot.side == side]

    def read_library(self) -> None:
        """A chosen army may just have been built, or changed, in the builder."""
        shell = self.shell
        stored = {army.id: army for army in list_armies(shell.store)}
        self.lacks = find_lacks(shell.store.folder, shell.content, stored.values())
        self.samples = [army for army in sample_armies(shell.content) if army.id not in stored]
        self.library = [*stored.values(), *self.samples]
        for slot in self.slots:
            if slot.army:
                army = stored.get(slot.army.id, slot.army)
                slot.army = army if any(army.picks()) and army.id not in self.lacks else None

    def colour_of(self, slot: "ArmySlot") -> Colour:
        taken = [(colour, colour) for colour in self.taken]
        wanted = [(each.colour, each.race_colour()) for each in self.slots]
        return colours_for([*taken, *wanted])[len(taken) + self.slots.index(slot)]


class ArmySlot:
    def __init__(self, lineup: Lineup, side: int) -> None:
        self.lineup, self.shell, self.side = lineup, lineup.shell, side
        self.army: Army | None = None
        self.machines = MachinePicker(lineup.shell)
        self.player = ""
        self.colour: Colour | None = None
        self.all_listed = self.picking_colour = False

    @property
    def filled(self) -> bool:
        return bool(self.army or self.machines.picks)

    @property
    def tone(self) -> Colour:
        return self.lineup.colour_of(self)

    @property
    def place(self) -> int:
        """Among its side's slots; 0 for the army that the others are allied to."""
        return self.lineup.on_side(self.side).index(self)

    @property
    def label(self) -> str:
        """It starts the name of each of the slot's controls."""
        if self.lineup.taken:
            return "Reinforcements"
        return f"Ally {self.place} of side {self.side + 1}" if self.place else f"Side {self.side + 1}"

    def fielded(self) -> Army:
        """The chosen army, or else the picked machines. One with no name is called after its race."""
        army = self.army or Army(groups=(Group(picks=tuple(self.machines.picks)),))
        if army.name:
            return army
        content = self.shell.content
        races = races_in(content, army)
        name = self.label if races else "The enemy"
        if len(races) == 1 and NO_RACE not in races:
            race = content.race(races.pop())
            name = f"{race.one} reinforcements" if self.lineup.taken else race.name
        return army.model_copy(update={"name": name})

    def race_colour(self) -> Colour:
        army = self.fielded()
        content = self.shell.content.plus(army.own)
        races = Counter(content.cards[pick.card].race for pick in army.picks())
        return content.race(races.most_common(1)[0][0] if races else NO_RACE).colour

    def entrant(self, usual_player: str = "") -> Entrant:
        player = self.player or usual_player
        return Entrant(army=self.fielded(), side=self.side, player=player, colour=self.tone)

    def choose(self, army: Army | None) -> None:
        self.army = army
        self.machines.picks.clear()

    def node(self, usual_player: str = "") -> Node:
        if self.army:
            return Panel(
                self._heading(self.fielded()),
                self._cards(self.army),
                self._problems(self.army),
                self._controls(usual_player),
                edge=self.tone,
            )
        picked = bool(self.machines.picks)
        return Panel(
            self.place and Row(Grow(Text("An ally", "heading", self.tone)), self._remove()),
            not picked and self._army_choices(),
            section("War machines" if picked else "Or pick war machines", self.machines.node(self.label)),
            picked and self._controls(usual_player),
            gap=14,
            edge=self.tone if picked else "",
        )

    def _heading(self, army: Army) -> Node:
        content = self.shell.content
        races = sorted(content.race(each).name for each in races_in(content, army) - {NO_RACE})
        others = (name for name in races if name != army.name)
        about = DOT.join((f"{army_points(content, army):,} points", *others))
        words = Column(Text(army_name(army), "heading", self.tone, 2), Text(about, "small", "quiet"), gap=0)
        change = Button("Change", name=f"{self.label}: change", on_tap=partial(self.choose, None))
        return Row(Grow(words), change, self.place and self._remove(), gap=4)

    def _remove(self) -> Node:
        remove = partial(self.lineup.slots.remove, self)
        return Button(icon="bin", flat=True, name=f"{self.label}: take out", on_tap=remove)

    def _cards(self, army: Army) -> Node:
        content = self.shell.content.plus(army.own)
        names = Counter(pick_name(content, pick) for pick in army.picks())
        listed = (f"{count} × {name}" if count > 1 else name for name, count in names.items())
        return Text(DOT.join(listed), "small", "quiet", 4)

    def _problems(self, army: Army) -> Node:
        found = problems(self.shell.content, army)
        if not found:
            return Text("Legal", "small", "good", icon="tick")
        more = len(found) - FEW_PROBLEMS
        rest = f"And {many(more, 'more problem')}. " if more > 0 else ""
        advice = Text(f"{rest}You can still play it as it is.", "small", "quiet")
        return Column(warnings(found[:FEW_PROBLEMS]), advice, gap=4)

    def _controls(self, usual_player: str) -> Node:
        of, player, army = self.label, self.player or usual_player, self.army
        forget = partial(setattr, self, "player", "")
        buttons = Flow(
            Button(
                player or "Player", icon="trooper", lines=1, name=f"{of}: player", on_tap=self._ask_player
            ),
            self.player and Button(icon="close", flat=True, name=f"{of}: no player", on_tap=forget),
            Button(
                self.tone.capitalize(),
                icon="flag",
                tone=self.tone,
                on=self.picking_colour,
                name=f"{of}: colour",
                on_tap=partial(setattr, self, "picking_colour", not self.picking_colour),
            ),
            army and Button("Edit", icon="pencil", name=f"{of}: edit", on_tap=partial(self._build, army)),
            gap=4,
        )
        return Column(buttons, self.picking_colour and Grid(self._colours(), least=118, most=4, gap=4), gap=6)

    def _colours(self) -> list[Button]:
        others = {*self.lineup.taken, *(each.colour for each in self.lineup.slots if each is not self)}
        return [
            Button(
                colour.capitalize(),
                icon="flag",
                tone=colour,
                on=colour == self.tone,
                name=f"{self.label}: {colour}",
                on_tap=partial(self._paint, colour),
            )
            for colour in ARMY_COLOURS
            if colour not in others
        ]

    def _paint(self, colour: Colour) -> None:
        self.colour, self.picking_colour = colour, False

    def _ask_player(self) -> None:
        known = (player.name for each in list_campaigns(self.shell.store) for player in each.players)
        question = f"Who plays {army_name(self.fielded())}?"
        ask_name(self.shell, question, partial(setattr, self, "player"), known)

    def _build(self, army: Army) -> None:
        self.choose(army)
        self.shell.push(BuilderScreen(self.shell, army))

    def _army_choices(self) -> Node:
        of, shell = self.label, self.shell
        allied = {each.army.id for each in self.lineup.on_side(self.side) if each.army}
        library = [army for army in self.lineup.library if army.id not in allied]
        listed = library if self.all_listed else library[:FEW_ARMIES]
        ways = (
            ("Open a file", "open", partial(choose_file, shell, self.choose)),
            ("Paste", "paste", partial(paste, shell, self.choose)),
            ("Build", "pencil", lambda: self._build(Army())),
            ("Other armies", "book", lambda: shell.push(OtherArmiesScreen(shell))),
        )
        show_all = partial(setattr, self, "all_listed", True)
        return section(
            "An army",
            Column(map(self._army_choice, listed), gap=4),
            Flow(
                (Button(way, icon=icon, name=f"{of}: {way.lower()}", on_tap=tap) for way, icon, tap in ways),
                len(listed) < len(library) and Button("All armies", on_tap=show_all),
                gap=4,
            ),
        )

    def _army_choice(self, army: Army) -> Node:
        title = army_name(army)
        if lack := self.lineup.lacks.get(army.id):
            return Button(
                title,
                sub=f"{lack.why} Tap to switch to that set." if lack.set_file else lack.why,
                icon="book" if lack.set_file else "warning",
                tone="accent" if lack.set_file else "danger",
                left=True,
                lines=3,
                name=f"{self.label}: {title}",
                on_tap=partial(self._switch_for, lack),
            )
        content = self.shell.content.plus(army.own)
        race = next((content.race(content.cards[pick.card].race) for pick in army.picks()), None)
        if race and not army.name:
            title = f"Unnamed {race.name}"
        tone, name = race.colour if race else "", f"{self.label}: {title}"
        points, choose = f"{army_points(content, army):,}", partial(self.choose, army)
        sample = "A sample army" if army in self.lineup.samples else ""
        return Button(title, sub=sample, tail=points, icon="flag", tone=tone, name=name, on_tap=choose)

    def _switch_for(self, lack: Lack) -> None:
        """Put in use the set that an army needs, and choose it, unless another army needs another set."""
        if not lack.set_file:
            raise BadInput(f"{army_name(lack.army)}: {lack.why}")
        content = load_set(self.shell.store.folder, lack.set_file).content
        for other in (slot.fielded() for slot in self.lineup.slots):
            if missing_entries(content, other):
                raise BadInput(
                    f"A battle uses one set of cards, and {lack.set_file.stem} lacks some that "
                    f"{army_name(other)} needs. Change that side first."
                )
        switch_set(self.shell, lack.set_file)
        self.lineup.read_library()
        self.choose(lack.army)


def alliance_warnings(content: Content, armies: Sequence[Army]) -> list[Node]:
    """About races that will not fight side by side. One army that mixes them has that as its own problem."""
    races = [races_in(content, army) for army in armies]
    return [
        Text(f"{one.name} and {other.name} never fight on one side.", "small", "danger", icon="warning")
        for one, other in enemies_among(content, set().union(*races))
        if not any({one.id, other.id} <= each for each in races)
    ]
