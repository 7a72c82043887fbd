"""What things cost a tribe, and what it is worth."""

from collections.abc import Iterator

from flagboss.content.clan_wars.catalogue import Catalogue, Purse
from flagboss.rules.clan_wars.profile import profile
from flagboss.rules.clan_wars.tribe import Entry, Item, Member, Tribe, item_name, names


def kind_price(catalogue: Catalogue, clan: str, kind_id: str) -> Purse:
    kind, discounts = catalogue.kinds[kind_id], catalogue.clans[clan].discounts
    if kind.group == "boy":
        return Purse(waagh=kind.cost)
    return Purse(teef=kind.cost - discounts.get(kind.group, discounts.get(kind.id, 0)))


def oddboy_price(catalogue: Catalogue, clan: str, oddboy: str) -> int:
    if not oddboy:
        return 0
    cost = catalogue.oddboyz[oddboy].cost
    return cost - 1 if catalogue.clans[clan].oddboy == oddboy else cost


def rank_price(catalogue: Catalogue, clan: str, member: Member) -> Purse:
    """Of the member alone, without gear."""
    price = kind_price(catalogue, clan, member.kind)
    return Purse(waagh=price.waagh + oddboy_price(catalogue, clan, member.oddboy), teef=price.teef)


def priced(catalogue: Catalogue, clan: str, bearer: Member | None, item: Item) -> Item:
    """At today's price for this bearer."""
    gear = catalogue.gear[item.gear]
    cost = gear.cost - catalogue.clans[clan].discounts.get(gear.id, 0)
    if gear.holds and item.holds:
        cost += catalogue.gear[item.holds].cost
    if bearer and bearer.oddboy:
        cost -= catalogue.oddboyz[bearer.oddboy].discounts.get(gear.id, 0)
    if bearer and "priced-by-hits" in gear.traits:
        cost += profile(catalogue, bearer).hits
    return item.model_copy(update={"paid": max(cost, 0)})


def paid_for(catalogue: Catalogue, item: Item) -> Purse:
    return Purse(waagh=item.paid) if catalogue.gear[item.gear].waagh else Purse(teef=item.paid)


def total(prices: list[Purse]) -> Purse:
    return Purse(waagh=sum(each.waagh for each in prices), teef=sum(each.teef for each in prices))


def member_worth(catalogue: Catalogue, clan: str, member: Member) -> Purse:
    return total([rank_price(catalogue, clan, member), *(paid_for(catalogue, i) for i in member.items)])


def worth(catalogue: Catalogue, tribe: Tribe) -> Purse:
    members = (member_worth(catalogue, tribe.clan, each) for each in tribe.members)
    return total([*members, *(paid_for(catalogue, each) for each in tribe.stikkbomz)])


def points(catalogue: Catalogue, tribe: Tribe) -> int:
    """All the Waagh and Teef spent on what it owns."""
    spent = worth(catalogue, tribe)
    return spent.waagh + spent.teef


def spent(what: str, price: Purse, promotion: bool = False) -> Entry:
    return Entry(what=what, waagh=-price.waagh, teef=-price.teef, sort="trade", promotion=promotion)


def purchases(catalogue: Catalogue, tribe: Tribe) -> Iterator[Entry]:
    """The ledger lines that would buy all that it owns."""
    called = names(catalogue, tribe)
    for member in tribe.members:
        name, kind = called[member.id], catalogue.kinds[member.kind]
        who = f"{kind.name} {name}" if member.name else kind.name if member.oddboy else name
        yield spent(f"Bought {who}", kind_price(catalogue, tribe.clan, kind.id))
        if member.oddboy:
            price = Purse(waagh=oddboy_price(catalogue, tribe.clan, member.oddboy))
            yield spent(f"Made {member.name or kind.name} a {catalogue.oddboyz[member.oddboy].name}", price)
        for item in member.items:
            yield spent(f"Bought {item_name(catalogue, item)} for {name}", paid_for(catalogue, item))
    for item in tribe.stikkbomz:
        yield spent(f"Bought {item_name(catalogue, item)} stikkbom", paid_for(catalogue, item))
