"""Turns, seats, and setting anything by hand."""

from flagboss.content.clan_wars.handful import Handful
from flagboss.content.model.figures import signed
from flagboss.rules.clan_wars import harm
from flagboss.rules.clan_wars.events import (
    Counted,
    Damaged,
    DeathChosen,
    Marked,
    TurnBegan,
)
from flagboss.rules.clan_wars.fight import (
    BASHA,
    FAILED,
    HIDDEN,
    KNOCKED_OUT,
    LOST,
    MARKS,
    OUT,
    SPENT,
    STUNNED,
    TOKENS,
    WOUNDED,
    Fight,
)
from flagboss.rules.clan_wars.legality import problems
from flagboss.rules.clan_wars.profile import SEATS, shoutin_cards
from flagboss.rules.clan_wars.rolling import toss
from flagboss.rules.clan_wars.tribe import GROT
from flagboss.rules.core.actions import stored_as
from flagboss.rules.core.events import DiceChosen, Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Live, Procedure, choose
from flagboss.rules.core.words import many


@stored_as("next_turn")
def next_turn(live: Live[Fight]) -> Procedure[None]:
    fight = live.now
    yield TurnBegan(fight.turn + 1)
    yield Said(f"Turn {fight.turn + 1}", weight="heading")
    for tribe in () if fight.turn else fight.setup.tribes:
        if cards := shoutin_cards(fight.catalogue, tribe):
            drawn = many(cards, "more Shoutin' card")
            free = fight.catalogue.clans[tribe.clan].trait == "shoutin"
            yield Said(
                f"{tribe.title}: {drawn}, each the pick of three" + (" (one of any)" if free else "") + "."
            )
        if psykers := sum(member.oddboy == "weirdboy" for member in tribe.members):
            yield Said(f"{tribe.title}: {many(psykers, 'random Psy card')}.")
        if found := problems(fight.catalogue, tribe):
            yield Said(f"{tribe.title}, played anyway: {' '.join(each.text for each in found)}")


@stored_as("board", "who")
def board(live: Live[Fight], who: str) -> Procedure[None]:
    """Put him aboard a Kart of either side, since an empty one can be hijacked."""
    fight, boy = live.now, live.now.fighters[who]
    karts = {key: each.name for key, each in fight.fighters.items() if each.group == "kart" and not each.out}
    if not karts:
        return
    kart = fight.fighters[(yield from choose(f"{boy.name} boards what?", karts, boy.side, who))]
    taken = [each.seat for each in fight.crew(kart) if each is not boy]
    free = {seat: SEATS[seat] for seat, room in kart.profile.seats.items() if room > taken.count(seat)}
    seat = yield from choose("Which seat?", free or {"open": SEATS["open"]}, boy.side, who)
    verb = "hijacks" if kart.side != boy.side and not taken else "boards"
    yield Said(f"{boy.name} {verb} {kart.name}: {SEATS[seat]}.", (who, kart.id))
    if not free:
        yield Said(f"Played anyway: {kart.name} is full.", (who,))
    if seat == "driva" and (boy.member.kind == GROT or boy.has("heavy") or boy.has("big")):
        yield Said("Played anyway: a Driva cannot be a Grot, Heavy or Big.", (who,))
    yield from harm.reseat(live, who, kart.id, seat)


@stored_as("get_out", "who")
def get_out(live: Live[Fight], who: str) -> Procedure[None]:
    yield Said(f"{live.now.fighters[who].name} gets out.", (who,))
    yield from harm.reseat(live, who)


@stored_as("change_hits", "who", "hits")
def change_hits(live: Live[Fight], who: str, hits: int) -> Procedure[None]:
    """Correct a fighter's hits by hand, which earns no Duff."""
    yield Said(f"{live.now.fighters[who].name}: {signed(-hits)} to its hits, by hand.", (who,))
    yield from harm.wound(live, who, hits)


@stored_as("set_out", "who", "out")
def set_out(live: Live[Fight], who: str, out: bool) -> Procedure[None]:
    fighter = live.now.fighters[who]
    if out:
        yield from harm.put_out(live, who)
        return
    yield Said(f"{fighter.name} is back in the fight.", (who,))
    yield Marked(who, OUT, False)
    yield Damaged(who, min(fighter.damage, live.now.killed_by(fighter) - 1))


@stored_as("set_mark", "who", "mark", "on")
def set_mark(live: Live[Fight], who: str, mark: str, on: bool) -> Procedure[None]:
    fighter = live.now.fighters[who]
    yield Said(f"{fighter.name} is {'' if on else 'no longer '}{MARKS[Key(mark)]}.", (who,))
    yield Marked(who, Key(mark), on)
    if on and mark in (STUNNED, KNOCKED_OUT):
        yield from harm.drop_skrap(live.now, who)
    if on and mark in (WOUNDED, HIDDEN) and fighter.has("tough"):
        yield Said(live.now.catalogue.traits["tough"], (who,))


@stored_as("set_weapon", "who", "slot", "ready")
def set_weapon(live: Live[Fight], who: str, slot: str, ready: bool) -> Procedure[None]:
    fight, fighter = live.now, live.now.fighters[who]
    weapon = next(each for each in fight.weapons(fighter) if each.slot == slot)
    yield Said(f"{fighter.name}: {weapon.name} is {'ready' if ready else 'out of use'}.", (who,))
    if weapon.gear.group == "stikkbom":
        left = fight.stikkbomz_left(fighter.side, slot)
        yield Counted(fighter.side, slot, left - 1 if ready else left)
    elif not ready:
        yield Marked(who, LOST.of(slot))
    else:
        for mark in (LOST.of(slot), FAILED.of(slot), SPENT.of(slot)):
            yield Marked(who, mark, False)
        if weapon in fighter.clubs:
            yield Marked(who, FAILED.of(BASHA), False)


@stored_as("change_tokens", "side", "token", "change")
def change_tokens(live: Live[Fight], side: int, token: str, change: int) -> Procedure[None]:
    if live.now.count(side, token) + change >= 0:
        yield Counted(side, token, change)
        yield Said(f"{live.now.side_name(side)}: {signed(change)} {TOKENS[token]}, by hand.")


@stored_as("roll_any", "side", "dice")
def roll_any(live: Live[Fight], side: int, dice: Handful) -> Procedure[None]:
    """Roll any dice, for what the scenario or the base rules ask, such as a Mind Blast."""
    yield from toss("A roll", dice, side)


@stored_as("choose_dice", "side", "app")
def choose_dice(live: Live[Fight], side: int, app: bool) -> Procedure[None]:
    yield DiceChosen(side, app)
    yield Said(f"{live.now.side_name(side)}: {'app' if app else 'own'} dice.")


@stored_as("choose_death", "last_hit_kills")
def choose_death(live: Live[Fight], last_hit_kills: bool) -> Procedure[None]:
    yield DeathChosen(last_hit_kills)
    yield Said(f"From now on a model is killed {'at' if last_hit_kills else 'below'} 0 hits.")


ACTIONS = (
    next_turn, board, get_out, change_hits, set_out, set_mark, set_weapon, change_tokens, roll_any,
    choose_dice, choose_death,
)  # fmt: skip
