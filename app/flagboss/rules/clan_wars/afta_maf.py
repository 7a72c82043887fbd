"""The steps after a fight, in order."""

from collections.abc import Callable
from typing import NamedTuple

from flagboss import limits
from flagboss.content.clan_wars.catalogue import Purse
from flagboss.content.clan_wars.handful import Handful
from flagboss.rules.clan_wars.events import Earned, Ended, Settled
from flagboss.rules.clan_wars.fight import CARRYING, SIDES, Fight
from flagboss.rules.clan_wars.prices import points
from flagboss.rules.clan_wars.rolling import toss
from flagboss.rules.clan_wars.tribe import GROT, Entry
from flagboss.rules.core.actions import stored_as
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Live, Procedure, choose
from flagboss.rules.core.words import many

LEAST_WAAGH, MOST_WAAGH = 1, 3
DRAW = "draw"


class Pay(NamedTuple):
    why: str
    waagh: int = 0
    teef: int = 0
    promotion: bool = False


def _whites(title: str, dice: int, side: int, hint: str = "", least: int = 0) -> Procedure[int]:
    total = 0
    for done in range(0, dice, limits.DICE):
        total += yield from toss(title, Handful(min(dice - done, limits.DICE)), side, hint=hint, least=least)
    return total


def _loot(fight: Fight, side: int) -> Procedure[Pay]:
    loot = fight.count(side, "loot")
    teef = yield from _whites("Loot", loot, side, "Count each blank as 1, and tap the total", least=1)
    return Pay(f"{loot} collected", teef=teef)


def _skrap(fight: Fight, side: int) -> Pay:
    skrap = fight.count(side, "skrap") + sum(CARRYING in each.marks for each in fight.standing(side))
    return Pay(f"{skrap} collected", teef=skrap)


def _odd_jobz(fight: Fight, side: int) -> Procedure[Pay]:
    oddboyz = sum(bool(each.member.oddboy) for each in fight.standing(side))
    teef = yield from _whites("Odd Jobz", oddboyz, side)
    return Pay(f"{many(oddboyz, 'Oddboy', 'Oddboyz')} left standing", teef=teef)


def _duff(fight: Fight, side: int) -> Procedure[Pay]:
    duff, leaders = fight.count(side, "duff"), sum(each.has("leader") for each in fight.standing(side))
    dead = sum(each.out and each.group == "boy" and each.member.kind != GROT for each in fight.of(side))
    dice = f"{duff} Duff" + (f" and {many(leaders, 'Nob or Boss', 'Nobz or Bosses')}" if leaders else "")
    rolled = yield from _whites("Duff", duff + leaders, side, f"For {dice}. Tap the total")
    waagh = min(max(rolled - dead, LEAST_WAAGH), MOST_WAAGH)
    held = f", held to {LEAST_WAAGH} to {MOST_WAAGH}" if waagh != rolled - dead else ""
    return Pay(f"{rolled} on {dice}" + (f", less {dead} killed" if dead else "") + held, waagh=waagh)


def _glyphs(fight: Fight, side: int) -> Procedure[Pay]:
    karts = sum(each.has("glyphs") for each in fight.standing(side))
    waagh = yield from _whites("Glyph Platez", karts, side)
    return Pay(f"{many(karts, 'Kart', 'Kartz')} left running" if karts else "", waagh=waagh)


def _clan(fight: Fight, side: int) -> Pay:
    clan = fight.catalogue.clans[fight.setup.tribes[side].clan]
    return (
        Pay(f"{clan.name}, for promotion", waagh=1, promotion=True) if clan.trait == "promotion" else Pay("")
    )


def _upstartz(fight: Fight, side: int) -> Pay:
    ours, theirs = (points(fight.catalogue, fight.setup.tribes[each]) for each in (side, 1 - side))
    return Pay(f"{ours} points against {theirs}", waagh=int(ours < theirs))


STEPS: dict[str, Callable[[Fight, int], Pay | Procedure[Pay]]] = {
    "Loot": _loot,
    "Skrap": _skrap,
    "Odd Jobz": _odd_jobz,
    "Duff": _duff,
    "Glyph Platez": _glyphs,
    "Clan": _clan,
    "Upstartz": _upstartz,
}


@stored_as("afta_maf")
def afta_maf(live: Live[Fight]) -> Procedure[None]:
    """Ends the fight. After a skipped roll it goes on from the step that is still due."""
    if not live.now.over:
        options = {str(side): live.now.side_name(side) for side in SIDES} | {DRAW: "A draw"}
        won = yield from choose("Who won?", options, 0, hint="The scenario says")
        yield Ended(None if won == DRAW else int(won))
        yield Said(
            "The fight is over: " + ("a draw." if won == DRAW else f"{options[won]} won."), (), "heading"
        )
    for step, pays in STEPS.items():
        for side in (each for each in SIDES if (each, step) not in live.now.earned):
            due = pays(live.now, side)
            pay = due if isinstance(due, Pay) else (yield from due)
            yield Earned(side, step, pay.why, pay.waagh, pay.teef, pay.promotion)
            if pay.waagh or pay.teef:
                earned = Purse(waagh=pay.waagh, teef=pay.teef)
                yield Said(f"{step}: {earned} to {live.now.side_name(side)} ({pay.why}).")
    if not live.now.finished:
        yield Settled()
        yield Said("All Boyz, gear and damage are replaced. Now sell, recruit and buy.", weight="key")


def earnings(fight: Fight, side: int) -> list[Entry]:
    """The lines for the tribe's ledger; none until every step is done."""
    rival = fight.side_name(1 - side)
    return [
        entry.model_copy(update={"what": f"{step} against {rival}: {entry.what}"})
        for (whose, step), entry in fight.earned.items()
        if fight.finished and whose == side and (entry.waagh or entry.teef)
    ]
