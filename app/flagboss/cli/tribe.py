"""`flagboss check` and `flagboss print`, for tribe text."""

from pathlib import Path

from flagboss.cli.common import print_plainly, write_json
from flagboss.content.clan_wars.catalogue import load_catalogue, teef
from flagboss.exchange.clan_wars.reader import read_tribe
from flagboss.rules.clan_wars.legality import problems
from flagboss.rules.clan_wars.prices import member_worth, paid_for, points, total
from flagboss.rules.clan_wars.tribe import item_name, rank_name
from flagboss.rules.core.words import many
from flagboss.sheets.clan_wars.packs import tribe_pack
from flagboss.sheets.layout.booklet import Booklet


def check(data: bytes, file: Path, as_json: bool) -> int:
    catalogue = load_catalogue()
    tribe = read_tribe(data, catalogue, str(file))
    found, purse = [each.text for each in problems(catalogue, tribe)], tribe.purse
    owned = [
        (rank_name(catalogue, each), each.name, each.items, member_worth(catalogue, tribe.clan, each))
        for each in tribe.members
    ]
    if bomz := tribe.stikkbomz:
        owned.append(("Stikkbomz", "", bomz, total([paid_for(catalogue, each) for each in bomz])))
    clan, worth = catalogue.clans[tribe.clan].name, points(catalogue, tribe)
    if as_json:
        cards = [
            {"name": rank, "points": cost.waagh + cost.teef, **cost.model_dump()}
            | {"gear": [item_name(catalogue, each) for each in items]}
            | ({"called": called} if called else {})
            for rank, called, items, cost in owned
        ]
        verdict = {"name": tribe.name, "points": worth, "legal": not found, "problems": found, "cards": cards}
        write_json({"game": "Clan Wars", "clan": clan, **verdict, "left": purse.model_dump()})
        return int(bool(found))
    lines = [f"{tribe.title} ({clan}): {many(worth, 'point')}", "Waagh Teef"]
    for rank, called, items, cost in owned:
        who = f'{rank} "{called}"' if called else rank
        gear = ", ".join(item_name(catalogue, each) for each in items)
        equipped = f"{who}: {gear}" if gear else who
        lines.append(f"{cost.waagh or '':>5}{cost.teef or '':>5}  {equipped}")
    lines += ["", f"{purse.waagh} Waagh and {teef(purse.teef)} left."]
    lines += [f"Not legal: {many(len(found), 'problem')}." if found else "Legal.", *(f"- {p}" for p in found)]
    print_plainly(lines)
    return int(bool(found))


def booklet(data: bytes, file: Path) -> Booklet:
    catalogue = load_catalogue()
    return tribe_pack(catalogue, read_tribe(data, catalogue, str(file)))
