"""Morale: who must check, what helps them, falling back and rout."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from flagboss.rules.epic import marks, score
from flagboss.rules.epic.casualties import lose
from flagboss.rules.epic.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.guns import working_rules
from flagboss.rules.epic.registry import Hooks, Job, Urgency, action, due, implements, job, offer
from flagboss.rules.epic.state import Battle, Formation, Game, Piece
from flagboss.rules.events import Said
from flagboss.rules.procedures import Procedure, confirm
from flagboss.rules.requests import Roll, Skipped
from flagboss.rules.words import doing

CHECKED = "morale-checked"
FEARLESS = frozenset({"stomper", "robots"})

instead_of_morale = Hooks[Callable[[Game, str], Procedure[None]]]()
"""(game, who), by the formation's rules: what it does whenever it would check morale."""


def broken_in(battle: Battle, who: str) -> int | None:
    """The turn in which its card reached its break point; losses at set-up count as turn 1."""
    turns = []
    for card in score.cards_of(battle, who):
        if card.tests_morale and score.is_broken(battle, card):
            losses = sorted(kill.turn for kill in battle.kills if (kill.who, kill.model) in card.members)
            turns.append(max(losses[card.break_point - 1], 1))
    return min(turns, default=None)


@implements(*FEARLESS)
def checks_morale(piece: Piece) -> bool:
    if not isinstance(piece, Formation) or piece.destroyed:
        return False
    if instead_of_morale.of(piece.rules):
        return True
    fearless = all(FEARLESS.intersection(piece.units[place].rules) for place in piece.standing)
    return piece.spec.morale is not None and not fearless


@action
def check_morale(game: Game, who: str, engaged: bool = False, by: str = "") -> Procedure[None]:
    """Does nothing for a unit that never checks. `by` is the enemy that it is `engaged` with."""
    piece = game.now.pieces[who]
    if not isinstance(piece, Formation) or not checks_morale(piece):
        return
    for hook in instead_of_morale.of(piece.rules):
        yield from hook(game, who)
        yield MarkPlaced(who, CHECKED, until=game.now.turn)
        return
    steady = yield from _holds(game, piece, engaged)
    running = game.now.pieces[who].mark(marks.FALLING_BACK)
    if not steady or broken_in(game.now, who):
        yield MarkPlaced(who, CHECKED, until=game.now.turn)
    if steady:
        if running:
            yield MarkCleared(who, marks.FALLING_BACK)
        yield Said(doing(piece.name, "rallies" if running else "stands firm") + steady, (who,))
    elif running and engaged:
        yield Said(doing(piece.name, "is caught falling back, and routed†"), (who,), "key")
        yield from lose(game, who, piece.standing, by)
    elif running:
        yield Said(doing(piece.name, "keeps falling back*"), (who,))
    else:
        yield MarkPlaced(who, marks.FALLING_BACK, text="Falling back")
        yield Said(doing(piece.name, "falls back in disorder*"), (who,), "key")


@implements("berserkers", "guildmaster", "warlord")
def _holds(game: Game, piece: Formation, engaged: bool) -> Procedure[str]:
    """Empty if it fails; else the end of the sentence that says why it does not."""
    berserk = "berserkers" in piece.rules
    if berserk and engaged:
        return ", as Berserkers in close combat always do"
    if idol := (yield from _near_an_idol(game, piece)):
        return f" under the gaze of {idol}"
    leaders = [name for name in ("Guildmaster", "Warlord") if name.lower() in piece.rules]
    needs = (piece.spec.morale or 0) - len(leaders)
    if needs <= 1:
        return f" around the {' and '.join(leaders)}" if leaders else ", as ever"
    card = game.now.content.cards.get(piece.spec.card)
    after = "".join(f", with the {leader}" for leader in leaders)
    title = f"{piece.name}: morale {needs}+{card.mark('morale') if card else ''}{after}"
    rolled = yield Roll(title, by=piece.side, about=piece.id, needs=needs)
    if rolled >= needs:
        return f" on a {rolled}"
    # The table is asked only once the answer would change the result.
    could_help = rolled + 1 == needs and "Warlord" not in leaders and _has_warlord(game.now, piece)
    if could_help and (yield from confirm("Is a Warlord within 10cm? (+1)", piece.side, piece.id)):
        return ", with a Warlord near"
    if berserk and (yield from confirm(f"{piece.name}: in close combat?", piece.side, piece.id)):
        return ", as Berserkers in close combat always do"
    return ""


def _has_warlord(battle: Battle, piece: Piece) -> bool:
    friends = (each for each in battle.pieces.values() if each.side == piece.side)
    return piece.spec.race == "squat" and any("warlord" in each.rules for each in friends)


def _near_an_idol(game: Game, piece: Piece) -> Procedure[str]:
    """The Gargant whose Gork or Mork head excuses it, if one does."""
    friends = (each for each in game.now.machines if each.side == piece.side and piece.spec.race == "ork")
    idols = [each.name for each in friends if "idol-head" in working_rules(game.now.content, each)]
    if not idols:
        return ""
    title, hint = f"{piece.name}: within 25cm of {' or '.join(idols)}?", "Orks so near ignore morale."
    if not (yield from confirm(title, piece.side, piece.id, hint)):
        return ""
    return idols[0] if len(idols) == 1 else "a Gargant"


def check_when_engaged(game: Game, who: str, by: str) -> Procedure[None]:
    """A formation that broke in an earlier turn, or is falling back, checks again: once a turn."""
    piece, broke = game.now.pieces[who], broken_in(game.now, who)
    shaken = piece.mark(marks.FALLING_BACK) or (broke and broke < game.now.turn)
    if shaken and not piece.mark(CHECKED):
        with suppress(Skipped):
            yield from check_morale(game, who, engaged=True, by=by)


@due["end"]()
def _morale_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if piece.mark(CHECKED) or not checks_morale(piece):
        return
    if piece.mark(marks.FALLING_BACK):
        yield job(f"{piece.name}: rally", check_morale, piece.id, Urgency.ASK, lapses=True, who=piece.id)
    elif broken_in(battle, piece.id) == battle.turn:
        yield job(f"{piece.name}: check morale", check_morale, piece.id, Urgency.ASK, who=piece.id)


@offer()
def _morale_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    if checks_morale(piece) and (piece.mark(marks.FALLING_BACK) or broken_in(battle, piece.id)):
        yield job("Check morale", check_morale, piece.id, who=piece.id)
