"""The army rules. A problem is advice: an illegal army can still be saved, printed and played."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.choices import CardChoice, CardOption
from flagboss.content.model.library import Content
from flagboss.content.model.races import Race, slug
from flagboss.rules.core.words import a_or_an, listed, many
from flagboss.rules.epic.army import (
    BATTLECARS,
    Army,
    Group,
    Pick,
    army_points,
    battlecar_cards,
    pick_name,
    races_in,
)
from flagboss.rules.epic.army.allowance import Allowance, may_take
from flagboss.rules.epic.army.choices import taken as options_taken
from flagboss.rules.epic.army.fit_rules import Fault, fit_faults
from flagboss.rules.epic.repair_cards.deck import drawn, repair_cards_due, suits
from flagboss.rules.epic.repair_cards.giving import given


@dataclass(frozen=True)
class Problem:
    rule: str
    text: str
    fix: str
    group: int | None = None
    """The place in `Army.groups` of the clan or company that it concerns; None for the whole army."""
    card: int | None = None
    """The place in that group's `cards`, if one card is at fault."""

    def __str__(self) -> str:
        return f"{self.text} {self.fix}"


def problems(content: Content, army: Army) -> list[Problem]:
    """The army rules that it breaks. Empty for a legal army."""
    content = content.plus(army.own)
    found = [Problem(*fault) for fault in _army_faults(content, army)]
    led = any(group.lead for group in army.groups)
    clans: set[str] = set()
    for number, group in enumerate(army.groups):
        lead = content.cards[group.lead.card] if group.lead else None
        if lead and lead.clan in clans:
            text = f"The army has a second {lead.name}, and may have only one of each clan."
            found.append(
                Problem("one-of-each-clan", text, "Swap it for another clan, or take it out.", number, 0)
            )
        if lead and lead.clan:
            clans.add(lead.clan)
        if lead or led:
            found += [Problem(*fault, number) for fault in _group_faults(content, group)]
        for place, pick in enumerate(group.cards):
            found += [Problem(*fault, number, place) for fault in _card_faults(content, lead, pick)]
    return found


def enemies_among(content: Content, race_ids: set[str]) -> list[tuple[Race, Race]]:
    """Each pair of these races that will not fight side by side."""
    races = map(content.race, sorted(race_ids))
    return [(one, other) for one, other in combinations(races, 2) if not one.allies_with(other)]


def _army_faults(content: Content, army: Army) -> Iterator[Fault]:
    if not any(group.lead for group in army.groups):
        yield Fault("a-clan-or-company", "The army has no clan or company card.", "Add at least one.")
    for one, other in enemies_among(content, races_in(content, army)):
        text = f"{one.name} and {other.name} never fight in one army."
        yield Fault(f"{slug(one.name)}-with-{slug(other.name)}", text, "Take out one or the other.")
    points = army_points(content, army)
    if army.limit is not None and points > army.limit:
        text = f"The army costs {points:,} points, {points - army.limit:,} over its limit of {army.limit:,}."
        yield Fault("points-limit", text, "Take something out, or agree a higher limit.")
    due, held = repair_cards_due(content, army), len(drawn(army))
    if held > due:
        text = f"The army has {many(held, 'repair card')}, but is due {due or 'none'}."
        yield Fault("repair-cards", text, f"Take {held - due} off, or add a Mekboy support card.")
    yield from _repair_faults(content, army)
    names = {fit.id: fit.name or content.datacards[fit.datacard].name for fit in army.machines()}
    for machine, times in Counter(fit.id for fit in army.machines()).items():
        if times > 1:
            yield Fault("one-machine", f"{names[machine]} is in the army {times} times.", "Keep one of them.")


def _repair_faults(content: Content, army: Army) -> Iterator[Fault]:
    if not any(each.card for pick in army.picks() for each in pick.repairs):
        return
    for repair, _, holder in given(content, army):
        card = content.repairs.get(repair.card)
        if card and not (holder and suits(content, card, holder)):
            text = f"{card.name} cannot go on {holder.name if holder else 'a formation that is gone'}."
            yield Fault("repair-card-holder", text, f"Take it off. It is for: {card.give_to}.")


