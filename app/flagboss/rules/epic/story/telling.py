"""Puts a battle's story together: two paragraphs for each turn, and the moments that it will be known by."""

from collections.abc import Iterator

from flagboss.rules.campaign.narrative import Narrative
from flagboss.rules.core.play import Play
from flagboss.rules.core.words import listed, many
from flagboss.rules.epic.battle import score
from flagboss.rules.epic.battle.state import Battle, Machine
from flagboss.rules.epic.story import fighting
from flagboss.rules.epic.story.incidents import retold
from flagboss.rules.epic.story.record import Sentence, Turn, read_turns

MOST_INCIDENTS = 4


def narrate(play: Play[Battle]) -> Narrative:
    battle, turns = play.state, read_turns(play)
    told = {number: _paragraphs(battle, turn) for number, turn in turns.items() if number or turn.deaths}
    return Narrative(told, tuple(_highlights(battle, turns)))


def _highlights(battle: Battle, turns: dict[int, Turn]) -> Iterator[str]:
    deaths = [death for turn in turns.values() for death in turn.deaths]
    for death in deaths:
        if fighting.ends_a_machine(battle, death):
            yield fighting.machine_death(battle, death, f" in turn {death.turn}" if death.turn else "")
    for dead in fighting.melees(battle, deaths)[:1]:
        if len(dead) >= fighting.BIG_MELEE:
            when = f"in turn {dead[0].turn}" if dead[0].turn else "at the very start"
            yield f"The big melee came {when}, when {fighting.melee(battle, dead)}."


def _paragraphs(battle: Battle, turn: Turn) -> tuple[str, ...]:
    """What happened, in order, and then how things stood."""
    action = [
        *fighting.machine_deaths(battle, turn.deaths),
        *fighting.other_killing(battle, turn.deaths),
        *[Sentence(order, text) for text, order in retold(turn.incidents).items()][:MOST_INCIDENTS],
    ]
    happened = [each.text for each in sorted(action, key=lambda each: each.order)]
    happened += filter(None, (_damage(turn.before.machine(each.id), each) for each in turn.after.machines))
    standing = [*_losses(battle, turn), *_objectives(turn)] if turn.after.turn else []
    return tuple(" ".join(sentences) for sentences in (happened, standing) if sentences)


def _damage(before: Machine, after: Machine) -> str:
    """What a machine that is still standing suffered in the turn."""
    if 0 in after.lost:
        return ""
    wrecked = [
        each.name.lower() for each in after.card.locations if each.id in after.wrecked - before.wrecked
    ]
    lost = [f"its {name}" for name in wrecked]
    if after.card.shields and before.shields and not after.shields:
        lost.insert(0, f"its {'last ' if before.most_shields > 1 else ''}{after.card.shields.noun.lower()}")
    clauses = [f"lost {listed(lost)}"] if lost else []
    if after.fires > before.fires:
        blaze = "on fire" if after.fires == 1 else f"with {after.fires} fires burning"
        clauses.append(f"ended the turn {blaze}")
    elif before.fires and not after.fires:
        clauses.append("got its fires out")
    return f"{after.name} {', and '.join(clauses)}." if clauses else ""


def _losses(battle: Battle, turn: Turn) -> Iterator[str]:
    lost = [sum(battle.pieces[each.who].side == side for each in turn.deaths) for side in (0, 1)]
    first, second = battle.side_name(0), battle.side_name(1)
    if all(lost):
        yield f"The turn cost {first} {many(lost[0], 'model')} and {second} {lost[1]}."
    elif any(lost):
        yield f"{second if lost[0] else first} came through the turn without losing a model."
    hit = {each.who for each in turn.deaths}
    gone = [
        each.name
        for each in turn.after.formations
        if each.id in hit and each.destroyed and len(each.units) > 1 and battle.pieces[each.id].destroyed
    ]
    if gone:
        yield f"Nothing was left of {listed(gone)}."
    for side in (0, 1):
        earlier = {card.name for card in score.broken_by(turn.before, side)}
        lasting = {card.name for card in score.broken_by(battle, side)}
        cards = [
            card
            for card in score.broken_by(turn.after, side)
            if card.tests_morale and card.name in lasting - earlier
        ]
        vp = sum(score.card_vp(battle, card) for card in cards)
        if cards:
            gain = f", handing {battle.side_name(side)} {vp} VP" if vp else ""
            yield f"{listed([card.name for card in cards])} broke{gain}."


def _objectives(turn: Turn) -> Iterator[str]:
    before, after = ([each.objectives.count(side) for side in (0, 1)] for each in (turn.before, turn.after))
    if before == after or not any(after):
        return
    ahead = int(after[1] > after[0])
    if after[0] == after[1]:
        yield f"Each side held {many(after[0], 'objective')}."
    else:
        leader, other = turn.after.side_name(ahead), turn.after.side_name(1 - ahead)
        yield f"{leader} held {many(after[ahead], 'objective')}, and {other} {after[1 - ahead] or 'none'}."
