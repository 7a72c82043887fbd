"""An army as its player wrote it down, legal or not."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from math import ceil

from pydantic import Field

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.figures import Model
from flagboss.content.model.library import Content
from flagboss.rules.core.ids import new_id
from flagboss.rules.epic.army.choices import as_chosen

BATTLECARS = "battlecars"


class Fit(Model):
    """One war machine. Its id follows it from army to army and battle to battle."""

    id: str = Field(default_factory=new_id)
    datacard: str
    name: str = ""
    kaptin: str = ""
    weapons: dict[str, str] = {}
    """Mount id to weapon id."""
    spare: tuple[str, ...] = ()
    """Weapons that were listed but found no mount. They are kept, and make the army illegal."""
    cars: tuple[str, ...] = ()
    """Data sheet ids, from the engine back."""
    boss: bool = False
    """The player's pick among a Big Mob's equals."""


class RepairCard(Model):
    """A kustom repair card that a formation has been given."""

    text: str
    """Its name; for a note, the player's own words."""
    formation: int = 0
    """Which of the army card's formations has it. Its war machines are counted on after those."""
    card: str = ""
    """Its id in the deck. Empty for a note, which is shown and does nothing."""


class Pick(Model):
    """One army card in an army."""

    card: str
    name: str = ""
    machines: tuple[Fit, ...] = ()
    repairs: tuple[RepairCard, ...] = ()
    options: tuple[str, ...] = ()
    """The id of each option taken from the card's choices. A choice with none here has its usual ones."""


class Group(Model):
    """A clan or company with the cards that belong to it; without a lead, cards that belong to none."""

    lead: Pick | None = None
    picks: tuple[Pick, ...] = ()

    @property
    def cards(self) -> tuple[Pick, ...]:
        return (self.lead, *self.picks) if self.lead else self.picks


class Army(Model):
    id: str = Field(default_factory=new_id)
    name: str = ""
    limit: int | None = None
    groups: tuple[Group, ...] = ()
    own: Content = Field(default_factory=Content)
    """Copies of its quickly made cards. They stand in wherever the cards in use lack them."""
    successor_to: str = ""
    """The id of the army whose formations' service records it carries on."""
    unplaced_repairs: tuple[str, ...] = ()
    """The ids of repair cards that were drawn and are on no formation."""

    @property
    def first_id(self) -> str:
        return self.successor_to or self.id

    def picks(self) -> Iterator[Pick]:
        return (pick for group in self.groups for pick in group.cards)

    def machines(self) -> Iterator[Fit]:
        return (fit for pick in self.picks() for fit in pick.machines)


def new_pick(content: Content, card_id: str) -> Pick:
    """A card with its war machines, fitted with only what they must have."""
    card = content.cards[card_id]
    datacards = card.lineup or card.machines[:1] * card.machine_count
    return Pick(card=card_id, machines=tuple(new_fit(content, each) for each in datacards))


def card_of(content: Content, pick: Pick) -> ArmyCard:
    """Its card, with the models and figures of the options that it has taken."""
    return as_chosen(content.cards[pick.card], pick.options)


def new_fit(content: Content, datacard_id: str) -> Fit:
    datacard = content.datacards[datacard_id]
    weapons = {mount.id: mount.options[0].weapon for mount in datacard.mounts if mount.required}
    return Fit(datacard=datacard_id, weapons=weapons, cars=tuple(car.unit for car in datacard.cars[:1]))


def single_card(content: Content, datacard_id: str) -> ArmyCard | None:
    """The card that buys one such machine by itself."""
    singles = (card for card in content.cards.values() if card.machine_count == 1 and not card.leads)
    return next((card for card in singles if card.machines == (datacard_id,)), None)


def weapon_points(content: Content, fit: Fit) -> int:
    """What its weapons add to the hull's price, with any rounding up of the two together."""
    datacard = content.datacards[fit.datacard]
    prices = {option.weapon: option.points for mount in datacard.mounts for option in mount.options}
    fitted = (mount.option(fit.weapons.get(mount.id, "")) for mount in datacard.mounts)
    points = sum(option.points for option in fitted if option) + sum(
        prices.get(each, 0) for each in fit.spare
    )
    if datacard.price_step and (card := single_card(content, fit.datacard)):
        points += -(card.points + points) % datacard.price_step
    return points


