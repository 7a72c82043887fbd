"""Turns a roster into an army: NetEpic's Orks and Squats as our cards, all else as custom ones."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from flagboss import limits
from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.choices import MOST_TAKEN
from flagboss.content.model.figures import score
from flagboss.content.model.library import Content
from flagboss.content.model.races import NO_RACE, slug
from flagboss.errors import BadInput
from flagboss.exchange.assembly import within_model_limit
from flagboss.exchange.battlescribe.roster_file import Cost, Selection, read_roster
from flagboss.exchange.battlescribe.roster_groups import Wanted, grouped
from flagboss.exchange.battlescribe.roster_models import Found, figure, merged, models_in, troops_figures
from flagboss.exchange.names import Names, key
from flagboss.exchange.report import Entry, Imported, Report
from flagboss.rules.core.words import listed, many
from flagboss.rules.epic.army import (
    BATTLECARS,
    Army,
    Fit,
    Group,
    Pick,
    bought_as_machine,
    card_of,
    new_fit,
    new_pick,
    pick_models,
    pick_points,
    with_more_cars,
    with_weapons,
)
from flagboss.rules.epic.army.choices import all_taken, place_options
from flagboss.rules.epic.army.custom import MOST_WEAPONS, Custom, checked_custom, made_card
from flagboss.rules.epic.army.muster import muster

# NetEpic's ids. Its cost with the id "points" is victory points.
POINTS, BREAK_POINT, VP = "52f8-db9e-3336-8db6", "25ab-cb1a-141e-dc75", "points"
KINDS = {
    "704c-e54e-0e5c-2d2f": "company",
    "Company Card": "company",
    "224e-9fab-b2e1-8a4f": "special",
    "Special Card": "special",
    "Free Cards": "special",
}
CARS = re.compile(r"battle ?cars?$", re.IGNORECASE)
SHIELDS = re.compile(r"void shields? \((\d{1,2})\)|\b(\d{1,2}) void shields", re.IGNORECASE)


def import_roster(text: str, content: Content, where: str) -> Imported:
    roster = read_roster(text, where)
    netepic = key("NetEpic") in key(roster.catalogue) or any(
        cost.id == POINTS for each in roster.walk() for cost in each.costs
    )
    return _Importer(content, Names(content), where, netepic).army(roster)


def _forces(holder: Selection) -> Iterator[Selection]:
    for force in holder.forces:
        yield force
        yield from _forces(force)


@dataclass
class _Importer:
    content: Content
    names: Names
    where: str
    netepic: bool
    wanted: list[Wanted] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    own: Content = field(default_factory=Content)
    cars: list[Selection] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    models: int = 0
    known_parts: dict[int, list[str]] = field(default_factory=dict)
    """By the id of each selection, as all its copies ask."""

    def army(self, roster: Selection) -> Imported:
        for force in _forces(roster):
            for entry in force.selections:
                if entry.number:
                    self.add(entry, force)
            if points := round(self.points(force.costs)):
                self.notes.append(f"{force.name} itself costs {points:,} points, which no card carries.")
        for entry in self.cars:
            self.couple(entry)
        if not self.wanted:
            raise BadInput(f"{self.where}: the roster is empty; it has no units in it")
        total = round(sum(self.cost(force) for force in roster.forces))
        self.sum_up(total, round(self.points(roster.costs)))
        own, limit = self.own, round(self.points(roster.limits))
        groups = grouped(self.content.plus(own), self.wanted)
        army = Army(name=self.name(roster.name), limit=limit if limit > 0 else None, groups=groups, own=own)
        notes = tuple(dict.fromkeys(self.notes))
        return Imported(army, Report(f"{roster.catalogue} roster".strip(), tuple(self.entries), notes, total))

    def sum_up(self, total: int, stated: int) -> None:
        if stated and stated != total:
            self.notes.append(
                f"The roster gives its total as {stated:,} points, but its entries add up to {total:,}."
            )
        if self.options:
            self.notes.append(f"Left out, having no models and no points: {listed(self.options)}.")
        if self.own.cards:
            self.notes.append("Custom formations keep the names of their special rules, not the rules’ text.")
        if not self.netepic:
            self.notes.append(
                "This game has no Epic figures: set CAF, break points, morale and VP in the builder."
            )

    def points(self, costs: tuple[Cost, ...]) -> float:
        if any(cost.id == POINTS for cost in costs):
            return sum(cost.value for cost in costs if cost.id == POINTS)
        return sum(cost.value for cost in costs if cost.name in ("pts", "pt", "points", "pts."))

    def cost(self, entry: Selection) -> float:
        return sum(self.points(each.costs) for each in entry.walk())

    def total(self, entry: Selection, cost_id: str) -> float:
        """Its break point or VP, with those of its selections; 0 if the roster gives none."""
        costs = (cost.value for each in entry.walk() for cost in each.costs if cost.id == cost_id)
        return max(sum(costs), 0) if self.netepic else 0

    def name(self, name: str) -> str:
        if len(name) > limits.NAME_LENGTH:
            raise BadInput(
                f"{self.where}: '{name[:20]}…' is past the limit of {limits.NAME_LENGTH} characters a name"
            )
        return name

    def count(self, models: int, entry: Selection) -> None:
        self.models += max(models, 1)
        within_model_limit(self.models, f"{self.where}, at '{entry.name[:60]}'")

    def race_in(self, *texts: str) -> str:
        """The id of the race that the first of these to name one names; by its longest name, if several."""
        for words in (f"-{slug(text)}-" for text in texts):
            races = (race for race in self.content.races.values() if race.id != NO_RACE)
            named = [
                (len(each), race.id) for race in races for each in race.spellings if f"-{each}-" in words
            ]
            if named:
                return max(named)[1]
        return NO_RACE

    def add(self, entry: Selection, force: Selection) -> None:
        race = self.race_in(force.catalogue, *entry.categories)
        card = self.names.of_race(race).card(entry.name) if self.netepic else None
        # Other armies have Rhino Squadrons too.
        if not card or (card.race != race and (force.catalogue or race != NO_RACE)):
            self.add_custom(entry, race if self.netepic else NO_RACE)
        elif card.id == BATTLECARS:
            self.cars.append(entry)
        else:
            self.add_card(entry, card)

    def add_card(self, entry: Selection, card: ArmyCard) -> None:
        self.count(entry.number * max(pick_models(self.content, new_pick(self.content, card.id)), 1), entry)
        clan = next(
            (each.id for each in self.content.clans.values() if key(each.name) in key(entry.name)), ""
        )
        picks = [self.pick(entry, card, copy) for copy in range(entry.number)]
        self.wanted += [Wanted(pick, clan) for pick in picks]
        ours = sum(pick_points(self.content, pick) for pick in picks)
        self.entries.append(Entry(self.title(entry), card.name, round(self.cost(entry)), ours))
        card = card_of(self.content, picks[0])
        if card.formations:
            self.compare_models(entry, card, picks[0])
        self.compare_break_point(entry, card)
        if self.total(entry, VP):
            scored = muster(self.content, Army(groups=(Group(picks=tuple(picks)),))).cards
            self.compare_vp(entry, [each.vp for each in scored] or [card.vp] * entry.number)

    def compare_break_point(self, entry: Selection, card: ArmyCard) -> None:
        theirs = self.total(entry, BREAK_POINT) / entry.number
        if theirs and theirs != card.break_point:
            ours = card.break_point or "none"
            self.notes.append(f"{entry.name} has a break point of {theirs:g} in the roster and {ours} here.")

    def compare_vp(self, entry: Selection, ours: list[int]) -> None:
        """A roster adds up fractions for a Gargant's weapons, where we round up each card's VP."""
        theirs = self.total(entry, VP)
        rounded_up = theirs % 1 and 0 < sum(ours) - theirs < len(ours)
        if theirs and theirs != sum(ours) and not rounded_up:
            self.notes.append(
                f"{self.title(entry)} is worth {theirs:g} VP in the roster and {sum(ours)} here."
            )

    def title(self, entry: Selection) -> str:
        return f"{entry.number}x {entry.name}" if entry.number > 1 else entry.name

    def pick(self, entry: Selection, card: ArmyCard, copy: int) -> Pick:
        pick = new_pick(self.content, card.id).model_copy(update={"options": _options(entry, card, copy)})
        if bought_as_machine(card):
            return pick.model_copy(update={"machines": (self.fit(entry, card.machines[0], copy),)})
        if card.lineup:
            pick = pick.model_copy(
                update={"machines": self.lineup(entry, card)[copy :: entry.number] or pick.machines}
            )
        elif card.is_mob:
            mob = []
            for member in entry.selections:
                single = self.names.card(member.name)
                if not single or not bought_as_machine(single):
                    self.notes.append(f"{entry.name}: we have no card for {member.name}, so it is left out.")
                    continue
                self.count(member.number, member)
                mob += [self.fit(member, single.machines[0], each) for each in range(member.number)]
            pick = pick.model_copy(update={"machines": tuple(mob[copy :: entry.number])})
        return pick.model_copy(update={"name": self.name(entry.custom_name)})

    def lineup(self, entry: Selection, card: ArmyCard) -> tuple[Fit, ...]:
        """The machines of a battlegroup: each selection that has the profile of one of the card's."""
        datacards = {key(self.content.datacards[each].name): each for each in card.machines}
        fits = []
        for member in list(entry.walk())[1:]:
            names = [key(profile.name) for profile in member.profiles] + [key(member.name)]
            datacard = next((datacards[name] for name in names if name in datacards), None)
            if datacard and any(figure(profile, "caf") for profile in member.profiles):
                self.count(member.number, member)
                fits += [self.fit(member, datacard, each) for each in range(member.number)]
        return tuple(fits)

    def fit(self, entry: Selection, datacard_id: str, copy: int) -> Fit:
        """One copy of a machine.

        A selection's numbers are totals, so its weapons are dealt among its copies.
        """
        datacard = self.content.datacards[datacard_id]
        fit = new_fit(self.content, datacard_id).model_copy(update={"name": self.name(entry.custom_name)})
        parts = self.parts(entry, datacard_id)[copy :: entry.number]
        if datacard.cars:
            if not parts:
                self.notes.append(f"{entry.name} names no car, so it was given a {datacard.cars[0].name}.")
            return fit.model_copy(update={"cars": tuple(parts) or fit.cars})
        if len(parts) > MOST_WEAPONS:
            where = f"{self.where}, at '{entry.name[:60]}'"
            raise BadInput(f"{where}: past the limit of {MOST_WEAPONS} weapons a machine")
        if parts:
            fit = fit.model_copy(update={"weapons": {}})
        return with_weapons(self.content, fit, parts)

    def parts(self, entry: Selection, datacard_id: str) -> list[str]:
        if id(entry) in self.known_parts:
            return self.known_parts[id(entry)]
        datacard = self.content.datacards[datacard_id]
        parts = self.known_parts[id(entry)] = []
        mountable = {option.weapon for mount in datacard.mounts for option in mount.options}
        called = entry.custom_name or entry.name
        for each in list(entry.walk())[1:]:
            part = self.names.part(datacard, each.name.removeprefix(f"{datacard.name} "))
            if part and (datacard.cars or part in mountable):
                within_model_limit(len(parts) + each.number, f"{self.where}, at '{each.name[:60]}'")
                parts += [part] * each.number
            elif part and (datacard.mounts or self.points(each.costs)):
                self.notes.append(
                    f"{called}: our {datacard.name} has no mount for {each.name}, so it is left off."
                )
            elif (
                self.points(each.costs) or CARS.search(each.name) or (datacard.mounts and not each.selections)
            ):
                self.notes.append(f"{called}: the rulebook has no {each.name}, so it is left off.")
        return parts

    def compare_models(self, entry: Selection, card: ArmyCard, pick: Pick) -> None:
        theirs = models_in(entry)
        units = [self.content.units.get(unit) for each in card.formations for unit in each.models]
        words = (card.name, *card.aliases, entry.name, *card.machines, *(unit.name for unit in units if unit))
        ours = " ".join(key(word) for word in (*words, *(each.name for each in card.formations)))
        names = (found.selection.name for found in theirs)
        if strange := [name for name in names if name and key(name.split()[0]) not in ours]:
            self.notes.append(f"{entry.name}: our card’s own models stand in for {listed(strange)}.")
        count, own = sum(found.count for found in theirs), pick_models(self.content, pick) * entry.number
        if theirs and count != own:
            self.notes.append(f"{entry.name} has {many(count, 'model')} in the roster and {own} on our card.")

    def couple(self, entry: Selection) -> None:
        """NetEpic buys Battlecars apart from their train; they go to the shortest."""
        card = self.content.cards[BATTLECARS]
        self.count(entry.number * card.cars, entry)
        self.entries.append(
            Entry(self.title(entry), card.name, round(self.cost(entry)), card.points * entry.number)
        )
        self.compare_break_point(entry, card)
        self.compare_vp(entry, [card.vp] * entry.number)
        trains = [each for each in self.wanted if any(fit.cars for fit in each.pick.machines)]
        if not trains:
            self.notes.append(f"{entry.name} have no train, so their types are not kept.")
            self.wanted += [Wanted(Pick(card=BATTLECARS), "") for _ in range(entry.number)]
            return
        named = self.parts(entry, trains[0].pick.machines[0].datacard)
        if len(named) < card.cars * entry.number:
            self.notes.append(
                f"{entry.name}: not every car is named, so the rest were chosen to suit the train."
            )
        for copy in range(entry.number):
            train = min(trains, key=lambda each: len(each.pick.machines[0].cars))
            fit, cars = train.pick.machines[0], named[copy :: entry.number]
            fit = fit.model_copy(update={"cars": (*fit.cars, *cars)})
            fit = with_more_cars(self.content, fit, card.cars - len(cars))
            train.pick = train.pick.model_copy(update={"machines": (fit,)})

    def add_custom(self, entry: Selection, race: str) -> None:
        models, points = models_in(entry), round(self.cost(entry))
        if not models and not points and not (self.netepic and entry.profiles + entry.selections):
            self.options.append(entry.name)
            return
        if not models:
            self.notes.append(f"{entry.name} has no models, so one stands for it.")
            models = [Found(entry, None)]
        if self.netepic and CARS.search(entry.name):
            self.notes.append(
                f"{entry.name} are not cars that our trains can pull, so they do not join one: "
                "they are a formation of their own."
            )
        self.count(sum(found.count for found in models), entry)
        customs = list(self.split_titans(self.custom(entry, race, models, points), entry))
        for custom in customs:
            card_id, own = made_card(self.content, custom)
            self.own = self.own.plus(own)
            self.wanted.append(Wanted(new_pick(self.content.plus(own), card_id), ""))
        self.entries.append(Entry(self.title(entry), "", points, sum(each.points for each in customs)))

    def custom(self, entry: Selection, race: str, models: list[Found], points: int) -> Custom:
        ids = {id(found.selection) for found in models}
        models = merged(models)
        troops = [troops_figures(found, entry, ids, found is models[0]) for found in models]
        if any(cut for _, cut in troops):
            self.notes.append(f"{entry.name}: some long text was cut short.")
        morales = (score(figure(found.profile, "morale")) for found in models)
        # In other games a unit needs no company, so each is its own.
        kinds = (KINDS[each] for each in entry.categories if each in KINDS)
        figures = {
            "name": entry.custom_name or entry.name or "Unnamed",
            "kind": next(kinds, "support") if self.netepic else "company",
            "race": race,
            "points": max(points, 0),
            "break_point": round(self.total(entry, BREAK_POINT)) or None,
            "morale": next((each for each in morales if each and each <= 6), None),
            "vp": round(self.total(entry, VP)),
            "models": [each for each, _ in troops],
        }
        return checked_custom(figures, f"{self.where}, at '{entry.name[:60]}'")

    def split_titans(self, custom: Custom, entry: Selection) -> Iterator[Custom]:
        """Splits a battlegroup into a card for each Titan, sharing the price, as each needs a datacard."""
        texts = (text for each in entry.walk() for text in _texts(each))
        found = next(filter(None, map(SHIELDS.search, texts)), None)
        shields = int(found[1] or found[2]) if found else 0
        count = sum(troops.count for troops in custom.models)
        titans = all(troops.type == "titan" for troops in custom.models)
        if not self.netepic or not (titans or (shields and count == 1)):
            yield custom
            return
        if titans:
            fields = f"{many(shields, 'void shield')}{'' if shields else ' (set them in the builder)'}"
            self.notes.append(f"{entry.name} is given a stand-in hit template and {fields}.")
        singles = [each.model_copy(update={"count": 1}) for each in custom.models for _ in range(each.count)]
        for number, troops in enumerate(singles):
            changes = {
                "name": custom.name if count == 1 else troops.name,
                "build": "titan" if titans else "machine",
                "kind": "support" if number else custom.kind,
                "points": _share(custom.points, count, number),
                "vp": _share(custom.vp, count, number),
                "break_point": None,
                "shields": shields,
                "models": (troops,),
            }
            yield custom.model_copy(update=changes)


def _options(entry: Selection, card: ArmyCard, copy: int) -> tuple[str, ...]:
    """What one copy of a selection takes from its card's choices."""
    offered = {key(option.name): option.name for choice in card.choices for option in choice.options}
    names: list[str] = []
    waiting = list(entry.selections)
    for each in waiting:
        if key(each.name) in offered:
            names += [offered[key(each.name)]] * min(each.number, MOST_TAKEN * entry.number)
        else:
            waiting += each.selections
    names = names[copy :: entry.number]
    # The roster counts the models that the card must have together with its extras.
    for choice in card.choices:
        for option in (each for each in choice.options if not choice.least and len(choice.options) == 1):
            always = sum(each.models.get(unit, 0) for each in card.formations for unit in option.models)
            for _ in range(min(always, names.count(option.name))):
                names.remove(option.name)
    return all_taken(card, place_options(card.choices, [], names)) if names else ()


def _texts(selection: Selection) -> Iterator[str]:
    yield from selection.rules
    for profile in selection.profiles:
        yield from profile.figures.values()


def _share(total: int, count: int, number: int) -> int:
    """One of `count` whole shares, counted from 0. The first ones take the remainder."""
    each, remainder = divmod(total, count)
    return each + 1 if number < remainder else each
