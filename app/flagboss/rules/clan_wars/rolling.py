"""Asking for white and red dice, with the rerolls and cancelled fails that a fighter has."""

from collections.abc import Mapping
from dataclasses import dataclass

from flagboss.content.clan_wars.handful import RED, Handful
from flagboss.rules.clan_wars.events import Marked
from flagboss.rules.clan_wars.fight import THIS_TURN, Fight, Fighter
from flagboss.rules.clan_wars.toss import Toss
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Live, Procedure, choose

KEEP = "keep"


@dataclass(frozen=True)
class Reroll:
    source: str
    holder: str = ""
    """For one that comes once a turn: whose it is."""
    only_on_mishap: bool = False

    @property
    def mark(self) -> Key[int]:
        return THIS_TURN.of(self.source)


def toss(
    title: str, dice: Handful, side: int, about: str = "", hint: str = "", least: int = 0
) -> Procedure[int]:
    """Ask for a throw of the dice, and return its total with its plus."""
    if not dice.count:
        return dice.plus
    request = Toss(f"{title}: {dice.words}", dice, side=side, about=about, hint=hint, least=least)
    return request.read((yield request))[0]


def own_rerolls(fighter: Fighter) -> list[Reroll]:
    return [Reroll("Kommando", fighter.id)] if fighter.has("reroll-a-turn") else []


def risk(
    live: Live[Fight], title: str, dice: Handful, side: int, about: str, mishap: int, rerolls: list[Reroll]
) -> Procedure[tuple[int, bool]]:
    """Ask for a throw. Return its total, and whether `mishap` dice showed their maximum.

    A player who rolls real dice rerolls them before answering, so is only reminded.
    """
    rerolls = [r for r in rerolls if not r.holder or r.mark not in live.now.fighters[r.holder].marks]
    sources = ", ".join(dict.fromkeys(each.source for each in rerolls))
    hint = f"Tap the total after any reroll ({sources})" if rerolls else ""
    request = Toss(f"{title}: {dice.words}", dice, side=side, about=about, hint=hint, mishap=mishap)
    answer = yield request
    for reroll in rerolls if isinstance(answer, list) else ():
        wrong = request.read(answer)[1]
        options = _worth_rerolling(dice, answer, wrong)
        if not options or (reroll.only_on_mishap and not wrong):
            continue
        question = f"{reroll.source}: reroll a die? It stands at {request.show(answer)}"
        picked = yield from choose(question, {KEEP: "Keep them", **options}, side, about)
        if picked != KEEP:
            at = int(picked)
            die = Handful(red=1) if at < dice.red else Handful(white=1)
            answer = [*answer[:at], (yield from toss("Reroll", die, side, about)), *answer[at + 1 :]]
            yield Said(f"{reroll.source}: it now stands at {request.show(answer)}.", (about,))
            if reroll.holder:
                yield Marked(reroll.holder, reroll.mark)
    return request.read(answer)


def _worth_rerolling(dice: Handful, faces: list[int], wrong: bool) -> Mapping[str, str]:
    """A die at its maximum is offered only to get out of a mishap."""
    labels = {
        f"{'Red' if die is RED else 'White'} {face}": str(at)
        for at, (face, die) in enumerate(zip(faces, dice.each, strict=True))
        if wrong or face < max(die)
    }
    return {at: label for label, at in labels.items()}
