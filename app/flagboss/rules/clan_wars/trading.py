"""Changes to a tribe. Each returns a new tribe whose ledger accounts for it.

Until its first fight a tribe is a plan: anything can be taken back, and all is priced afresh.
"""

from collections.abc import Sequence

from flagboss.content.clan_wars.catalogue import Catalogue, Purse, teef
from flagboss.errors import BadInput
from flagboss.rules.clan_wars.prices import paid_for, priced, purchases, rank_price, spent, total
from flagboss.rules.clan_wars.tribe import (
    GROT,
    MOST_ITEMS,
    MOST_MEMBERS,
    ORK,
    Entry,
    Item,
    Member,
    Tribe,
    item_name,
    names,
    rank_name,
)

TEEF_A_WAAGH = 2
GROT_FETCHES = 1


def new_tribe(catalogue: Catalogue, clan: str, name: str = "") -> Tribe:
    start = Entry(what="A new tribe", waagh=catalogue.purse.waagh, teef=catalogue.purse.teef)
    return Tribe(name=name, clan=clan, ledger=(start,))


def _changed(catalogue: Catalogue, tribe: Tribe, *entries: Entry, **changes: object) -> Tribe:
    tribe = tribe.model_copy(update={"ledger": (*tribe.ledger, *entries), **changes})
    if tribe.fights:
        return tribe
    members = tuple(
        _carrying(member, [priced(catalogue, tribe.clan, member, item) for item in member.items])
        for member in tribe.members
    )
    tribe = tribe.model_copy(update={"members": members})
    income = (entry for entry in tribe.ledger if entry.sort != "trade")
    return tribe.model_copy(update={"ledger": (*income, *purchases(catalogue, tribe))})


def _carrying(member: Member, items: Sequence[Item]) -> Member:
    return member.model_copy(update={"items": tuple(items)})


def _with(tribe: Tribe, member: Member) -> tuple[Member, ...]:
    return tuple(member if each.id == member.id else each for each in tribe.members)


def _back(price: Purse) -> Purse:
    return Purse(waagh=-price.waagh, teef=-price.teef)


def join_clan(catalogue: Catalogue, tribe: Tribe, clan: str) -> Tribe:
    if tribe.fights:
        raise BadInput("A tribe that has fought keeps its clan.")
    return _changed(catalogue, tribe, clan=clan)


def rename(catalogue: Catalogue, tribe: Tribe, member_id: str, name: str) -> Tribe:
    member = tribe.member(member_id).model_copy(update={"name": name.strip()})
    return _changed(catalogue, tribe, members=_with(tribe, member))


def recruit(catalogue: Catalogue, tribe: Tribe, member: Member) -> Tribe:
    """`member` has no gear yet."""
    if len(tribe.members) >= MOST_MEMBERS:
        raise BadInput(f"A tribe has a limit of {MOST_MEMBERS} members.")
    entry = spent(f"Bought {rank_name(catalogue, member)}", rank_price(catalogue, tribe.clan, member))
    return _changed(catalogue, tribe, entry, members=(*tribe.members, member))


def promotions(catalogue: Catalogue, tribe: Tribe, member: Member) -> list[Member]:
    """What he could become. In a new tribe he can also go back down."""
    now = catalogue.kinds[member.kind]
    if now.group != "boy" or now.id == GROT or (member.oddboy and tribe.fights):
        return []
    ranks = [
        (kind.id, "")
        for kind in catalogue.kinds_of("boy")
        if kind.id != GROT and (kind.cost > now.cost or not tribe.fights)
    ]
    if member.oddboy:
        ranks = [(ORK, "")]
    odd = [(ORK, each) for each in catalogue.oddboyz if now.id == ORK]
    return [
        member.model_copy(update={"kind": kind, "oddboy": oddboy})
        for kind, oddboy in (*ranks, *odd)
        if (kind, oddboy) != (member.kind, member.oddboy)
    ]


def promotion_price(catalogue: Catalogue, tribe: Tribe, promoted: Member) -> Purse:
    was = rank_price(catalogue, tribe.clan, tribe.member(promoted.id))
    return total([rank_price(catalogue, tribe.clan, promoted), _back(was)])


def promote(catalogue: Catalogue, tribe: Tribe, member_id: str, kind: str, oddboy: str = "") -> Tribe:
    member, name = tribe.member(member_id), names(catalogue, tribe)[member_id]
    promoted = member.model_copy(update={"kind": kind, "oddboy": oddboy})
    rank = rank_name(catalogue, promoted)
    if promoted not in promotions(catalogue, tribe, member):
        raise BadInput(f"{name} cannot be promoted to {rank}.")
    entry = spent(f"Promoted {name} to {rank}", promotion_price(catalogue, tribe, promoted), promotion=True)
    return _changed(catalogue, tribe, entry, members=_with(tribe, promoted))


