"""The builder's shelves. What would break a rule says so, and can still be bought."""

from collections.abc import Iterator
from functools import partial

from flagboss.content.clan_wars.catalogue import GEAR, KINDS, Gear, Kind, Purse
from flagboss.content.model.figures import minus
from flagboss.rules.clan_wars import prices, trading
from flagboss.rules.clan_wars.legality import FITS, kustom_choices, member_faults, number_faults
from flagboss.rules.clan_wars.profile import gear_line, profile
from flagboss.rules.clan_wars.tribe import FACINGS, ORK, Item, Member, item_name, names, rank_name
from flagboss.rules.core.ids import new_id
from flagboss.ui.clan_wars.bench import RECRUITS, Bench
from flagboss.views.clan_wars.parts import figure_boxes, profile_notes
from flagboss.views.nodes import Button, Column, Field, Flow, Gesture, Grid, Grow, Node, Row, Text, choices

PROMOTE, ODDBOYZ, STIKKBOM = "promote", "oddboy", "stikkbom"


def _offer(
    name: str, about: str, price: Purse | str, faults: list[str], does: Gesture, verb: str = "Buy"
) -> Node:
    return Button(
        name,
        sub=faults[0] if faults else about,
        tail=str(price),
        icon="warning" if faults else "",
        tone="danger" if faults else "accent",
        lines=0,
        tall=56,
        name=f"{verb} {name}",
        on_tap=does,
    )


def _shelves(bench: Bench, shelves: dict[str, str]) -> tuple[str, Node]:
    shelf = bench.shelf if bench.shelf in shelves else next(iter(shelves))
    return shelf, Flow(choices(shelves, shelf, partial(bench.show, bench.showing), "Shelf"), gap=4)


def recruits(bench: Bench) -> Node:
    catalogue = bench.catalogue
    shelf, tabs = _shelves(bench, {"boy": "Boyz", ODDBOYZ: "Oddboyz", **KINDS, STIKKBOM: GEAR[STIKKBOM]})
    if shelf == STIKKBOM:
        offers = [_item_offer(bench, None, Item(gear=each.id)) for each in catalogue.gear_of(STIKKBOM)]
    elif shelf == ODDBOYZ:
        offers = [_recruit(bench, catalogue.kinds[ORK], each) for each in catalogue.oddboyz]
    else:
        offers = [_recruit(bench, kind) for kind in catalogue.kinds_of(shelf)]
    return Column(tabs, Grid(offers, least=300, gap=6))


def _recruit(bench: Bench, kind: Kind, oddboy: str = "") -> Node:
    catalogue, tribe, member = bench.catalogue, bench.tribe, Member(id="", kind=kind.id, oddboy=oddboy)
    faults = _crowding(bench, (*tribe.members, member))
    faults += member_faults(catalogue, tribe.clan, member) if kind.group == "kart" else []

    def buy() -> None:
        bought = member.model_copy(update={"id": new_id()})
        bench.keep(trading.recruit(catalogue, bench.tribe, bought))
        bench.show(bought.id)

    price = prices.rank_price(catalogue, tribe.clan, member)
    return _offer(rank_name(catalogue, member), _about(bench, member), price, faults, buy)


def _about(bench: Bench, member: Member) -> str:
    if member.oddboy:
        return bench.catalogue.oddboyz[member.oddboy].text
    shape = profile(bench.catalogue, member)
    figures = (f"{caption[0]} {figure}" for caption, figure in list(shape.figures.items())[:3])
    return " · ".join(filter(None, (*figures, shape.melee.words, shape.seating)))


def _crowding(bench: Bench, members: tuple[Member, ...]) -> list[str]:
    before = set(number_faults(bench.catalogue, bench.tribe.members))
    return [each for each in number_faults(bench.catalogue, members) if each not in before]


def _new_faults(bench: Bench, was: Member, now: Member) -> list[str]:
    before, after = (member_faults(bench.catalogue, bench.tribe.clan, each) for each in (was, now))
    return [each for each in after if each not in before]


def member_page(bench: Bench, member: Member) -> Node:
    catalogue, tribe = bench.catalogue, bench.tribe
    shape, name = profile(catalogue, member), names(catalogue, tribe)[member.id]
    back = trading.parting_price(catalogue, tribe, member)
    verb = "Remove" if not tribe.fights else "Dismiss" if back == Purse() else "Sell"

    def rename(text: str) -> None:
        bench.keep(trading.rename(catalogue, bench.tribe, member.id, text), typing=member.id)

    shelves = {group: GEAR[group] for group in FITS[shape.kind.group]}
    if trading.promotions(catalogue, tribe, member):
        shelves[PROMOTE] = "Promote"
    shelf, tabs = _shelves(bench, shelves)
    return Column(
        Row(
            Grow(Field(member.name, name="Its name", placeholder=f"{name}: give a name", on_change=rename)),
            Button(verb, icon="bin", name=f"{verb} {name}", on_tap=bench.does(trading.part_with, member.id)),
            Button("Done", icon="tick", on_tap=partial(bench.show, RECRUITS)),
        ),
        figure_boxes(shape.figures, shape.melee),
        profile_notes(shape),
        tabs,
        _fitting(bench, member) if bench.fitting else Grid(_shelf(bench, member, shelf), least=300, gap=6),
    )


