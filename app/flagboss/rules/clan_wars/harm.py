"""From a roll to hits, and from hits to Duff, lost weapons and the dead."""

from collections.abc import Iterator
from dataclasses import dataclass

from flagboss.content.clan_wars.catalogue import Harm
from flagboss.content.clan_wars.handful import Handful, handful
from flagboss.content.model.figures import signed
from flagboss.rules.clan_wars.events import Counted, Damaged, Felled, Marked, Seated
from flagboss.rules.clan_wars.fight import (
    CARRYING,
    CURSED,
    HELPING,
    LOOTED,
    LOST,
    OUT,
    SIDES,
    SMOKE,
    STAND_IN,
    STUNNED,
    Fight,
    Fighter,
)
from flagboss.rules.clan_wars.rolling import toss
from flagboss.rules.clan_wars.tribe import GROT
from flagboss.rules.core.actions import stored_as
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Live, Procedure, choose, confirm
from flagboss.rules.core.requests import Choice
from flagboss.rules.core.words import many

FALL = Harm(id="fall", name="The fall", dice="OO", graze="S")
NOBODY = "nobody"
STUN = "S"


@dataclass(frozen=True)
class Blow:
    harm: Harm
    rolled: int
    attacker: str = ""
    """Nobody, for a hazard."""
    changes: tuple[tuple[str, int], ...] = ()
    """Each reason, and what it adds to the roll."""
    ranged: bool = False
    cover: bool = False


def land(live: Live[Fight], blow: Blow, target_id: str) -> Procedure[int]:
    """Sets the roll against armour and deals the hits. Returns how many."""
    fight = live.now
    target = fight.struck(fight.fighters[target_id])
    if fight.riderless(target):
        yield Said(f"{target.name} has no rider to take the {blow.rolled}: settle it by hand.", (target.id,))
        return 0
    changes = [*blow.changes, *_protection(fight, blow, target)]
    if CURSED in target.marks:
        changes.append(("curse", 1))
        yield Marked(target.id, CURSED, False)
    net = blow.rolled + sum(change for _, change in changes)
    for name, dice, question in _fields(fight, blow, target):
        by = fight.player(target)
        if net >= 0 and (not question or (yield from confirm(question, by, target.id))):
            stopped = yield from toss(name, dice, by, target.id)
            changes.append((name, -stopped))
            net -= stopped
    sums = "".join(f" {signed(change)} {why}" for why, change in changes if change)
    graze = f"a tie, so graze {blow.harm.graze}{STAND_IN}" if not net and blow.harm.graze else "no damage"
    outcome = many(net, "hit") if net > 0 else graze
    yield Said(f"{blow.harm.name} on {target.name}: {blow.rolled}{sums}: {outcome}.", (target.id,))
    if net > 0:
        yield from _duff(fight, blow.attacker, target, net)
        yield from wound(live, target.id, net, blow.attacker)
    elif net == 0:
        yield from _graze(live, blow.harm, target)
    return max(net, 0)


def _graze(live: Live[Fight], harm: Harm, target: Fighter) -> Procedure[None]:
    """Apply a graze. The other graze letters are left to the players."""
    if "pulls" in harm.traits:
        yield Said(f'{target.name} is pulled 4" towards the {harm.name}.', (target.id,), "key")
    if harm.graze == STUN and target.group != "kart":
        yield Marked(target.id, STUNNED)
        yield Said(f"{target.name} is stunned.", (target.id,))
        yield from drop_skrap(live.now, target.id)


def _protection(fight: Fight, blow: Blow, target: Fighter) -> Iterator[tuple[str, int]]:
    if "no-armour" in blow.harm.traits:
        return
    yield "armour", -fight.armour(target)
    attacker = fight.fighters.get(blow.attacker)
    sheltered = attacker and fight.cabin(target) == "open" and attacker.aboard != target.aboard
    if blow.cover or sheltered or (blow.ranged and SMOKE in target.marks):
        yield "cover", -1


def _fields(fight: Fight, blow: Blow, target: Fighter) -> Iterator[tuple[str, Handful, str]]:
    """Each thing that may soak up an attack: its name, its die, and what only the table knows."""
    if not blow.attacker:
        return
    for friend in fight.standing(target.side):
        own = friend is target
        if friend.has("powa-field") and blow.ranged:
            yield "Powa Field", handful("O"), "" if own else f'Is {target.name} within 3" of {friend.name}?'
        if friend.has("force-field") and (own or target.member.kind == GROT):
            yield "Force field", handful("O"), "" if own else f'Is {target.name} within 6" of {friend.name}?'
    if any("shield" in w.gear.traits and LOST.of(w.slot) not in target.marks for w in target.profile.weapons):
        yield "Shield", handful("o"), ""


def _duff(fight: Fight, attacker_id: str, target: Fighter, hits: int) -> Procedure[None]:
    attacker = fight.fighters.get(attacker_id)
    if not attacker or (side := fight.fights_for(attacker)) not in SIDES or side == fight.fights_for(target):
        return
    kart = target.group == "kart"
    if kart and not fight.crew(target):
        yield Said("An empty Kart earns no Duff.", (target.id,))
        return
    duff = hits * (2 if attacker.has("trophies") and not kart else 1)
    yield Counted(side, "duff", duff)
    yield Said(f"{duff} Duff to {fight.side_name(side)}.", (attacker.id,))