def weapon_vp(content: Content, fit: Fit) -> float:
    """What its weapons add to a card's `hull_vp`."""
    fitted = (mount.option(fit.weapons.get(mount.id, "")) for mount in content.datacards[fit.datacard].mounts)
    points_per_vp = content.figure("gargant-points-per-vp")
    priced = ((content.weapons[option.weapon].added_vp, option.points) for option in fitted if option)
    return sum(points / points_per_vp if vp is None else vp for vp, points in priced)


def battlecar_cards(content: Content, fit: Fit) -> int:
    """The support cards that a train's cars after the first come on."""
    return ceil(max(len(fit.cars) - 1, 0) / content.cards[BATTLECARS].cars)


def machine_points(content: Content, fit: Fit) -> int:
    """A machine's cost as bought singly, with its weapons but without further cars."""
    card = single_card(content, fit.datacard)
    return (card.points if card else 0) + weapon_points(content, fit)


def pick_points(content: Content, pick: Pick) -> int:
    """A card's cost with its machines' weapons and Battlecars. `content` must include the army's own."""
    card = card_of(content, pick)
    priced = machine_points if card.is_mob else weapon_points
    cars = sum(battlecar_cards(content, fit) for fit in pick.machines) * content.cards[BATTLECARS].points
    return card.points + cars + sum(priced(content, fit) for fit in pick.machines)


def army_points(content: Content, army: Army) -> int:
    content = content.plus(army.own)
    return sum(pick_points(content, pick) for pick in army.picks())


def races_in(content: Content, army: Army) -> set[str]:
    cards = content.plus(army.own).cards
    return {cards[pick.card].race for pick in army.picks()}


def boss_of(content: Content, mob: tuple[Fit, ...]) -> Fit:
    return max(mob, key=lambda fit: (content.datacards[fit.datacard].size, fit.boss))


def bought_as_machine(card: ArmyCard) -> bool:
    """True when the card is one war machine, so that the machine's name is the card's."""
    return bool(card.machines) and card.machine_count == 1 and not (card.leads and card.formations)


def pick_name(content: Content, pick: Pick) -> str:
    """What its player calls it."""
    card = content.cards[pick.card]
    machine = pick.machines[0].name if pick.machines and bought_as_machine(card) else ""
    return machine or pick.name or card.name


def pick_models(content: Content, pick: Pick) -> int:
    """Its stands, vehicles and machines, counting a train's cars and the troops in them."""
    cards = [card_of(content, pick)]
    for fit in pick.machines:
        crews = {car.unit: car.crew for car in content.datacards[fit.datacard].cars}
        cards += [content.cards[crews[car]] for car in fit.cars if crews.get(car)]
    troops = sum(count for card in cards for entry in card.formations for count in entry.models.values())
    return troops + sum(1 + len(fit.cars) for fit in pick.machines)


def with_weapon(content: Content, fit: Fit, weapon: str) -> Fit:
    """The weapon goes on the first empty mount that takes it, or else among the spares."""
    for mount in content.datacards[fit.datacard].mounts:
        if mount.id not in fit.weapons and mount.option(weapon):
            return fit.model_copy(update={"weapons": fit.weapons | {mount.id: weapon}})
    return fit.model_copy(update={"spare": (*fit.spare, weapon)})


def with_weapons(content: Content, fit: Fit, weapons: Sequence[str]) -> Fit:
    """They go on in order, unless more find a mount when those that suit the fewest go first."""
    mounts = content.datacards[fit.datacard].mounts
    fussiest_first = sorted(weapons, key=lambda weapon: sum(bool(each.option(weapon)) for each in mounts))
    fits = (reduce(partial(with_weapon, content), order, fit) for order in (weapons, fussiest_first))
    return min(fits, key=lambda each: len(each.spare))


def with_more_cars(content: Content, fit: Fit, number: int) -> Fit:
    """Add cars to a train, each of a type that it has fewest of, as the rules ask."""
    cars = list(fit.cars)
    for _ in range(number):
        cars.append(min((car.unit for car in content.datacards[fit.datacard].cars), key=cars.count))
    return fit.model_copy(update={"cars": tuple(cars)})


def missing_entries(content: Content, army: Army) -> list[str]:
    """Ids that it uses and `content` lacks, as when a player has removed one of their own files."""
    content = content.plus(army.own)
    missing = [pick.card for pick in army.picks() if pick.card not in content.cards]
    for fit in army.machines():
        missing += [fit.datacard] if fit.datacard not in content.datacards else []
        missing += [each for each in (*fit.weapons.values(), *fit.spare) if each not in content.weapons]
        missing += [each for each in fit.cars if each not in content.units]
    return list(dict.fromkeys(missing))
