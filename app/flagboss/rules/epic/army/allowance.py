"""What one clan or company may take, and how much of that is taken."""

from dataclasses import dataclass
from functools import cached_property
from operator import add
from typing import Self

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.library import Content
from flagboss.content.model.races import Race
from flagboss.rules.epic.army import Group, Pick, battlecar_cards


@dataclass(frozen=True)
class Slots:
    support: int = 0
    special: int = 0
    """Free cards count here too, unless their race has places for them."""
    mekboy: int = 0
    free: int = 0

    def __add__(self, other: "Slots") -> "Slots":
        return Slots(*map(add, vars(self).values(), vars(other).values()))


def slots_of(content: Content, pick: Pick) -> Slots:
    """A Land Train is a special card, and each three further cars are a support card."""
    card = content.cards[pick.card]
    cars = sum(battlecar_cards(content, fit) for fit in pick.machines)
    free = card.kind == "free" and content.race(card.race).free_cards is not None
    special = card.kind in ("special", "free") and not free
    return Slots(cars + 1 if card.kind == "support" else cars, int(special), int(card.mekboy), int(free))


def may_take(content: Content, lead: ArmyCard, card: ArmyCard) -> bool:
    """Whether the card belongs with that clan or company at all, however much room there is."""
    clan = content.clans.get(lead.clan)
    clans = ("", lead.clan, *(clan.takes_cards_of if clan else ()))
    return content.race(lead.race).takes(card.race) and card.only_for in clans


@dataclass
class Allowance:
    content: Content
    lead: ArmyCard
    most: Slots
    taken: Slots

    @classmethod
    def of(cls, content: Content, group: Group) -> Self | None:
        """What the group's clan or company allows; None for cards that belong to neither."""
        if not group.lead:
            return None
        lead = content.cards[group.lead.card]
        clan = content.clans.get(lead.clan)
        race = content.race(lead.race)
        most = Slots(
            support=content.figure("support-cards") if race.support_cards is None else race.support_cards,
            special=content.figure("special-cards") if race.special_cards is None else race.special_cards,
            mekboy=clan.mekboy_cards if clan else 1,
            free=race.free_cards or 0,
        )
        return cls(content, lead, most, sum((slots_of(content, pick) for pick in group.picks), Slots()))

    @cached_property
    def race(self) -> Race:
        return self.content.race(self.lead.race)

    @cached_property
    def nouns(self) -> dict[str, str]:
        """The fields of `Slots` that its race has, and what it calls a card in each."""
        nouns = {"support": "support", "special": "special"}
        if self.race.specialist or self.taken.mekboy:
            nouns["mekboy"] = self.race.specialist or "specialist"
        if self.race.free_cards is not None:
            nouns["free"] = "free"
        return nouns

    def refusal(self, card: ArmyCard, needs: Slots) -> str:
        """In a few words, why one more such card would break a rule; empty if it would not."""
        if not may_take(self.content, self.lead, card):
            same_race = self.race.takes(card.race)
            return f"{self.content.clans[card.only_for].name} only" if same_race else "another race’s card"
        for slot, noun in reversed(self.nouns.items()):
            more = getattr(needs, slot)
            if more and getattr(self.taken, slot) + more > getattr(self.most, slot):
                return f"no {noun} card left"
        return ""
