"""Blips, and what lies under them."""

from flagboss.content.clan_wars.handful import handful
from flagboss.rules.clan_wars.attacks import BARE_HANDS, Shot, melee, shoot
from flagboss.rules.clan_wars.events import Ambushed, Counted, HazardFound, Marked
from flagboss.rules.clan_wars.fight import (
    CARRYING,
    CURSED,
    HELPING,
    KNOCKED_OUT,
    STUNNED,
    WILD,
    Fight,
    Fighter,
)
from flagboss.rules.clan_wars.harm import drop_skrap, let_go, suffer
from flagboss.rules.clan_wars.rolling import toss
from flagboss.rules.clan_wars.tribe import GROT
from flagboss.rules.core.actions import stored_as
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Live, Procedure, choose, confirm

BLIPS = {"loot": "Loot", "skrap": "Skrap", "trap": "Trap", "ambush": "Ambush", "hazard": "Hazard"}


def picks_up(fighter: Fighter) -> bool:
    return fighter.group == "boy" or fighter.has("grabby")


@stored_as("reveal_blip", "who")
def reveal_blip(live: Live[Fight], who: str) -> Procedure[None]:
    fight, finder = live.now, live.now.fighters[who]
    by = fight.player(finder)
    blip = yield from choose(f"What does {finder.name} find?", BLIPS, by, who)
    yield Said(f"{finder.name} turns over a blip: {BLIPS[blip]}.", (who,))
    if blip == "trap":
        yield from _trap(live, who)
    elif blip == "ambush":
        yield from _ambush(live, who)
    elif blip == "hazard":
        chart = {key: f"{n}: {each.name}" for n, (key, each) in enumerate(fight.catalogue.hazards.items(), 1)}
        hazard = yield from choose("Which hazard?", chart, by, who, 'It stays, with a 2" area')
        yield HazardFound(hazard)
        yield from enter_hazard(live, who, hazard)
    elif picks_up(finder) and (yield from confirm(f"Pick up the {BLIPS[blip]} now?", by, who, "An action")):
        yield from pick_up(live, who, blip)


@stored_as("pick_up", "who", "token")
def pick_up(live: Live[Fight], who: str, token: str) -> Procedure[None]:
    fighter = live.now.fighters[who]
    if token == "skrap" and fighter.member.kind == GROT:
        yield from _lift_together(live.now, fighter)
    else:
        yield Said(f"{fighter.name} picks up {BLIPS[token]}.", (who,))
    if token == "skrap" and fighter.group == "boy":
        yield Marked(who, CARRYING)
    else:
        yield Counted(live.now.player(fighter), token, 1)


def _lift_together(fight: Fight, grot: Fighter) -> Procedure[None]:
    grots = (each for each in fight.standing(grot.side) if each.member.kind == GROT and each.id != grot.id)
    if free := {each.id: each.name for each in grots if not each.carries_skrap}:
        mate = yield from choose(f"Which Grot helps {grot.name}?", free, grot.side, grot.id)
        yield Marked(mate, HELPING.of(grot.id))
        yield Said(f"{grot.name} and {free[mate]} pick up Skrap.", (grot.id, mate))
    else:
        yield Said(f"{grot.name} picks up Skrap. Played anyway: it takes two Grots.", (grot.id,))


@stored_as("put_down_skrap", "who", "safe")
def put_down_skrap(live: Live[Fight], who: str, safe: bool) -> Procedure[None]:
    """Drop the Skrap that he carries. It is safe on a Kart of his own, or off the board."""
    fighter = live.now.fighters[who]
    if safe and fighter.carries_skrap:
        yield from let_go(live.now, who)
        yield Counted(fighter.side, "skrap", 1)
        yield Said(f"{fighter.name} gets the Skrap away safely.", (who,))
    yield from drop_skrap(live.now, who)


def _trap(live: Live[Fight], who: str) -> Procedure[None]:
    fight = live.now
    victim = fight.struck(fight.fighters[who])
    armour, cursed = fight.armour(victim), CURSED in victim.marks
    rolled = yield from toss(f"Trap against armour {armour}", handful("OO"), fight.player(victim), who)
    if cursed:
        yield Marked(victim.id, CURSED, False)
    stunned = rolled + (1 if cursed else 0) > armour
    yield Said(
        f"{victim.name} {'is stunned, and ' if stunned else ''}stops; on an upper level, drops one.", (who,)
    )
    if stunned:
        yield Marked(victim.id, STUNNED)
        yield from drop_skrap(live.now, victim.id)


def _ambush(live: Live[Fight], who: str) -> Procedure[None]:
    yield Ambushed(len(live.now.of(WILD)) + 1)
    mutie, victim = live.now.of(WILD)[-1], live.now.fighters[who]
    yield Said(f"{mutie.name} appears beside {victim.name}: an attack, then a half move.", (who,), "key")
    deeds = {"shoot": "Shoots", "melee": "Fights", "wait": "Waits"}
    deed = yield from choose(f"What does {mutie.name} do?", deeds, live.now.player(mutie, victim), mutie.id)
    if deed == "shoot":
        yield from shoot(live, mutie.id, mutie.profile.weapons[0].slot, who, Shot())
    elif deed == "melee":
        yield from melee(live, mutie.id, BARE_HANDS, who)


@stored_as("enter_hazard", "who", "hazard")
def enter_hazard(live: Live[Fight], who: str, hazard: str) -> Procedure[None]:
    """Roll for a hazard, on moving into its area or staying there."""
    harm, victim = live.now.catalogue.hazards[hazard], live.now.fighters[who]
    if victim.out or victim.side == WILD or KNOCKED_OUT in victim.marks:
        yield Said(f"{harm.name} does nothing to {victim.name}.", (who,))
        return
    yield Said(f"{victim.name} is in the {harm.name}. {harm.text}".strip(), (who,))
    if "curse" in harm.traits:
        yield Marked(live.now.struck(victim).id, CURSED)
    if "spark" in harm.traits and not (
        yield from toss("A spark", handful("o"), live.now.player(victim), who)
    ):
        yield Said("The fuel does not catch.", (who,))
    elif harm.dice:
        yield from suffer(live, harm, who)


ACTIONS = (reveal_blip, pick_up, put_down_skrap, enter_hazard)
