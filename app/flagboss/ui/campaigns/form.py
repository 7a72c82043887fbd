"""Entering a battle that was fought on paper, or correcting any result."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cached_property, partial

from flagboss.errors import BadInput
from flagboss.exchange.files import sample_armies
from flagboss.exchange.results import dates
from flagboss.rules.campaign.records import (
    MOST_VP,
    SIDES,
    Detail,
    Entry,
    Fighter,
    Kill,
    Result,
    SideNumber,
    ahead,
    day,
)
from flagboss.rules.core.words import same_name
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.battle.results import fighters_of
from flagboss.store.armies import list_armies
from flagboss.store.campaigns import results
from flagboss.ui.campaigns.kill import KillScreen
from flagboss.ui.campaigns.naming import ask_name
from flagboss.ui.campaigns.paging import PagedScreen
from flagboss.ui.campaigns.parts import TONES
from flagboss.ui.campaigns.picking import player_choices
from flagboss.ui.campaigns.season.damage import DamageScreen
from flagboss.ui.campaigns.season.stakes import stake_choices
from flagboss.ui.window.shell import Shell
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
    Sized,
    Text,
    choices,
    section,
)

KILLS_SHOWN = 8


class ResultForm(PagedScreen):
    """Enters or edits a result. Save stores it, closes the form and gives `then` its id."""

    def __init__(self, shell: Shell, entry: Entry, then: Callable[[str], object] | None = None) -> None:
        super().__init__(shell)
        self.first, self.then = entry, then
        self.result, self.detail = entry
        self.campaign = results.campaign_with_id(shell.store, self.result.campaign)
        self.typed = self._as_typed()
        self.by_score = self.result.winner == ahead(*(side.vp for side in self.result.sides))
        self.listing: set[int] = set()

    def _as_typed(self) -> dict[str, str]:
        result, detail = self.first
        scores = {
            f"VP {n}": str(side.vp) if side.vp or not self.then else ""
            for n, side in enumerate(result.sides, 1)
        }
        earlier = ", ".join(f"{first}-{second}" for first, second in detail.vp_by_turn[:-1])
        words = {"Battle's name": result.name, "Place": result.place, "Notes": result.notes}
        return {"Date": day(result.date), "Earlier turns": earlier} | scores | words

    def title(self) -> str:
        return "Enter a battle" if self.then else "Correct the result"

    def tools(self) -> list[Node]:
        return [Button("Save", icon="tick", solid=True, on_tap=self.save)]

    def body(self) -> Node:
        winners: dict[SideNumber | None, str] = {side: f"{self._called(side)} won" for side in SIDES}
        yesterday = day(self.shell.store.clock().astimezone().date() - timedelta(1))
        meanings = sorted(set(dates.readings(self.typed["Date"]).values()))
        offered = (
            {day(each): day(each) for each in meanings} if len(meanings) > 1 else {yesterday: "Yesterday"}
        )
        when = Row(
            Grow(self._field("Date", "14 Mar 2026")),
            choices(offered, None, partial(self.typed.__setitem__, "Date")),
            gap=4,
        )
        return Column(
            Grid(
                section("Date", when),
                section("Battle", self._field("Battle's name", "Name the battle")),
                section("Place", self._field("Place", "Where it was played")),
                least=240,
                most=3,
            ),
            Grid(map(self._side, SIDES), least=340, most=2),
            Grid(
                section(
                    "Result", Flow(choices(winners | {None: "A draw"}, self._winner(), self.declare), gap=4)
                ),
                section(
                    "VP after each turn but the last",
                    self._field("Earlier turns", "Optional, such as 5-0, 15-12"),
                ),
                least=340,
                most=2,
            ),
            stake_choices(self.campaign, self.result.stake, self.stake),
            section("Notes", self._field("Notes", "What everyone will remember", 3)),
            gap=14,
        )

    def _field(self, name: str, placeholder: str, rows: int = 1) -> Node:
        return Field(
            self.typed[name],
            name=name,
            placeholder=placeholder,
            rows=rows,
            on_change=partial(self.typed.__setitem__, name),
        )

    def _called(self, side: int) -> str:
        return self.result.sides[side].title if self.result.sides[side].names else f"Side {side + 1}"

    def _side(self, side: SideNumber) -> Node:
        of, army = f"Side {side + 1}", self.result.sides[side].army
        name_army = partial(
            ask_name, self.shell, "Which army?", partial(self.choose_army, side), self._army_names
        )
        kills = [(place, kill) for place, kill in enumerate(self.detail.kills) if kill.side != side]
        present = {each.id for each in self.detail.fighters}
        units = Button(
            f"Units: {sum(each.side == side for each in self.detail.fighters)}",
            icon="army",
            name=f"{of}: who fought",
            on=side in self.listing,
            on_tap=partial(self.listing.symmetric_difference_update, {side}),
        )

        def switches(fighters: Sequence[Fighter]) -> Node:
            return Flow(
                (
                    Button(
                        each.name,
                        on=each.id in present,
                        name=f"Fought: {each.name}",
                        on_tap=partial(self.toggle, each),
                    )
                    for each in fighters
                ),
                gap=4,
            )

        return Panel(
            Row(
                Grow(Text(self._called(side), "heading", TONES[side], 1)),
                Text("VP", "label", "quiet"),
                Sized(self._field(f"VP {side + 1}", "0"), 90),
            ),
            player_choices(self.shell, self.result, side, self.campaign, self.take_players),
            Button(
                army or "Choose the army",
                icon="flag",
                tone=TONES[side],
                left=True,
                name=f"{of}: army",
                on_tap=name_army,
            ),
            self.paged(f"kills of side {side + 1}", kills, self._kills, KILLS_SHOWN),
            Flow(
                Button(
                    "Add a kill",
                    icon="skull",
                    name=f"{of}: add a kill",
                    on_tap=partial(self.edit_kill, side, None),
                ),
                bool(self.roster(side)) and units,
                self._damage(side),
                gap=4,
            ),
            side in self.listing and self.paged(f"units of side {side + 1}", self.roster(side), switches),
            edge=TONES[side],
        )

    def _damage(self, side: SideNumber) -> Node | None:
        machines = {each.id for each in self.detail.fighters if each.machine and each.side == side}
        if not (machines and self.campaign and self.campaign.options.carry_over):
            return None
        shell, keep = self.shell, partial(setattr, self, "detail")
        return Button(
            f"Damage: {sum(each.fighter in machines for each in self.detail.damage)}",
            icon="wrench",
            name=f"Side {side + 1}: damage",
            on_tap=lambda: shell.push(DamageScreen(shell, self.detail, side, keep)),
        )

    def stake(self, territory: str) -> None:
        self.result = self.result.model_copy(update={"stake": territory})

    def field_both_armies(self) -> None:
        """For a form that opens with its armies already named."""
        self._field_only([*self.roster(0), *self.roster(1)])
        self.first = self.result, self.detail

    def _kills(self, kills: Sequence[tuple[int, Kill]]) -> Node:
        def row(place: int, kill: Kill) -> Node:
            killer = self.detail.tagged_name_of(kill.by)
            about = f"by {killer}" if killer else "no credit"
            if kill.turn:
                about += f" · turn {kill.turn}"
            edit = partial(self.edit_kill, SIDES[1 - kill.side], place)
            return Row(
                Grow(
                    Button(
                        kill.title,
                        sub=about,
                        icon="skull",
                        tone="danger" if kill.titan else "",
                        left=True,
                        lines=1,
                        name=f"Kill: {kill.title}",
                        on_tap=edit,
                    )
                ),
                Button(
                    icon="bin",
                    flat=True,
                    name=f"Remove {kill.title}",
                    on_tap=partial(self.put_kill, place, None, ()),
                ),
                gap=4,
            )

        return Column((row(*each) for each in kills), gap=4)

    @cached_property
    def _armies(self) -> dict[str, Army]:
        every = (*sample_armies(self.shell.content), *reversed(list_armies(self.shell.store)))
        return {same_name(army.name): army for army in every}

    @cached_property
    def _army_names(self) -> list[str]:
        players = self.campaign.players if self.campaign else ()
        return [
            *(army for each in players for army in each.armies),
            *(each.name for each in self._armies.values()),
        ]

    @cached_property
    def _rosters(self) -> dict[str, list[Fighter]]:
        return {}

    def roster(self, side: SideNumber) -> list[Fighter]:
        """Those that fought, and the rest of their army: from the library, else as it last fought."""
        army = same_name(self.result.sides[side].army)
        if army and army not in self._rosters:
            self._rosters[army] = results.last_fielded(self.shell.store, army)
            # An army outlives the player's file that gave it a card.
            with suppress(KeyError):
                self._rosters[army] = fighters_of(self.shell.content, self._armies[army])
        every = {each.id: each.model_copy(update={"side": side}) for each in self._rosters.get(army, ())}
        every |= {each.id: each for each in self.detail.fighters}
        return [each for each in every.values() if each.side == side]

    def take_players(self, result: Result) -> None:
        """A player with one army brings it."""
        self.result = result
        owned = {each.name: each.armies for each in (self.campaign.players if self.campaign else ())}
        for side in SIDES:
            armies = [army for name in result.sides[side].players for army in owned.get(name, ())]
            if len(armies) == 1 and not result.sides[side].army:
                self.choose_army(side, armies[0])

    def choose_army(self, side: SideNumber, name: str) -> None:
        sides = list(self.result.sides)
        sides[side] = sides[side].model_copy(update={"army": name})
        self.result = self.result.model_copy(update={"sides": tuple(sides)})
        # A log knows who fought, whatever its army is called.
        if not self.result.logged:
            involved = self._involved()
            self._field_only(
                [each for each in self.detail.fighters if each.side != side or each.id in involved]
            )
            self._field_only([*self.detail.fighters, *self.roster(side)])

    def _involved(self) -> set[str]:
        return {who for kill in self.detail.kills for who in (kill.by, kill.victim)}

    def _field_only(self, fighters: Sequence[Fighter]) -> None:
        self.detail = self.detail.model_copy(
            update={"fighters": tuple({each.id: each for each in fighters}.values())}
        )

    def toggle(self, fighter: Fighter) -> None:
        if fighter.id in self._involved():
            raise BadInput(f"{fighter.name} is named in a kill. Remove that first.")
        others = [each for each in self.detail.fighters if each.id != fighter.id]
        self._field_only(others if len(others) < len(self.detail.fighters) else [*others, fighter])

    def edit_kill(self, side: SideNumber, place: int | None) -> None:
        kill = Kill(side=SIDES[1 - side], what="") if place is None else self.detail.kills[place]
        fighters = [*self.roster(side), *self.roster(kill.side)]
        self.shell.push(KillScreen(self.shell, self.result, kill, fighters, partial(self.put_kill, place)))

    def put_kill(self, place: int | None, kill: Kill | None, named: Sequence[Fighter]) -> None:
        kills = list(self.detail.kills)
        at = len(kills) if place is None else place
        kills[at : at + 1] = [kill] if kill else []
        self.detail = self.detail.model_copy(update={"kills": tuple(kills)})
        self._field_only([*self.detail.fighters, *named])

    def declare(self, winner: SideNumber | None) -> None:
        self.result, self.by_score = self.result.model_copy(update={"winner": winner}), False

    def _winner(self) -> SideNumber | None:
        with suppress(BadInput):
            return ahead(self._vp(0), self._vp(1)) if self.by_score else self.result.winner
        return self.result.winner

    def _vp(self, side: int) -> int:
        typed = self.typed[f"VP {side + 1}"].strip().replace("−", "-") or "0"
        if not re.fullmatch(r"-?[0-9]+", typed) or abs(int(typed)) > MOST_VP:
            raise BadInput(f"{self._called(side)}: the VP must be a whole number, up to {MOST_VP:,}")
        return int(typed)

    def _date(self) -> date:
        meanings = sorted(set(dates.readings(self.typed["Date"]).values()))
        if len(meanings) != 1:
            choice = f"tap {' or '.join(map(day, meanings))}" if meanings else "write it like 14 Mar 2026"
            raise BadInput(f"The date is not clear: {choice}")
        return meanings[0]

    def _detail(self) -> Detail:
        scores = []
        for each in filter(None, map(str.strip, re.split("[,;]", self.typed["Earlier turns"]))):
            found = re.fullmatch(r"(-?[0-9]{1,6})\s*[-–:/]\s*(-?[0-9]{1,6})", each)
            if not found:
                raise BadInput(f"The VP after a turn are '{each}'; write them like 5-0, 15-12")
            scores.append((int(found[1]), int(found[2])))
        if scores or len(self.detail.vp_by_turn) == 1:
            scores.append((self._vp(0), self._vp(1)))
        return self.detail.model_copy(update={"vp_by_turn": tuple(scores)})

    def save(self) -> None:
        for number, side in enumerate(self.result.sides, 1):
            if not side.names:
                raise BadInput(f"Side {number} needs a player or an army")
        sides = tuple(each.model_copy(update={"vp": self._vp(n)}) for n, each in enumerate(self.result.sides))
        words = {
            "name": self.typed["Battle's name"].strip(),
            "place": self.typed["Place"].strip(),
            "notes": self.typed["Notes"],
        }
        result = self.result.model_copy(
            update={"date": self._date(), "sides": sides, "winner": self._winner()} | words
        )
        results.save_result(self.shell.store, result, self._detail())
        self.shell.back()
        if self.then:
            self.then(result.id)

    def escape(self) -> None:
        shell, first, then, entry, typed, by_score = (
            self.shell,
            self.first,
            self.then,
            (self.result, self.detail),
            self.typed,
            self.by_score,
        )

        def go_on() -> None:
            form = ResultForm(shell, first, then)
            (form.result, form.detail), form.typed, form.by_score = entry, typed, by_score
            shell.push(form)

        changed = entry != first or typed != self._as_typed()
        shell.back()
        if changed:
            shell.tell("Left without saving", undo=go_on)
