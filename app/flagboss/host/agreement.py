"""Taps that touch both players, such as Next, wait until both agree. A seat for both sides needs nobody."""

from typing import Any

from flagboss.host.gestures import carry_out
from flagboss.rules.core.play import Play
from flagboss.views.battle.company import Company, Proposal
from flagboss.views.battle.pages import GamePages
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.battle.sight import BOTH, Sight
from flagboss.views.battle.taps import Agree, Decline, Do, Mend, Redo, Several, Undo
from flagboss.views.nodes import Tap


def carry_out_or_propose(
    tap: Tap, play: Play[Any], view: AnySeat, pages: GamePages[Any], company: Company
) -> None:
    author = view.sight.sides
    if isinstance(tap, Decline):
        company.proposals = tuple(each for each in company.proposals if each.number != tap.proposal)
        return
    if isinstance(tap, Agree):
        tap, author = next(each.tap for each in company.proposals if each.number == tap.proposal), BOTH
    if joint := _joint_part(tap, play, view, pages):
        part, words = joint
        if author != BOTH and not any(
            each.tap == part and each.side not in author for each in view.sight.proposals
        ):
            _propose(part, words, play, view.sight, company)
            return
        author = BOTH
    last = play.last
    try:
        carry_out(tap, play, view)
    finally:
        if play.last is not last:
            moved_cursor = isinstance(tap.taps[0] if isinstance(tap, Several) else tap, Undo | Redo)
            if play.last and not moved_cursor:
                company.credit(play.cursor - 1, play.last, author)
            company.proposals = tuple(
                each
                for each in company.proposals
                if not (joint or moved_cursor or author == {each.side}) and _still_ready(each, play)
            )


def _joint_part(tap: Tap, play: Play[Any], view: AnySeat, pages: GamePages[Any]) -> tuple[Tap, str] | None:
    """The part of a tap that needs both sides, with what to call it."""
    sight = view.sight
    match tap:
        case Several():
            return next(filter(None, (_joint_part(each, play, view, pages) for each in tap.taps)), None)
        case Undo() if not sight.made(sight.cursor - 1):
            return tap, f"Undo: {tap.label}"
        case Redo() if not sight.made(sight.cursor):
            return tap, f"Redo: {tap.label}"
        case Mend():
            return tap, sight.mender.title(tap.change)
        case Do() if view.moment is None:
            words = pages.joint(view, tap) or ("Move on" if tap.action in play.rules.moving_on else "")
            return (tap, words) if words else None
    return None


def _propose(tap: Tap, words: str, play: Play[Any], sight: Sight[Any], company: Company) -> None:
    (side,) = sight.sides
    if any(each.side == side and each.tap == tap for each in sight.proposals):
        return
    company.proposed += 1
    proposal = Proposal(company.proposed, side, tap, words, play.last, sight.prompt)
    company.proposals = (*(each for each in company.proposals if each.side != side), proposal)


def _still_ready(proposal: Proposal, play: Play[Any]) -> bool:
    """A side that is asked something new is no longer ready, as moving on would drop its question."""
    return Sight(play, frozenset({proposal.side})).prompt in (None, proposal.prompt)
