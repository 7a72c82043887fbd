"""Morale: who must check, what helps them, falling back and rout."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, confirm
from flagboss.rules.core.requests import Roll, Skipped
from flagboss.rules.core.words import doing
from flagboss.rules.epic.abilities.elite import takes_reroll
from flagboss.rules.epic.battle import marks, score
from flagboss.rules.epic.battle.acting import able, conferred, conferring
from flagboss.rules.epic.battle.casualties import lose
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Formation, Game, Piece
from flagboss.rules.epic.registry import Hooks, Job, Urgency, action, due, job, offer
from flagboss.rules.epic.shooting.armament import working_rules
from flagboss.rules.epic.turn.timing import is_time_for

CHECKED = Key[int]("morale-checked")
"""It has taken this turn's break test, or tried to rally."""
FELL_BACK = Key[int]("fell-back")
"""It began to fall back this turn, and cannot rally before the next."""
FACED = Key[int]("faced")
"""With an enemy's id: it has checked this turn on being engaged by that enemy."""
BERSERK = ", as Berserkers in close combat always do"
FEARLESS = frozenset({"fearless", "stomper", "robots"})

instead_of_morale = Hooks[Callable[[Game, str], Procedure[None]]]()
"""(game, who), by the formation's rules: what it does, once broken, in place of a check."""
encouragement = Hooks[Callable[[Game, Piece, int], Procedure[str]]]()
"""(game, formation, short by), after a failed check: what is near enough to make up the gap, if anything."""


def broken_in(battle: Battle, who: str) -> int | None:
    """The turn in which its card reached its break point; losses at set-up count as turn 1."""
    turns = []
    for card in score.cards_of(battle, who):
        if card.tests_morale and score.is_broken(battle, card):
            losses = sorted(kill.turn for kill in battle.kills if (kill.who, kill.model) in card.members)
            turns.append(max(losses[card.break_point - 1], 1))
    return min(turns, default=None)


def checks_morale(battle: Battle, piece: Piece) -> bool:
    if not isinstance(piece, Formation) or piece.destroyed:
        return False
    if instead_of_morale.of(piece.rules):
        return bool(broken_in(battle, piece.id))
    fearless = all(FEARLESS.intersection(piece.units[place].rules) for place in piece.standing)
    return piece.spec.morale is not None and not fearless


def falling_back_caf(battle: Battle, piece: Piece) -> int:
    """What falling back adds to its CAF. An older battle's cards have no such figure."""
    penalty = battle.content.core.get("falling-back-caf")
    return penalty.value if penalty and piece.mark(marks.FALLING_BACK) else 0


def _owes_break_test(battle: Battle, piece: Piece) -> bool:
    return broken_in(battle, piece.id) == battle.turn and not piece.mark(CHECKED)


def _may_rally(battle: Battle, piece: Piece) -> bool:
    too_soon = piece.mark(FELL_BACK) or piece.mark(CHECKED) or not is_time_for(battle, "end")
    return bool(piece.mark(marks.FALLING_BACK)) and not too_soon


@action("check_morale", "who", "engaged", "by")
def check_morale(game: Game, who: str, engaged: bool = False, by: str = "") -> Procedure[None]:
    """Take the checks that are due: when `engaged` by the enemy `by`, or else on breaking and to rally."""
    piece = game.now.pieces[who]
    if not checks_morale(game.now, piece):
        return
    rallies = _may_rally(game.now, piece) and not engaged
    if _owes_break_test(game.now, piece) or not rallies:
        yield from stand_or_run(game, who, engaged, by)
    if rallies and not game.now.pieces[who].destroyed:
        yield from _rally(game, who)
    if engaged:
        yield MarkPlaced(who, FACED.of(by), until=game.now.turn)
    elif rallies or (broken_in(game.now, who) and is_time_for(game.now, "end")):
        yield MarkPlaced(who, CHECKED, until=game.now.turn)


def stand_or_run(game: Game, who: str, engaged: bool = False, by: str = "") -> Procedure[None]:
    """One morale check. A formation that fails falls back, or is routed if it was falling back already."""
    piece = game.now.formation(who)
    running = piece.mark(marks.FALLING_BACK)
    excuse, instead = (yield from _excused(game, piece, engaged)), instead_of_morale.of(piece.rules)
    if instead and not excuse:
        yield from instead[0](game, who)
    elif steady := excuse or (yield from _passes(game, piece)):
        yield Said(doing(piece.name, "holds together" if running else "stands firm") + steady, (who,))
    elif running:
        yield Said(doing(piece.name, "is shaken again while falling back, and routed†"), (who,), "key")
        yield from lose(game, who, piece.standing, by)
    else:
        yield MarkPlaced(who, marks.FALLING_BACK, text="Falling back")
        yield MarkPlaced(who, FELL_BACK, until=game.now.turn)
        yield Said(doing(piece.name, "falls back in disorder†"), (who,), "key")


