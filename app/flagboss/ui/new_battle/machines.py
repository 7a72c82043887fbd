"""War machines picked on the spot, in place of an army."""

from collections.abc import Iterator
from functools import partial

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.library import Content
from flagboss.content.model.races import is_within_a_race
from flagboss.rules.epic.army import Fit, Pick, new_pick
from flagboss.ui.armies.fitting import FitScreen
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Flow, Grid, Grow, Node, Row, choices

USUAL = ""
"""As the race on show: every machine that is not a catalogue's."""


class MachinePicker:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.picks: list[Pick] = []
        self.race = USUAL

    def node(self, of: str) -> Node:
        """`of` starts the name of each control."""
        content, cards = self.shell.content, _machine_cards(self.shell.content)
        races = {card.race: content.race(card.race).name for card in cards if is_within_a_race(card.id)}
        if self.race in races:
            cards = [card for card in cards if card.race == self.race]
        else:
            cards = [card for card in cards if not is_within_a_race(card.id)]
        tabs = choices({USUAL: "Usual", **races}, self.race, partial(setattr, self, "race"), of)
        offered = Grid((self._offer(card, of) for card in cards), least=170, gap=4)
        return Column(self._picked(), bool(races) and Flow(tabs, gap=4), offered, gap=6)

    def _offer(self, card: ArmyCard, of: str) -> Node:
        content = self.shell.content
        name, tone = content.datacards[card.machines[0]].name, content.race(card.race).colour
        add = partial(self.add, card.id)
        return Button(name, icon="plus", tone=tone, left=True, name=f"{of}: add {name}", on_tap=add)

    def _picked(self) -> Iterator[Node]:
        content = self.shell.content
        for place, pick in enumerate(self.picks):
            fit = pick.machines[0]
            name = ": ".join(filter(None, (content.cards[pick.card].name, fit.name)))
            arms = ", ".join(content.weapons[weapon].name for weapon in fit.weapons.values())
            edit = Button(
                name,
                sub=arms or "Tap to name or fit it",
                icon="pencil",
                left=True,
                on_tap=partial(self.fit, place),
            )
            remove = partial(self.picks.pop, place)
            yield Row(Grow(edit), Button(icon="bin", flat=True, name=f"Remove {name}", on_tap=remove))

    def add(self, card: str) -> None:
        """Armed with the first weapon of each mount that weakens no save, to be ready in one tap."""
        content = self.shell.content
        pick = new_pick(content, card)
        fit, weapons = pick.machines[0], dict[str, str]()
        for mount in content.datacards[fit.datacard].mounts:
            offered = (content.weapons[option.weapon] for option in mount.options if not option.save_penalty)
            unused = sorted(offered, key=lambda weapon: weapon.id in weapons.values())
            if unused:
                weapons[mount.id] = unused[0].id
        self.picks.append(pick)
        self._refit(-1, fit.model_copy(update={"weapons": weapons}))

    def fit(self, place: int) -> None:
        fit = self.picks[place].machines[0]
        self.shell.push(FitScreen(self.shell, fit, self.shell.content, partial(self._refit, place)))

    def _refit(self, place: int, fit: Fit) -> None:
        self.picks[place] = self.picks[place].model_copy(update={"machines": (fit,)})


def _machine_cards(content: Content) -> list[ArmyCard]:
    """The card that buys each machine by itself, race by race."""
    singles: dict[str, ArmyCard] = {}
    for card in content.cards.values():
        if len(card.machines) == card.machine_count == 1 and not card.leads:
            singles.setdefault(card.machines[0], card)
    order = {race: place for place, race in enumerate(content.races)}
    return sorted(singles.values(), key=lambda card: order.get(card.race, len(order)))