def parting_price(catalogue: Catalogue, tribe: Tribe, member: Member) -> Purse:
    """What comes back for the member itself. Once a tribe has fought, of its Boyz only a Grot sells."""
    if tribe.fights and catalogue.kinds[member.kind].group == "boy":
        return Purse(teef=GROT_FETCHES if member.kind == GROT else 0)
    return rank_price(catalogue, tribe.clan, member)


def part_with(catalogue: Catalogue, tribe: Tribe, member_id: str) -> Tribe:
    member, name = tribe.member(member_id), names(catalogue, tribe)[member_id]
    price = parting_price(catalogue, tribe, member)
    entries = [
        spent(f"Sold {item_name(catalogue, item)} of {name}", _back(paid_for(catalogue, item)))
        for item in member.items
        if sells(catalogue, tribe, item)
    ]
    entries.append(spent(f"{'Dismissed' if price == Purse() else 'Sold'} {name}", _back(price)))
    return _changed(catalogue, tribe, *entries, members=tuple(m for m in tribe.members if m is not member))


def sells(catalogue: Catalogue, tribe: Tribe, item: Item) -> bool:
    """What was bought as a promotion stays bought."""
    return not (tribe.fights and "promotion" in catalogue.gear[item.gear].traits)


def buy(catalogue: Catalogue, tribe: Tribe, member_id: str, item: Item) -> Tribe:
    """Buy an item for a member. With no `member_id`, a stikkbom for the whole tribe."""
    bearer = tribe.member(member_id) if member_id else None
    if len(bearer.items if bearer else tribe.stikkbomz) >= MOST_ITEMS:
        raise BadInput(f"That is past the limit of {MOST_ITEMS} items.")
    item = priced(catalogue, tribe.clan, bearer, item)
    whose = f"for {names(catalogue, tribe)[member_id]}" if bearer else "stikkbom"
    promotion = "promotion" in catalogue.gear[item.gear].traits
    entry = spent(f"Bought {item_name(catalogue, item)} {whose}", paid_for(catalogue, item), promotion)
    if not bearer:
        return _changed(catalogue, tribe, entry, stikkbomz=(*tribe.stikkbomz, item))
    return _changed(catalogue, tribe, entry, members=_with(tribe, _carrying(bearer, (*bearer.items, item))))


def sell(catalogue: Catalogue, tribe: Tribe, member_id: str, slot: int) -> Tribe:
    """Sell a member's item for what was paid."""
    bearer = tribe.member(member_id) if member_id else None
    items = list(bearer.items if bearer else tribe.stikkbomz)
    item = items.pop(slot)
    if not sells(catalogue, tribe, item):
        raise BadInput(f"{item_name(catalogue, item)} is a promotion, and cannot be sold.")
    whose = f"of {names(catalogue, tribe)[member_id]}" if bearer else "stikkbom"
    entry = spent(f"Sold {item_name(catalogue, item)} {whose}", _back(paid_for(catalogue, item)))
    if not bearer:
        return _changed(catalogue, tribe, entry, stikkbomz=tuple(items))
    return _changed(catalogue, tribe, entry, members=_with(tribe, _carrying(bearer, items)))


def exchange_entry(waagh: int) -> Entry:
    gained = waagh * TEEF_A_WAAGH
    return Entry(what=f"Traded {waagh} Waagh for {teef(gained)}", waagh=-waagh, teef=gained, sort="exchange")


def exchange(catalogue: Catalogue, tribe: Tribe, waagh: int = 1) -> Tribe:
    return _changed(catalogue, tribe, exchange_entry(waagh))


def adjust(catalogue: Catalogue, tribe: Tribe, why: str, change: Purse) -> Tribe:
    """Change the purse by hand, for a scenario's prize or to mend a mistake."""
    entry = Entry(what=why.strip() or "By hand", waagh=change.waagh, teef=change.teef)
    return _changed(catalogue, tribe, entry)


def banked(tribe: Tribe, fight: str, earned: Sequence[Entry]) -> Tribe:
    """These become its only lines from that fight: no fight pays twice, and an undone one not at all."""
    kept = [entry for entry in tribe.ledger if entry.fight != fight]
    at = next((n for n, entry in enumerate(tribe.ledger) if entry.fight == fight), len(kept))
    kept[at:at] = (entry.model_copy(update={"fight": fight}) for entry in earned)
    return tribe.model_copy(update={"ledger": tuple(kept)})
