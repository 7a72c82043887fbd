"""Setting up a small card game. The sides are kept from one battle to the next."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

from pydantic import ValidationError

from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.skirmish import MOST, Card, D
from flagboss.errors import BadInput
from flagboss.rules.campaign.records import NO_CAMPAIGN, Campaign
from flagboss.rules.core.play import Rules
from flagboss.rules.skirmish import actions
from flagboss.rules.skirmish.state import MOST_UNITS, Force, Pick, Setup, Skirmish, Unit, opening_state
from flagboss.store.campaigns.filing import enlist_battle
from flagboss.ui import battles
from flagboss.ui.campaigns.picking import campaign_choices
from flagboss.ui.printing.offers import Offer
from flagboss.ui.printing.screen import PrintScreen
from flagboss.ui.scenarios.picking import ScenarioPicker
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.battle.seat_view import MENU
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
    Stepper,
    Text,
    choices,
    section,
)
from flagboss.views.skirmish.card import BOUNDS
from flagboss.views.skirmish.pages import DICE
from flagboss.views.skirmish.seat_view import TONES, Cards


@dataclass(frozen=True)
class CardGame(Generic[D]):
    cards: Cards
    rules: Rules[Skirmish[D]]
    deck: Callable[[], D]
    usual: Callable[[D], Setup]
    """The sides that are offered the first time."""
    papers: Callable[[Skirmish[D]], list[Offer]]
    tools: Callable[[Shell], list[Node]] = lambda shell: []
    """Buttons that lead to screens of its own."""


class FrontScreen(Screen):
    def __init__(self, shell: Shell, game: CardGame[Any]) -> None:
        super().__init__(shell)
        self.game, self.deck = game, game.deck()
        self.setup = self._kept() or game.usual(self.deck)
        self.editing: tuple[int, int] | None = None
        """The side and place of the unit that is open."""
        self.adding: int | None = None
        self.scenario = ScenarioPicker(shell) if game.cards.scenario_page else None
        self.campaign = NO_CAMPAIGN

    @property
    def _setting(self) -> str:
        return f"{self.game.rules.id}-sides"

    @property
    def _has_units(self) -> bool:
        return any(force.picks for force in self.setup.forces)

    def _kept(self) -> Setup | None:
        with suppress(ValidationError):
            setup = Setup.model_validate_json(self.shell.store.setting(self._setting))
            if all(pick.card in self.deck.cards for force in setup.forces for pick in force.picks):
                return setup
        return None

    def title(self) -> str:
        return self.game.cards.name

    def tools(self) -> list[Node]:
        return [
            *self.game.tools(self.shell),
            Button(icon="print", under="Print", name="Print cards", on_tap=self._print),
        ]

    def body(self) -> Node:
        battle = opening_state(self.deck, self.setup)
        sides = (self._side(side, battle.force(side)) for side in (0, 1))
        return Column(
            Grid(sides, least=360, most=2, gap=12),
            self.scenario.node() if self.scenario else None,
            section("Counts towards", campaign_choices(self.shell, self.campaign, self._fight_for)),
            Text(SOURCE_KEY, "tiny", "quiet"),
        )

    def footer(self) -> Node:
        options = (
            Button(option.name, icon="tick" if on else "close", on=on, on_tap=partial(self._flip, option.id))
            for option in self.deck.options.values()
            for on in [option.id not in self.setup.left_out]
        )
        start = Button(
            "Start the battle", icon="swords", solid=True, enabled=self._has_units, on_tap=self._start
        )
        return Row(Grow(Flow(options)), start)

    def _side(self, side: int, units: list[Unit]) -> Node:
        force, of = self.setup.forces[side], f"Side {side + 1}"
        name = Field(
            force.name,
            name=f"{of}: name",
            placeholder=of,
            on_change=lambda text: self._change(side, name=text),
        )
        dice = choices(DICE, force.app_dice, lambda app: self._change(side, app_dice=app), of)
        cards = (
            Button(
                card.name,
                icon="plus",
                left=True,
                name=f"{of}: add {card.name}",
                on_tap=partial(self._add, side, card),
            )
            for card in self.deck.cards.values()
        )
        more = Button(
            "Add a unit", icon="plus", name=f"{of}: add a unit", on_tap=partial(setattr, self, "adding", side)
        )
        return Panel(
            Row(Grow(name), dice, gap=4),
            Column((self._unit(place, unit) for place, unit in enumerate(units)), gap=4),
            section("Add a unit", Grid(cards, least=180, gap=4))
            if self.adding == side or not units
            else more,
            edge=TONES[side],
        )

    def _unit(self, place: int, unit: Unit) -> Node:
        side, card, where = unit.side, unit.card, (unit.side, place)
        is_open = self.editing == where
        figures = " · ".join(f"{name} {unit.shown(name)}" for name in card.figures)
        edit = partial(setattr, self, "editing", None if is_open else where)
        row = Row(
            Drawing(self.game.cards.picture(card.picture), BOUNDS, 48, TONES[side]),
            Grow(Button(unit.name, sub=figures, on=is_open, left=True, lines=1, on_tap=edit)),
            Button(icon="bin", flat=True, name=f"Remove {unit.name}", on_tap=partial(self._remove, *where)),
        )
        if not is_open:
            return row
        name = Field(
            self.setup.forces[side].picks[place].name,
            name=f"Name of {unit.id}",
            placeholder="A name of its own",
            on_change=lambda text: self._edit(side, place, name=text),
        )
        steppers = (
            Stepper(each, unit.shown(each), partial(self._step, place, unit, each)) for each in card.figures
        )
        return Column(row, Panel(name, steppers, fill="raised", gap=4), gap=4)

    def _keep(self, **changes: object) -> None:
        setup = self.setup.model_copy(update=changes)
        self.shell.store.set_setting(self._setting, setup.model_dump_json())
        self.setup = setup

    def _change(self, side: int, **changes: object) -> None:
        forces: list[Force] = list(self.setup.forces)
        forces[side] = forces[side].model_copy(update=changes)
        self._keep(forces=tuple(forces))

    def _edit(self, side: int, place: int, **changes: object) -> None:
        picks = list(self.setup.forces[side].picks)
        picks[place] = picks[place].model_copy(update=changes)
        self._change(side, picks=tuple(picks))

    def _step(self, place: int, unit: Unit, figure: str, by: int) -> None:
        value = min(max(unit.figures[figure] + by, 1), MOST)
        self._edit(unit.side, place, figures={**unit.own, figure: value})

    def _add(self, side: int, card: Card) -> None:
        """Adds a unit. One whose figures are stand-ins opens at once, for the player's own."""
        picks = self.setup.forces[side].picks
        if len(picks) >= MOST_UNITS:
            raise BadInput(f"A side has at most {MOST_UNITS} units")
        self._change(side, picks=(*picks, Pick(card=card.id)))
        self.adding, self.editing = side, (side, len(picks)) if card.mark("figures") else None

    def _remove(self, side: int, place: int) -> None:
        picks, self.editing = self.setup.forces[side].picks, None
        self._change(side, picks=picks[:place] + picks[place + 1 :])
        name = picks[place].name or self.deck.cards[picks[place].card].name
        self.shell.tell(f"Removed {name}", undo=partial(self._change, side, picks=picks))

    def _flip(self, option: str) -> None:
        self._keep(left_out=tuple(sorted(set(self.setup.left_out) ^ {option})))

    def _fight_for(self, campaign: Campaign | None) -> None:
        self.campaign = campaign.id if campaign else NO_CAMPAIGN

    def _print(self) -> None:
        setup = self.setup if self._has_units else self.game.usual(self.deck)
        self.shell.push(PrintScreen(self.shell, self.game.papers(opening_state(self.deck, setup))))

    def _start(self) -> None:
        scenario = self.scenario.chosen if self.scenario else None
        setup = self.setup.model_copy(update={"scenario": scenario.copy_for_battle() if scenario else ""})
        battle = self.shell.host.create(self.game.rules, self.deck, setup)
        if self.campaign:
            enlist_battle(self.shell.store, battle.id, self.campaign)
        battle.play.act(actions.next_turn)
        screen = battles.show(self.shell, battle)
        if scenario:
            screen.seat.view.showing = MENU
