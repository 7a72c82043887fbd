"""A roster lists its cards side by side; this deals them out to its clans and companies."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass

from flagboss.content.model.library import Content
from flagboss.rules.epic.army import Group, Pick
from flagboss.rules.epic.army.allowance import Allowance, may_take, slots_of

NEARBY = 30
"""The companies on each side of a card that are tried for it. No real army has more."""


@dataclass
class Wanted:
    pick: Pick
    clan: str
    """The clan that the roster names it for, as in "Goff Extra Boyz"."""


def grouped(content: Content, cards: Sequence[Wanted]) -> tuple[Group, ...]:
    """The fussiest cards choose first. Each prefers its own clan, then room, then the company above it."""
    rooms = {
        place: room
        for place, each in enumerate(cards)
        if content.cards[each.pick.card].leads and (room := Allowance.of(content, Group(lead=each.pick)))
    }
    if not rooms:
        return (Group(picks=tuple(each.pick for each in cards)),)
    leads = list(rooms)

    def fussiness(place: int) -> tuple[bool, bool, int, bool]:
        wanted, card = cards[place], content.cards[cards[place].pick.card]
        needs = slots_of(content, wanted.pick)
        return (
            bool(wanted.clan or card.only_for),
            card.mekboy,
            needs.support + needs.special,
            bool(needs.special),
        )

    def best_lead(place: int) -> int:
        wanted, card = cards[place], content.cards[cards[place].pick.card]
        needs, clan = slots_of(content, wanted.pick), wanted.clan or card.only_for

        def drawbacks(lead: int) -> tuple[bool, bool, bool, bool, bool, int]:
            room = rooms[lead]
            stranger = bool(clan) and room.lead.clan != clan
            # Extra Boyz become Boyz of the clan that takes them, so they stay with theirs, room or not.
            turncoat = stranger and any(entry.joins for entry in card.formations)
            wrong, full = not may_take(content, room.lead, card), bool(room.refusal(card, needs))
            return wrong, turncoat, full, stranger, lead > place, abs(place - lead)

        at = bisect(leads, place)
        lead = min(leads[max(at - NEARBY, 0) : at + NEARBY], key=drawbacks)
        rooms[lead].taken += needs
        return lead

    members: dict[int, list[int]] = {lead: [] for lead in rooms}
    for place in sorted(
        (each for each in range(len(cards)) if each not in rooms), key=fussiness, reverse=True
    ):
        members[best_lead(place)].append(place)
    return tuple(
        Group(lead=cards[lead].pick, picks=tuple(cards[place].pick for place in sorted(places)))
        for lead, places in members.items()
    )
