"""Writes tribe text, which reads back as the same tribe with the same purse."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from flagboss.content.clan_wars.catalogue import Catalogue
from flagboss.exchange.clan_wars.reader import FIGHTS, KEPT, STIKKBOMZ, TEEF, TRADED, WAAGH
from flagboss.exchange.text.lines import quote, quote_if_needed
from flagboss.rules.clan_wars.prices import priced, worth
from flagboss.rules.clan_wars.trading import TEEF_A_WAAGH
from flagboss.rules.clan_wars.tribe import Item, Member, Tribe, item_name, rank_name


def write_tribe(catalogue: Catalogue, tribe: Tribe) -> str:
    purse, owned, start = tribe.purse, worth(catalogue, tribe), catalogue.purse
    traded = -sum(entry.waagh for entry in tribe.ledger if entry.sort == "exchange")
    headings = {
        "Game": "Clan Wars",
        "Tribe": tribe.name and quote_if_needed(tribe.name),
        "Clan": catalogue.clans[tribe.clan].name,
        FIGHTS: tribe.fights,
        WAAGH: purse.waagh + owned.waagh + traded - start.waagh,
        TEEF: purse.teef + owned.teef - traded * TEEF_A_WAAGH - start.teef,
        TRADED: traded,
        KEPT: tribe.kept_for_promotion,
    }
    lines = [f"{heading}: {value}" for heading, value in headings.items() if value]
    lines += ["", *_counted(_member(catalogue, tribe, member) for member in tribe.members)]
    if tribe.stikkbomz:
        lines.append(f"{STIKKBOMZ}: {_items(catalogue, tribe, None, tribe.stikkbomz)}")
    return "\n".join(lines).rstrip() + "\n"


def _counted(parts: Iterable[str]) -> Iterator[str]:
    for part, twins in groupby(parts):
        yield f"{count}x {part}" if (count := len(list(twins))) > 1 else part


def _member(catalogue: Catalogue, tribe: Tribe, member: Member) -> str:
    called = f" {quote(member.name)}" if member.name else ""
    gear = f": {_items(catalogue, tribe, member, member.items)}" if member.items else ""
    return rank_name(catalogue, member) + called + gear


def _items(catalogue: Catalogue, tribe: Tribe, bearer: Member | None, items: Iterable[Item]) -> str:
    def written(item: Item) -> str:
        usual = item == priced(catalogue, tribe.clan, bearer, item)
        return item_name(catalogue, item) + ("" if usual else f" (paid {item.paid})")

    return ", ".join(_counted(map(written, items)))
