"""Shooting and melee."""

from dataclasses import dataclass, replace

from flagboss.content.clan_wars.catalogue import Harm
from flagboss.content.clan_wars.handful import Handful
from flagboss.rules.clan_wars.events import Counted, Marked
from flagboss.rules.clan_wars.fight import (
    BASHA,
    FAILED,
    LOST,
    SMOKE,
    SPENT,
    STAND_IN,
    THIS_TURN,
    Fight,
    Fighter,
)
from flagboss.rules.clan_wars.harm import Blow, land, put_out, spread
from flagboss.rules.clan_wars.profile import Weapon
from flagboss.rules.clan_wars.rolling import Reroll, own_rerolls, risk
from flagboss.rules.core.actions import stored_as
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Live, Procedure, choose, confirm

RANGE_STEP, BUMPY_STEP = 12, 8
FAILS_ON = 2
BARE_HANDS = "bare"
FIXED_IT = Key[int]("fixed-a-fail")
SHOOTY_HOLE = "shooty-hole"
AT_A_HOLE = THIS_TURN.of("at-a-shooty-hole")


@dataclass(frozen=True)
class Shot:
    """What only the table knows."""

    inches: int = 0
    cover: bool = False
    moved: bool = False
    """The shooter, or the Kart that he is in."""
    plus: int = 0
    """For whatever the base rules add, such as +P."""


def trouble(fight: Fight, fighter: Fighter, weapon: Weapon) -> str:
    """Why it should not be used now, if there is a reason."""
    if weapon.gear.group == "stikkbom" and fight.stikkbomz_left(fighter.side, weapon.gear.id) <= 0:
        return "none left"
    reasons = {LOST.of(weapon.slot): "lost", FAILED.of(weapon.slot): "failed", SPENT.of(weapon.slot): "spent"}
    return next((word for mark, word in reasons.items() if mark in fighter.marks), "")


def range_step(fighter: Fighter, moved: bool) -> int:
    """The length of each range band. It is shorter for the passengers of a Kart that has moved."""
    return BUMPY_STEP if moved and fighter.aboard else RANGE_STEP


def _weapon(fight: Fight, fighter: Fighter, slot: str) -> Weapon | None:
    return next((each for each in fight.weapons(fighter) if each.slot == slot), None)


def _has_a_hole(fight: Fight, shooter: Fighter, weapon: Weapon) -> bool:
    """Whether he is shut in a Kart with a Shooty Hole that nobody else has used this turn."""
    if fight.cabin(shooter) != "closed" or weapon.gear.group != "gun":
        return False
    kart = fight.fighters[shooter.aboard]
    taken = sum(AT_A_HOLE in each.marks for each in fight.crew(kart) if each.id != shooter.id)
    return taken < sum(item.gear == SHOOTY_HOLE for item in kart.member.items)


def _advise(
    fight: Fight, attacker: Fighter, weapon: Weapon | None, target: Fighter, through_hole: bool = False
) -> Procedure[None]:
    why = weapon and trouble(fight, attacker, weapon)
    exposed = (target,) if through_hole else (attacker, target)
    doubts = (
        why and weapon and f"{weapon.name}: {why}",
        attacker.carries_skrap and not attacker.has("lugga") and f"{attacker.name} is carrying Skrap",
        *(f"{e.name} is in a closed space" for e in exposed if fight.cabin(e) == "closed"),
    )
    for doubt in filter(None, doubts):
        yield Said(f"Played anyway: {doubt}.", (attacker.id,))


@stored_as("shoot", "who", "slot", "at", "shot")
def shoot(live: Live[Fight], who: str, slot: str, at: str, shot: Shot) -> Procedure[None]:
    fight = live.now
    shooter, target = fight.fighters[who], fight.fighters[at]
    if not (weapon := _weapon(fight, shooter, slot)):
        return
    gear, side = weapon.gear, fight.player(shooter, target)
    yield Said(f"{shooter.name} attacks {target.name} with {weapon.name}.", (who, at))
    if through_hole := _has_a_hole(fight, shooter, weapon):
        yield Marked(who, AT_A_HOLE)
    yield from _advise(fight, shooter, weapon, target, through_hole)
    if 0 < gear.reach < shot.inches:
        yield Said(f'Played anyway: {weapon.name} reaches only {gear.reach}".', (who,))
    mishap, rerolls = FAILS_ON if gear.fail else 0, _shooting_rerolls(fight, shooter)
    rolled, fails = yield from risk(live, weapon.name, weapon.dice, side, who, mishap, rerolls)
    yield from _use_up(shooter, weapon)
    fails = fails and (yield from _fail(live, who, weapon, side))
    blow = Blow(gear, rolled, who, _changes(shooter, weapon, shot), ranged=True, cover=shot.cover)
    if fails and gear.group == "stikkbom":
        yield Said(f"It goes off in the hand of {shooter.name}.", (who,), "key")
        blow, target = replace(blow, changes=(), cover=False), shooter
    if "traktor" in gear.traits and target.group == "boy":
        yield Said(f'{target.name} is moved {rolled}" as KB, and not hurt.', (at,))
        return
    hits = yield from land(live, blow, target.id)
    if fails and "deadly" in gear.traits:
        yield from put_out(live, who)
    if not hits and shooter.has("bakkup"):
        yield Said("Bakkup: a free attack with another gun.", (who,))
    yield from spread(live, blow, side, target.id)


def _changes(shooter: Fighter, weapon: Weapon, shot: Shot) -> tuple[tuple[str, int], ...]:
    steps = 0 if "no-range" in weapon.gear.traits else shot.inches // range_step(shooter, shot.moved)
    steady = shooter.has("skope") and not shot.moved
    return ("range", -max(steps - 1 if steady else steps, 0)), ("by hand", shot.plus)