def _group_faults(content: Content, group: Group) -> Iterator[Fault]:
    allowance = Allowance.of(content, group)
    if not allowance or not group.lead:
        if names := list(dict.fromkeys(pick_name(content, pick) for pick in group.picks)):
            text = f"{listed(names)} {'belongs' if len(names) == 1 else 'belong'} to no clan or company."
            yield Fault("unattached", text, "Every support, special or free card must go with one.")
        return
    name, race = pick_name(content, group.lead), allowance.race
    cars = sum(battlecar_cards(content, fit) for pick in group.picks for fit in pick.machines)
    for slot, noun in allowance.nouns.items():
        has, may = getattr(allowance.taken, slot), getattr(allowance.most, slot)
        if has > may:
            aside = f", counting {cars} for Battlecars," if cars and slot == "support" else ""
            text = f"{name} has {many(has, _card_noun(race, slot, noun))}{aside}"
            fix = f"Move {has - may} to another {race.company}, or take {has - may} out."
            yield Fault(f"{slot}-cards", f"{text} and may have {may}{_mark(content, race, slot)}.", fix)


def _card_noun(race: Race, slot: str, noun: str) -> str:
    if slot == "special" and race.free_cards is None:
        return "special or free card"
    return f"{noun} support card" if slot == "mekboy" else f"{noun} card"


def _mark(content: Content, race: Race, slot: str) -> str:
    """The source mark of the figure that limits those cards: the race's own, or else the core rules'."""
    if getattr(race, f"{slot}_cards", None) is not None:
        return race.mark(f"{slot}_cards")
    figure = content.core.get(f"{slot}-cards")
    return figure.mark("value") if figure else ""


def _card_faults(content: Content, lead: ArmyCard | None, pick: Pick) -> Iterator[Fault]:
    card = content.cards[pick.card]
    if lead and card is not lead:
        yield from _company_faults(content, lead, card)
    if card.id == BATTLECARS:
        yield Fault(
            "battlecars",
            "These Battlecars have no Land Train to pull them.",
            "Take them out, and add cars to a train.",
        )
    elif not card.listed:
        yield Fault("comes-with-another", f"{card.name} only come with another card.", "Take them out.")
    if card.machines:
        yield from _machine_faults(content, card, pick)
    for choice in card.choices:
        yield from _choice_faults(card, choice, options_taken(choice, pick.options))


def _choice_faults(card: ArmyCard, choice: CardChoice, options: list[CardOption]) -> Iterator[Fault]:
    counts: list[tuple[CardChoice | CardOption, int]] = [(choice, len(options))]
    counts += [(each, options.count(each)) for each in choice.options]
    for limited, has in counts:
        if has < limited.least:
            text = f"{card.name} has {has or 'none'} of {limited.name} and needs {limited.least}."
            yield Fault("options", text, f"Choose {limited.least - has} more.")
        elif has > limited.most:
            text = f"{card.name} has {has} of {limited.name} and may have {limited.most}."
            yield Fault("options", text, f"Take {has - limited.most} out.")


def _company_faults(content: Content, lead: ArmyCard, card: ArmyCard) -> Iterator[Fault]:
    if not content.race(lead.race).takes(card.race):
        race = content.race(card.race)
        text = f"{card.name} is {a_or_an(race.one)} card, and cannot go with {lead.name}."
        yield Fault("allies", text, f"Move it to {a_or_an(race.one)} {race.company}.")
    elif not may_take(content, lead, card):
        leads = [each for each in content.cards.values() if each.clan and may_take(content, each, card)]
        leads.sort(key=lambda each: each.clan != card.only_for)
        text = f"{card.name} is only for {content.clans[card.only_for].name}, not {lead.name}."
        yield Fault("clan-only", text, f"Move it to the {' or '.join(each.name for each in leads)}.")
    elif not lead.clan and any(entry.joins for entry in card.formations):
        yield Fault(
            "joins-its-mob",
            f"{card.name} join a clan’s mob, and {lead.name} is not a clan.",
            "Move them to a clan.",
        )


def _machine_faults(content: Content, card: ArmyCard, pick: Pick) -> Iterator[Fault]:
    kinds = " or ".join(content.datacards[each].name for each in card.machines)
    rule, missing = (
        "big-mob" if card.is_mob else "its-machine",
        card.machine_count - len(pick.machines),
    )
    if missing:
        text = f"{card.name} has {many(len(pick.machines), 'war machine')} and needs {card.machine_count}."
        yield Fault(rule, text, f"Add {missing} more: {kinds}." if missing > 0 else f"Take {-missing} out.")
    for fit in pick.machines:
        if fit.datacard not in card.machines:
            text = f"A {content.datacards[fit.datacard].name} cannot be part of {card.name}."
            yield Fault(rule, text, f"Swap it for a {kinds}.")
        yield from fit_faults(content, fit)
