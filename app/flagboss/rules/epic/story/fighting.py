"""Sentences for a turn's killing: the end of each war machine, the melees and the deadliest shooting."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from flagboss.rules.core.words import listed, many
from flagboss.rules.epic.battle.state import Battle, Machine
from flagboss.rules.epic.story.record import Death, Sentence

MOST_MELEES, MOST_SHOOTERS, MOST_VICTIMS = 2, 3, 2
QUIET_TURN, WORTH_TELLING = 8, 3
"""In a turn with more dead than the first, a deed needs as many as the second to be told."""
BIG_MELEE = 4
"""The fewest dead that make a melee one to remember."""
AT_TROOPS = ("cut down", "gunned down", "mowed down")
AT_ARMOUR = ("took out", "shot up", "picked off")


def ends_a_machine(battle: Battle, death: Death) -> bool:
    """A train ends with its engine."""
    return isinstance(battle.pieces[death.who], Machine) and death.model == 0


def machine_deaths(battle: Battle, deaths: Sequence[Death]) -> Iterator[Sentence]:
    for death in (each for each in deaths if ends_a_machine(battle, each)):
        caught = [each for each in deaths if each.by == death.who and each.manner == "blast"]
        aftermath = f" The blast took {victims(battle, caught)} with it." if caught else ""
        yield Sentence(death.order, machine_death(battle, death) + aftermath)


def machine_death(battle: Battle, death: Death, when: str = "") -> str:
    """`when`, such as " in turn 3", goes into the sentence."""
    name = battle.pieces[death.who].name
    killer = battle.pieces[death.by].name if death.by not in ("", death.who) else ""
    place = death.location.lower()
    if death.manner == "fire":
        return _burning(battle, death, killer, when)
    if not killer:
        return f"{name} went down{when}."
    if death.manner == "blast":
        return f"{name} stood too close to {killer}, and died in the explosion{when}."
    if death.manner == "melee":
        return f"{killer} tore {name} apart in close combat{when}."
    hit = f"a hit to the {place}" if place else ""
    means = " from ".join(filter(None, (hit, death.weapon and f"the {death.weapon}")))
    return f"{killer} destroyed {name}{when}{means and f', with {means}'}."


def _burning(battle: Battle, death: Death, killer: str, when: str) -> str:
    """Machines that stand next to each other in an army get different words."""
    name = battle.pieces[death.who].name
    blaze = f"{death.fires} fires raging" if death.fires > 1 else "a fire out of control"
    if [each.id for each in battle.machines].index(death.who) % 2:
        return f"{f'Set alight by {killer}, ' if killer else ''}{name} burned out{when} with {blaze}."
    return f"With {blaze}, {name} burned to a wreck{when}{f'; {killer} had set it alight' if killer else ''}."


def melees(battle: Battle, deaths: Iterable[Death]) -> list[list[Death]]:
    """The dead of each fight between two enemies, the bloodiest first."""
    fought = (each for each in deaths if each.manner == "melee" and _by_an_enemy(battle, each))
    return _largest_first(fought, lambda death: (death.turn, frozenset((death.who, death.by))))


def melee(battle: Battle, dead: Sequence[Death]) -> str:
    """Who had the better of it, and the cost to both."""
    loser = Counter(death.who for death in dead).most_common(1)[0][0]
    theirs = [death for death in dead if death.who == loser]
    own = [death for death in dead if death.who != loser]
    winner, beaten = battle.pieces[theirs[0].by].name, battle.pieces[loser].name
    if len(own) == len(theirs):
        return f"{winner} and {beaten} fought each other to a standstill, losing {len(own)} apiece"
    if len(battle.pieces[loser].units) == 1:
        return f"{winner} overran {beaten}"
    cost = f"for the loss of {len(own)}" if own else "without loss"
    verb = "tore into" if len(theirs) >= BIG_MELEE else "got the better of"
    return f"{winner} {verb} {beaten}, killing {_count(battle, theirs)} {cost}"


def other_killing(battle: Battle, deaths: Sequence[Death]) -> Iterator[Sentence]:
    """All but the war machines' ends and their blasts, and only as much as a reader will want."""
    ended = {each.who for each in deaths if ends_a_machine(battle, each)}
    rest = [
        each for each in deaths if each.who not in ended and not (each.manner == "blast" and each.by in ended)
    ]
    least = WORTH_TELLING if len(deaths) > QUIET_TURN else 1

    def notable(groups: Iterable[list[Death]], most: int) -> list[list[Death]]:
        ranked = sorted(groups, key=lambda dead: -_weight(battle, dead))
        return [dead for dead in ranked[:most] if _weight(battle, dead) >= least]

    if fights := notable(melees(battle, rest), MOST_MELEES):
        told = ". In another fight, ".join(melee(battle, dead) for dead in fights)
        yield Sentence(fights[0][0].order, f"In close combat, {told}.")
    shot = (each for each in rest if each.manner != "melee" and _by_an_enemy(battle, each))
    for place, dead in enumerate(notable(_largest_first(shot, lambda death: death.by), MOST_SHOOTERS)):
        yield Sentence(dead[0].order, _shooting(battle, dead, place + dead[0].turn))
    friendly = (each for each in rest if each.by not in ("", each.who) and not _by_an_enemy(battle, each))
    for dead in notable(_largest_first(friendly, lambda death: death.by), 1):
        killer = battle.pieces[dead[0].by].name
        yield Sentence(dead[0].order, f"Friendly fire from {killer} killed {victims(battle, dead)}.")
    unclaimed = (each for each in rest if each.by in ("", each.who))
    for dead in notable(_largest_first(unclaimed, lambda death: battle.pieces[death.who].side), 2):
        side = battle.side_name(battle.pieces[dead[0].who].side)
        yield Sentence(dead[-1].order, f"{side} lost {victims(battle, dead)}.")