def _shooting_rerolls(fight: Fight, shooter: Fighter) -> list[Reroll]:
    runts = [Reroll('Ammo Runt within 6"', e.id) for e in fight.standing(shooter.side) if e.has("ammo")]
    eye = [Reroll("Bionik Eye")] if shooter.has("reroll-shots") else []
    return [*eye, *runts, *own_rerolls(shooter), *_venty(shooter)]


def _venty(fighter: Fighter) -> list[Reroll]:
    return [Reroll("Venty", only_on_mishap=True)] if fighter.has("venty") else []


def _use_up(shooter: Fighter, weapon: Weapon) -> Procedure[None]:
    gear = weapon.gear
    if gear.group == "stikkbom":
        yield Counted(shooter.side, gear.id, 1)
    if weapon.once or "chuck" in gear.traits:
        yield Marked(shooter.id, SPENT.of(weapon.slot))
    if gear.group == "eavy" and shooter.has("smoky"):
        yield Marked(shooter.id, SMOKE)
        yield Said(f"Smoke covers {shooter.name} for the turn.", (shooter.id,))


def _fail(live: Live[Fight], who: str, weapon: Weapon, side: int) -> Procedure[bool]:
    """Make the weapon fail. False if a Mekboy cancels it."""
    mates = live.now.standing(live.now.fighters[who].side)
    mek = next((e for e in mates if e.has("no-fail") and FIXED_IT not in e.marks), None)
    if mek and (
        yield from confirm(f"{weapon.name} fails. Does {mek.name} cancel it?", side, who, "Once a fight")
    ):
        yield Marked(mek.id, FIXED_IT)
        yield Said(f"{mek.name} cancels the fail.", (who, mek.id))
        return False
    if weapon.slot == BASHA:
        weapon = yield from _gun_swung(live.now, who, weapon, side)
    if weapon.gear.group != "stikkbom":
        yield Marked(who, FAILED.of(weapon.slot))
    letter = f": apply {weapon.gear.fail}" if weapon.gear.fail else ""
    yield Said(f"{weapon.name} fails{letter}.", (who,), "key")
    return True


def _gun_swung(fight: Fight, who: str, basha: Weapon, side: int) -> Procedure[Weapon]:
    """Ask which gun has failed as a Basha. With the last of them, the Basha is gone too."""
    fighter = fight.fighters[who]
    ready = {each.slot: each for each in fighter.clubs if not trouble(fight, fighter, each)}
    if not ready:
        return basha
    names = {slot: each.name for slot, each in ready.items()}
    slot = yield from choose(f"Which gun did {fighter.name} swing?", names, side, who)
    if len(ready) == 1:
        yield Marked(who, FAILED.of(BASHA))
    return ready[slot]


@stored_as("melee", "who", "slot", "at", "plus")
def melee(live: Live[Fight], who: str, slot: str, at: str, plus: int = 0) -> Procedure[None]:
    """Fight a round of melee. As a stand-in for the base rules, the winner's margin goes against armour."""
    fight = live.now
    attacker, defender = (fight.struck(fight.fighters[each]) for each in (who, at))
    weapon = _weapon(fight, attacker, slot)
    yield Said(f"{attacker.name} fights {defender.name}{STAND_IN}.", (attacker.id, defender.id))
    yield from _advise(fight, attacker, weapon, defender)
    attack = plus + (yield from _swing(live, attacker, weapon, defender, attacking=True))
    ready = [w for w in fight.weapons(defender) if w.strikes and not trouble(fight, defender, w)]
    options = {each.slot: each.name for each in ready} or {BARE_HANDS: "Nothing"}
    side = fight.player(defender, attacker)
    picked = yield from choose(f"What does {defender.name} fight back with?", options, side, defender.id)
    parry = _weapon(fight, defender, picked)
    defence = yield from _swing(live, defender, parry, attacker, attacking=False)
    if attack == defence:
        yield Said(f"{attack} each: neither wins.", (attacker.id, defender.id))
        return
    winner, used, loser = (attacker, weapon, defender) if attack > defence else (defender, parry, attacker)
    yield Said(f"{winner.name} wins, {max(attack, defence)} to {min(attack, defence)}.", (winner.id,))
    harm = used.gear if used else Harm(id=BARE_HANDS, name="Melee")
    yield from land(live, Blow(harm, abs(attack - defence), winner.id), loser.id)


def _swing(
    live: Live[Fight], fighter: Fighter, weapon: Weapon | None, foe: Fighter, attacking: bool
) -> Procedure[int]:
    base, side = live.now.base_melee(fighter, attacking), live.now.player(fighter, foe)
    traits, rerolls = weapon.gear.traits if weapon else (), own_rerolls(fighter)
    if weapon and "reroll" in traits:
        rerolls.insert(0, Reroll(weapon.name))
    title, total, dice = f"{fighter.name} in melee", 0, base
    if weapon and "pistol" in traits:
        # A pistol fails on its own dice only, so they are rolled apart.
        total, _ = yield from risk(live, title, base, side, fighter.id, 0, rerolls)
        title, dice = weapon.name, weapon.melee_dice
    elif weapon:
        title, dice = f"{fighter.name} with {weapon.name}", base + weapon.dice
    if "shield" in traits and not attacking:
        dice += Handful(plus=2)
    mishap = FAILS_ON if {"pistol", "improvised"} & set(traits) else 0
    rerolls += _venty(fighter) if mishap else []
    rolled, fails = yield from risk(live, title, dice, side, fighter.id, mishap, rerolls)
    if weapon and fails:
        yield from _fail(live, fighter.id, weapon, side)
    return total + rolled