def _rally(game: Game, who: str) -> Procedure[None]:
    piece = game.now.formation(who)
    if steady := (yield from _excused(game, piece)) or (yield from _passes(game, piece)):
        yield MarkCleared(who, marks.FALLING_BACK)
        yield Said(doing(piece.name, "rallies") + steady, (who,))
    else:
        yield Said(doing(piece.name, "keeps falling back†"), (who,))


def _excused(game: Game, piece: Formation, engaged: bool = False) -> Procedure[str]:
    """The end of a sentence that says why it need not roll; empty if it must."""
    if "berserkers" in piece.rules and engaged:
        return BERSERK
    idol = yield from _near_an_idol(game, piece)
    return f" under the gaze of {idol}" if idol else ""


def _passes(game: Game, piece: Formation) -> Procedure[str]:
    """Roll its morale. Returns the end of a sentence that says how it passed; empty if it failed."""
    leaders = [name for name in ("Guildmaster", "Warlord") if name.lower() in conferred(piece)]
    needs = (piece.spec.morale or 0) - len(leaders)
    if needs <= 1:
        return f" around the {' and '.join(leaders)}" if leaders else ", as ever"
    card = game.now.content.cards.get(piece.spec.card)
    after = "".join(f", with the {leader}" for leader in leaders)
    title = f"{piece.name}: morale {needs}+{card.mark('morale') if card else ''}{after}"
    check = Roll(title, side=piece.side, about=piece.id, needs=needs)
    rolled = yield check
    if rolled < needs and (yield from takes_reroll(game, piece.id, None, "its morale check")):
        rolled = yield check
    if rolled >= needs:
        return f" on a {rolled}"
    # The table is asked only once the answer would change the result.
    could_help = rolled + 1 == needs and "Warlord" not in leaders and _has_warlord(game.now, piece)
    if could_help and (yield from confirm("Is a Warlord within 10cm? (+1)", piece.side, piece.id)):
        return ", with a Warlord near"
    for hook in encouragement.of():
        if helper := (yield from hook(game, piece, needs - rolled)):
            return f", with {helper} near"
    berserk = "berserkers" in piece.rules
    if berserk and (yield from confirm(f"{piece.name}: in close combat?", piece.side, piece.id)):
        return BERSERK
    return ""


def _has_warlord(battle: Battle, piece: Piece) -> bool:
    """A Warlord steadies his own race, and not its allies."""
    return any(each.spec.race == piece.spec.race for each in conferring(battle, piece.side, "warlord"))


def _near_an_idol(game: Game, piece: Piece) -> Procedure[str]:
    """The Gargant whose Gork or Mork head excuses it, if one does."""
    race = game.now.content.race(piece.spec.race)
    friends = (each for each in game.now.machines if each.side == piece.side and each.spec.race == race.id)
    idols = [
        each.name for each in friends if "idol-head" in working_rules(game.now.content, each) and able(each)
    ]
    if not idols:
        return ""
    title, hint = f"{piece.name}: within 25cm of {' or '.join(idols)}?", f"{race.name} so near ignore morale."
    if not (yield from confirm(title, piece.side, piece.id, hint)):
        return ""
    return idols[0] if len(idols) == 1 else "a Gargant"


def check_when_engaged(game: Game, who: str, by: str) -> Procedure[None]:
    """Check morale on being engaged: for each enemy if falling back, once a turn if it broke earlier."""
    piece, broke = game.now.pieces[who], broken_in(game.now, who)
    if piece.mark(marks.FALLING_BACK):
        shaken = not piece.mark(FACED.of(by))
    else:
        faced_any = bool(piece.marks_of(FACED))
        shaken = bool(broke and broke < game.now.turn) and not faced_any
    if shaken:
        with suppress(Skipped):
            yield from check_morale(game, who, engaged=True, by=by)


@due["end"]()
def _morale_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if not checks_morale(battle, piece):
        return
    if _owes_break_test(battle, piece):
        yield job(f"{piece.name}: check morale", check_morale, piece.id, Urgency.ASK, who=piece.id)
    elif _may_rally(battle, piece):
        yield job(f"{piece.name}: rally", check_morale, piece.id, Urgency.ASK, lapses=True, who=piece.id)


@offer()
def _morale_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    if not checks_morale(battle, piece):
        return
    if _may_rally(battle, piece):
        yield job("Rally", check_morale, piece.id, hint="In the end phase.", who=piece.id)
    elif piece.mark(marks.FALLING_BACK):
        yield job("Check morale", check_morale, piece.id, hint="A failure routs it.", who=piece.id)
    elif broken_in(battle, piece.id):
        yield job("Check morale", check_morale, piece.id, who=piece.id)