def wound(live: Live[Fight], who: str, hits: int, by: str = "") -> Procedure[None]:
    """Cross off hits, or heal them if negative."""
    fight = live.now
    fighter = fight.struck(fight.fighters[who])
    fatal = fight.killed_by(fighter)
    damage = min(max(fighter.damage + hits, 0), fatal)
    yield Damaged(fighter.id, damage)
    if fighter.group == "bomm" and hits > 0:
        yield from explode(live, fighter.id)
    elif damage == fatal and hits > 0:
        yield from put_out(live, fighter.id, STAND_IN, by)
    elif hits < 0 and fighter.out:
        yield Marked(fighter.id, OUT, False)
    elif fighter.group == "bot":
        for _ in range(hits):
            yield from _lose_a_weapon(live.now, fighter.id)


@stored_as("explode", "who")
def explode(live: Live[Fight], who: str) -> Procedure[None]:
    """Set off a Tinbom, which leaves nothing to loot."""
    bomm = live.now.fighters[who]
    if bomm.out:
        return
    gear = live.now.catalogue.gear[bomm.member.kind]
    yield Marked(who, OUT)
    yield Marked(who, LOOTED)
    yield Seated(who)
    yield Counted(bomm.side, gear.id, 1)
    yield Said(f"{bomm.name} blows up.", (who,), "key")
    rolled = yield from toss(bomm.name, handful(gear.dice), bomm.side, who)
    yield from spread(live, Blow(gear, rolled, who), bomm.side, who)


def reseat(live: Live[Fight], who: str, kart: str = "", seat: str = "") -> Procedure[None]:
    """Move him to a seat, or out of one. A rider has one more hit, and dies if he dismounts without it."""
    yield Seated(who, kart, seat)
    fighter = live.now.fighters[who]
    if fighter.damage >= live.now.killed_by(fighter) and not fighter.out:
        yield Said(f"{fighter.name} is too badly hurt to last out of the saddle.", (who,))
        yield from put_out(live, who, STAND_IN)


def _lose_a_weapon(fight: Fight, who: str) -> Procedure[None]:
    bot = fight.fighters[who]
    if left := {each.slot: each.name for each in bot.profile.weapons if LOST.of(each.slot) not in bot.marks}:
        slot = yield from choose(f"Which weapon does {bot.name} lose?", left, 1 - bot.side, who)
        yield Marked(who, LOST.of(slot))
        yield Said(f"{bot.name} loses its {left[slot]}.", (who,))


def put_out(live: Live[Fight], who: str, mark: str = "", by: str = "") -> Procedure[None]:
    fighter = live.now.fighters[who]
    if fighter.out:
        return
    crew = live.now.crew(fighter)
    yield Marked(who, OUT)
    yield Felled(who, by)
    yield Said(
        f"{fighter.name} is {'wrecked' if fighter.group == 'kart' else 'killed'}{mark}.", (who,), "key"
    )
    yield from drop_skrap(live.now, who)
    for each in (*crew, fighter) if fighter.aboard else crew:
        yield from reseat(live, each.id)
    for each in crew:
        if fighter.has("flier") and each.seat == "driva":
            yield from suffer(live, FALL, each.id)


def drop_skrap(fight: Fight, who: str) -> Procedure[None]:
    if fight.fighters[who].carries_skrap:
        yield from let_go(fight, who)
        yield Said(f"{fight.fighters[who].name} drops the Skrap.", (who,))


def let_go(fight: Fight, who: str) -> Procedure[None]:
    """Free whoever carries this fighter's Skrap: both of them, if it is two Grots."""
    helped = (mark.detail for mark in fight.fighters[who].marks if mark.kind == HELPING)
    carrier = next(helped, who)
    yield Marked(carrier, CARRYING, False)
    for each in fight.fighters.values():
        if HELPING.of(carrier) in each.marks:
            yield Marked(each.id, HELPING.of(carrier), False)


def suffer(live: Live[Fight], harm: Harm, who: str) -> Procedure[None]:
    """Apply a damage roll that is nobody's attack."""
    victim = live.now.fighters[who]
    by = live.now.player(victim)
    blow = Blow(harm, (yield from toss(f"{harm.name} on {victim.name}", handful(harm.dice), by, who)))
    yield from land(live, blow, who)
    yield from spread(live, blow, by, who)


def spread(live: Live[Fight], blow: Blow, side: int, *caught: str) -> Procedure[None]:
    """Apply one roll to each model under an area."""
    while "area" in blow.harm.traits and blow.rolled:
        others = {k: each.name for k, each in live.now.fighters.items() if not each.out and k not in caught}
        if not others:
            return
        title, hint = f"Who else does {blow.harm.name} catch?", f"The same roll counts for each{STAND_IN}"
        picked = yield Choice(title, {NOBODY: "Nobody", **others}, side=side, hint=hint, optional=True)
        if picked == NOBODY:
            return
        yield from land(live, blow, picked)
        caught = (*caught, picked)