def owned(bench: Bench, member: Member | None) -> Node:
    """Its gear, or the tribe's stikkbomz: a tap sells one."""
    catalogue = bench.catalogue
    return Flow(
        (
            Button(
                item_name(catalogue, item),
                tail=f"{'Sell' if bench.tribe.fights else 'Remove'}",
                tone="quiet",
                enabled=trading.sells(catalogue, bench.tribe, item),
                name=f"Sell {item_name(catalogue, item)}",
                on_tap=bench.does(trading.sell, member.id if member else "", slot),
            )
            for slot, item in enumerate(member.items if member else bench.tribe.stikkbomz)
        ),
        gap=4,
    )


def _shelf(bench: Bench, member: Member, shelf: str) -> Iterator[Node]:
    catalogue, tribe = bench.catalogue, bench.tribe
    if shelf != PROMOTE:
        yield from (_gear_offer(bench, member, gear) for gear in catalogue.gear_of(shelf))
        return
    for promoted in trading.promotions(catalogue, tribe, member):
        others = tuple(each for each in tribe.members if each is not member)
        faults = _crowding(bench, (*others, promoted)) + _new_faults(bench, member, promoted)
        about = _about(bench, promoted.model_copy(update={"items": ()}))
        does = bench.does(trading.promote, member.id, promoted.kind, promoted.oddboy)
        price = trading.promotion_price(catalogue, tribe, promoted)
        yield _offer(rank_name(catalogue, promoted), about, price, faults, does, "Promote to")


def _holdable(bench: Bench, member: Member, gear: Gear) -> list[str]:
    if "kustom" in gear.traits:
        return kustom_choices(profile(bench.catalogue, member))
    return [each.id for each in bench.catalogue.gear_of(gear.holds)]


def _gear_offer(bench: Bench, member: Member, gear: Gear) -> Node:
    weapons = _holdable(bench, member, gear)
    if len(weapons) < 2:
        return _item_offer(bench, member, Item(gear=gear.id, holds="".join(weapons)))
    trial = Item(gear=gear.id, holds=weapons[0], facing=FACINGS[0])
    faults = _new_faults(bench, member, member.model_copy(update={"items": (*member.items, trial)}))
    price = minus(f"gun {gear.cost:+d}").removesuffix(" +0") if gear.holds else Purse(teef=gear.cost)
    return _offer(gear.name, gear_line(gear), price, faults, bench.sets(fitting=gear.id))


def _item_offer(bench: Bench, member: Member | None, item: Item, by_weapon: bool = False) -> Node:
    catalogue = bench.catalogue
    gear = catalogue.gear[item.holds if by_weapon else item.gear]
    price = prices.paid_for(catalogue, prices.priced(catalogue, bench.tribe.clan, member, item))
    faults = []
    if member:
        faults = _new_faults(bench, member, member.model_copy(update={"items": (*member.items, item)}))
    does = bench.does(trading.buy, member.id if member else "", item)
    return _offer(gear.name, gear_line(gear), price, faults, does)


def _fitting(bench: Bench, member: Member) -> Node:
    gear = bench.catalogue.gear[bench.fitting]
    facing = bench.facing if gear.needs_facing else ""
    items = (Item(gear=gear.id, holds=each, facing=facing) for each in _holdable(bench, member, gear))
    facings = choices({f: f.title() for f in FACINGS}, facing, partial(setattr, bench, "facing"), "Facing")
    return Column(
        Row(
            Grow(Text(f"{gear.name}: which weapon?", "heading", "accent")),
            gear.needs_facing and facings,
            Button(icon="close", flat=True, name="Cancel", on_tap=bench.sets(fitting="")),
            gap=4,
        ),
        Grid((_item_offer(bench, member, item, by_weapon=True) for item in items), least=300, gap=6),
    )


def clans(bench: Bench) -> Node:
    catalogue = bench.catalogue

    def join(clan: str) -> None:
        bench.keep(trading.join_clan(catalogue, bench.tribe, clan))
        bench.show(RECRUITS)

    buttons = (
        Button(
            clan.name,
            sub=f"{clan.text} A {catalogue.oddboyz[clan.oddboy].name} costs 1 Waagh less.",
            icon="flag",
            tone="accent",
            on=clan.id == bench.tribe.clan,
            left=True,
            lines=0,
            tall=80,
            name=f"Join {clan.name}",
            on_tap=partial(join, clan.id),
        )
        for clan in catalogue.clans.values()
    )
    return Column(Text("Which clan?", "title"), Grid(buttons, least=300))
