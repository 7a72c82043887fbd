"""An army being put together by an importer: cards into groups, weapons onto mounts, cars onto trains."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from flagboss import limits
from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.rules.core.ids import new_id
from flagboss.rules.core.words import listed
from flagboss.rules.epic.army import (
    BATTLECARS,
    Army,
    Fit,
    Group,
    Pick,
    RepairCard,
    battlecar_cards,
    new_pick,
    pick_models,
    with_more_cars,
    with_weapons,
)
from flagboss.rules.epic.army.choices import all_taken
from flagboss.rules.epic.army.custom import Custom, made_card

Part = tuple[str, str | None]
"""A weapon or a car, and the mount asked for: "" for any, None for none."""


@dataclass(eq=False)
class Draft:
    """One card, taken `count` times."""

    card: ArmyCard
    count: int
    where: str
    name: str = ""
    machines: list[Fit] = field(default_factory=list)
    repairs: list[RepairCard] = field(default_factory=list)
    lineup: tuple[Fit, ...] = ()
    """The machines that its price includes, for when the list names none."""
    options: list[str] = field(default_factory=list)
    machines_listed: bool = False
    parts: list[Part] | None = None
    """Those of its last machine; None while it has only what the card gives it."""
    parts_on_its_line: bool = False
    cars: list[str] = field(default_factory=list)
    """Those named on a Battlecars card."""
    stray: bool = False
    """True for a Battlecars card that is to join no train."""

    def pick(self) -> Pick:
        fits = self.machines or self.lineup
        machines = tuple(fit.model_copy(update={"id": new_id()}) for fit in fits)
        options = all_taken(self.card, self.options) if self.options else ()
        return Pick(
            card=self.card.id, name=self.name, machines=machines, repairs=tuple(self.repairs), options=options
        )


class Assembly:
    def __init__(self, content: Content) -> None:
        self.content = content
        self.notes: list[str] = []
        self._own = Content()
        self._groups: list[list[Draft]] = []
        self._models = 0

    def start_unattached(self) -> None:
        self._groups.append([])

    def add(self, card: ArmyCard, count: int, where: str) -> Draft:
        """A clan or company starts a group, and any other card joins the last."""
        pick = new_pick(self.content, card.id)
        self.count_models(count * (1 if card.is_mob else pick_models(self.content, pick)), where)
        lineup = pick.machines if card.lineup else ()
        return self._place(Draft(card, count, where, machines=list(pick.machines), lineup=lineup))

    def add_unfinished(self, figures: Mapping[str, Any], count: int, where: str) -> Draft:
        """Holds a custom card's place until `finish_custom` has its models."""
        machines = () if figures["build"] == "formation" else ("",)
        kind = figures.get("kind", "support")
        card = ArmyCard(id="", name=figures["name"], kind=kind, machines=machines, source="player")
        return self._place(Draft(card, count, where, machines=[Fit(datacard="") for _ in machines]))

    def finish_custom(self, draft: Draft, custom: Custom) -> None:
        self.count_models(draft.count * sum(troops.count for troops in custom.models), draft.where)
        card_id, own = made_card(self.content, custom)
        self._own, draft.card = self._own.plus(own), own.cards[card_id]
        usual = new_pick(self.content.plus(own), card_id).machines
        draft.machines = [
            fit.model_copy(update=new.model_dump(include={"datacard", "weapons"}))
            for fit, new in zip(draft.machines, usual, strict=False)
        ]

    def count_models(self, more: int, where: str) -> None:
        """Refuses a huge army as soon as it is plain, before any work is spent on it."""
        within_model_limit(self._models + max(more, 1), where)
        self._models += max(more, 1)

    def remove(self, draft: Draft) -> None:
        for group in self._groups:
            if draft in group:
                group.remove(draft)
                if not group:
                    self._groups.remove(group)
                return

    @property
    def lead(self) -> ArmyCard | None:
        """The clan or company that the next card will join."""
        first = self._groups[-1][0].card if self._groups and self._groups[-1] else None
        return first if first and first.leads else None

    def refit(self, draft: Draft, parts: Sequence[Part]) -> None:
        """The draft's last machine gets just these. Weapons that name their mount go on first."""
        fit = draft.machines[-1].model_copy(update={"weapons": {}, "spare": (), "cars": ()})
        if self.content.datacards[fit.datacard].cars:
            draft.machines[-1] = fit.model_copy(update={"cars": tuple(car for car, _ in parts)})
            return
        for weapon, mount in parts:
            if mount in fit.weapons:
                fit = fit.model_copy(update={"spare": (*fit.spare, weapon)})
            elif mount:
                fit = fit.model_copy(update={"weapons": fit.weapons | {mount: weapon}})
        fit = with_weapons(self.content, fit, [weapon for weapon, mount in parts if mount == ""])
        unmounted = (weapon for weapon, mount in parts if mount is None)
        draft.machines[-1] = fit.model_copy(update={"spare": (*fit.spare, *unmounted)})

    def finished(self, name: str, limit: int | None, where: str) -> Army:
        self._couple_battlecars()
        content = self.content.plus(self._own)
        drafts = [draft for group in self._groups for draft in group]
        within_model_limit(sum(draft.count * pick_models(content, draft.pick()) for draft in drafts), where)
        groups = tuple(group for drafts in self._groups for group in _groups(drafts))
        return Army(name=name, limit=limit, groups=groups, own=self._own)

    def _place(self, draft: Draft) -> Draft:
        if draft.card.leads or not self._groups:
            self._groups.append([])
        self._groups[-1].append(draft)
        return draft

    def _couple_battlecars(self) -> None:
        """Joins each Battlecars card to its train.

        A Battlecars card is its train's next three cars. If the train lists them, it adds nothing.
        """
        drafts = [(draft, group) for group in self._groups for draft in group]
        trains = [(each, group) for each, group in drafts if each.card.cars and each.machines]
        seen: dict[Draft, int] = {}
        for draft, group in drafts:
            if draft.card.id != BATTLECARS or draft.stray:
                continue
            if not trains:
                if draft.cars:
                    self.notes.append(
                        f"{draft.where}: these Battlecars have no train, so their types are not kept."
                    )
                continue
            above = group[: group.index(draft)]
            near = [each for each in (*reversed(above), *group) if each.card.cars and each.machines]
            train = near[0] if near else trains[0][0]
            self._couple(train, draft, seen.get(train, 0))
            seen[train] = seen.get(train, 0) + draft.count
            group.remove(draft)
        for train, _ in trains:
            if train.parts is None and train not in seen:
                self._note_cars(train, train.machines[-1].cars)

    def _couple(self, train: Draft, cards: Draft, cards_before: int) -> None:
        fit, each = train.machines[-1], cards.card.cars
        if battlecar_cards(self.content, fit) >= cards_before + cards.count:
            listed_already = fit.cars[1 + cards_before * each :][: len(cards.cars)]
            if sorted(listed_already) == sorted(cards.cars):
                return
        named = fit.cars if train.parts is not None or cards_before else ()
        fit = fit.model_copy(update={"cars": (*named, *cards.cars)})
        missing = 1 + (cards_before + cards.count) * each - len(fit.cars)
        self.count_models(max(missing, 0), cards.where)
        full = with_more_cars(self.content, fit, missing)
        if added := full.cars[len(fit.cars) :]:
            self._note_cars(train, added)
        if not named and added:
            # The car that comes with the engine runs first.
            full = full.model_copy(update={"cars": (added[0], *fit.cars, *added[1:])})
        train.machines[-1] = full

    def _note_cars(self, train: Draft, cars: Sequence[str]) -> None:
        names = listed([self.content.units[car].name for car in dict.fromkeys(cars)])
        self.notes.append(
            f"{train.where}: not every car of the {train.card.name} is named, so it was given: {names}."
        )


def _groups(drafts: list[Draft]) -> Iterator[Group]:
    lead = drafts[0] if drafts and drafts[0].card.leads else None
    picks = [each.pick() for each in drafts if each is not lead for _ in range(each.count)]
    # Of "2x Warrior Brotherhood", the second takes the cards below.
    yield from (Group(lead=lead.pick()) for _ in range(lead.count - 1)) if lead else ()
    yield Group(lead=lead.pick() if lead else None, picks=tuple(picks))


def within_model_limit(models: int, where: str) -> None:
    if models > limits.MODELS:
        raise BadInput(f"{where}: past the limit of {limits.MODELS:,} models an army".removeprefix(": "))