def _weight(battle: Battle, dead: Iterable[Death]) -> int:
    """A model that is a unit by itself is worth telling alone."""
    return sum(WORTH_TELLING if _is_whole(battle, each) else 1 for each in dead)


def _is_whole(battle: Battle, death: Death) -> bool:
    return len(battle.pieces[death.who].units) == 1 or ends_a_machine(battle, death)


def _shooting(battle: Battle, dead: Sequence[Death], variety: int) -> str:
    killer = battle.pieces[dead[0].by]
    if any(each.manner != "shot" for each in dead):
        return f"{killer.name} accounted for {victims(battle, dead)}."
    verbs = AT_TROOPS if _all_troops(battle, dead) else AT_ARMOUR
    weapons = {each.weapon for each in dead}
    only = weapons.pop() if len(weapons) == 1 and isinstance(killer, Machine) else ""
    deed = f"{verbs[variety % len(verbs)]} {victims(battle, dead)}"
    return f"{killer.name} opened up with its {only} and {deed}." if only else f"{killer.name} {deed}."


def victims(battle: Battle, dead: Sequence[Death]) -> str:
    """Lone models by name, then the rest by number: "Old Grudge and 6 stands from Warriors"."""
    whole = {each.who: battle.pieces[each.who].name for each in dead if _is_whole(battle, each)}
    rest = [each for each in dead if each.who not in whole]
    pieces = [battle.pieces[group[0].who] for group in _largest_first(rest, lambda death: death.who)]
    if not pieces:
        return listed(list(whole.values()))
    if len(pieces) > MOST_VICTIMS:
        others = f"{_count(battle, rest)} across {len(pieces)} units, {pieces[0].name} among them"
    elif len(rest) == sum(len(piece.units) for piece in pieces):
        others = f"the whole of {listed([piece.name for piece in pieces])}"
    else:
        others = f"{_count(battle, rest)} from {listed([piece.name for piece in pieces])}"
    return listed([*whole.values(), others])


def _count(battle: Battle, dead: Sequence[Death]) -> str:
    if all(isinstance(battle.pieces[each.who], Machine) for each in dead):
        noun = "car"
    else:
        noun = "stand" if _all_troops(battle, dead) else "model"
    return f"a {noun}" if len(dead) == 1 else many(len(dead), noun)


def _all_troops(battle: Battle, dead: Iterable[Death]) -> bool:
    return all(battle.pieces[each.who].units[each.model].is_troops for each in dead)


def _by_an_enemy(battle: Battle, death: Death) -> bool:
    return death.by in battle.pieces and battle.pieces[death.by].side != battle.pieces[death.who].side


def _largest_first(deaths: Iterable[Death], key: Callable[[Death], Hashable]) -> list[list[Death]]:
    groups: dict[Hashable, list[Death]] = defaultdict(list)
    for death in deaths:
        groups[key(death)].append(death)
    return sorted(groups.values(), key=len, reverse=True)
