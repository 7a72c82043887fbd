"""Tribe sheets, vehicle sheets, the ledger and a quick reference."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from flagboss.content.clan_wars.catalogue import Catalogue
from flagboss.content.model.figures import minus, signed
from flagboss.rules.clan_wars.fight import SIDES, TOKENS, Fight, Setup, opening
from flagboss.rules.clan_wars.legality import problems
from flagboss.rules.clan_wars.prices import points
from flagboss.rules.clan_wars.profile import gear_line, shoutin_cards
from flagboss.rules.clan_wars.reminders import reminders
from flagboss.rules.clan_wars.trading import new_tribe
from flagboss.rules.clan_wars.tribe import Tribe
from flagboss.sheets.clan_wars.members import SIZE, boy_panel, kart_panel
from flagboss.sheets.layout.blocks import Block, Share, beside, bold, leading, space, stack, text
from flagboss.sheets.layout.booklet import Booklet, Section
from flagboss.sheets.layout.forms import figures, heading, notes, table, tally, write_in

LEAST_BOXES = {"duff": 15, "loot": 5, "skrap": 5}
MOST_BOXES = 60
LEDGER_LINE, LEDGER_TOP = 16, 90


def tribe_pack(catalogue: Catalogue, tribe: Tribe) -> Booklet:
    """Ready for its next fight."""
    parade = opening(catalogue, Setup(id="", tribes=(tribe, new_tribe(catalogue, tribe.clan))))
    rest = Section("Ledger", partial(_ledger, tribe)), _section("Quick reference", _reference(catalogue))
    return Booklet(tribe.title, (*_sheets(parade, 0), *rest))


def fight_pack(fight: Fight) -> Booklet:
    """Both tribes as they stand, to go on with on paper."""
    sheets = (section for side in SIDES for section in _sheets(fight, side))
    title = " against ".join(map(fight.side_name, SIDES))
    return Booklet(title, (*sheets, _section("Quick reference", _reference(fight.catalogue))))


def _section(title: str, body: Block) -> Section:
    return Section(title, lambda height: body)


def _masthead(sheet: str, tribe: Tribe, aside: str = "") -> Block:
    return stack(heading(f"Clan Wars · {sheet}", aside), bold(tribe.title, 20, lines=1), space(2))


def _sheets(fight: Fight, side: int) -> Iterator[Section]:
    tribe, fighters = fight.setup.tribes[side], fight.of(side)
    boyz = [boy_panel(fight, each) for each in fighters if each.group != "kart"]
    yield _section(f"{tribe.title}: tribe sheet", stack(_top(fight, side), *boyz, gap=5))
    if karts := [kart_panel(fight, each) for each in fighters if each.group == "kart"]:
        yield _section(f"{tribe.title}: vehicles", stack(_masthead("Vehicle sheet", tribe), *karts, gap=8))


def _top(fight: Fight, side: int) -> Block:
    catalogue, tribe = fight.catalogue, fight.setup.tribes[side]
    clan, purse = catalogue.clans[tribe.clan], tribe.purse
    standing = {
        "Waagh": purse.waagh,
        "Teef": purse.teef,
        "Points": points(catalogue, tribe),
        "Fights": tribe.fights,
        "Extra Shoutin'": shoutin_cards(catalogue, tribe),
    }
    boxes = [("Clan", clan.name, 1.8), *((k, minus(n), 1.0) for k, n in standing.items())]
    tracks = [(Share(least + 2), _track(fight, side, token, least)) for token, least in LEAST_BOXES.items()]
    faults = " ".join(each.text for each in problems(catalogue, tribe))
    return stack(
        _masthead("Tribe sheet", tribe, f"As it stands in turn {fight.turn}" if fight.turn else ""),
        figures(boxes, 13),
        notes([(clan.name, clan.text), ("Not legal", faults)], size=SIZE),
        beside(*tracks),
        *_stikkbomz(fight, side),
        leading(heading("Boyz, Botz and Petz", "Cross off a box for each hit taken")),
        gap=4,
    )


def _track(fight: Fight, side: int, token: str, least: int) -> Block:
    count = fight.count(side, token)
    if count > MOST_BOXES:
        return write_in(TOKENS[token], str(count))
    return stack(bold(TOKENS[token], SIZE), tally(max(least, count // 5 * 5 + 5), count))


def _stikkbomz(fight: Fight, side: int) -> Iterator[Block]:
    stock = [item.gear for item in fight.setup.tribes[side].stikkbomz]
    if stock:
        yield heading("Stikkbomz", "Each once a fight, by any Boy but a Grot")
    for gear in (fight.catalogue.gear[each] for each in dict.fromkeys(stock)):
        thrown = tally(stock.count(gear.id), fight.count(side, gear.id))
        yield beside((50.0, bold(gear.name, 9)), (Share(), thrown), (Share(3), text(gear_line(gear), SIZE)))


def _ledger(tribe: Tribe, height: float) -> Block:
    """Blank lines fill the first page."""

    def figure(number: int, sign: bool) -> Block:
        shown = (signed(number) if number else "") if sign else minus(number)
        return (bold if sign else text)(shown, 9)

    waagh, teef = accumulate(e.waagh for e in tribe.ledger), accumulate(e.teef for e in tribe.ledger)
    rows: list[list[str | Block]] = [
        [text(e.what, SIZE), figure(e.waagh, True), figure(w, False), figure(e.teef, True), figure(t, False)]
        for e, w, t in zip(tribe.ledger, waagh, teef, strict=True)
    ]
    columns = (("What", Share()), ("Waagh", 40.0), ("In hand", 50.0), ("Teef", 40.0), ("In hand", 40.0))
    spare = int((height - LEDGER_TOP) / (LEDGER_LINE + 0.3)) - len(rows)
    return stack(_masthead("Ledger", tribe), table(columns, [*rows, *[[""] * 5] * spare], LEDGER_LINE))


def _reference(catalogue: Catalogue) -> Block:
    parts = (stack(heading(title), notes(rows, 80, 9)) for title, rows in reminders(catalogue).items())
    return stack(*parts, gap=12)
