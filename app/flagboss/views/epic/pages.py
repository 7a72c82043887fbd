"""The panes of an Epic battle."""

from flagboss.rules.core.actions import stored_name
from flagboss.rules.epic.battle import by_hand, score
from flagboss.rules.epic.battle.state import PHASES, SET_UP, Battle
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.orders import reveal_orders
from flagboss.rules.epic.turn.reinforcements import reinforce
from flagboss.startup import late
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.pages import GamePages, menu_button, next_button, score_button
from flagboss.views.battle.seat_view import MENU
from flagboss.views.battle.sight import Sight
from flagboss.views.battle.taps import Do, Place, does
from flagboss.views.epic.alarms import alarm
from flagboss.views.epic.board import board
from flagboss.views.epic.combat.attack import attack_page, first_roll
from flagboss.views.epic.combat.fight import fight_page, fight_tray
from flagboss.views.epic.combat.state import ATTACK, FIGHT
from flagboss.views.epic.menu import menu_page
from flagboss.views.epic.odds.source import OddsSource
from flagboss.views.epic.roster import roster
from flagboss.views.epic.score import score_page, turn_and_phase, what_wins
from flagboss.views.epic.seat_view import BOARDS, SCENARIO, SCORE, TO_DO, EpicView
from flagboss.views.epic.to_do import whole_list
from flagboss.views.epic.tray import tray
from flagboss.views.epic.unit import every_unit_page, unit_page
from flagboss.views.nodes import Button, Node
from flagboss.views.viewport import Viewport

JOINT = {
    stored_name(reveal_orders): "Reveal orders",
    stored_name(sequence.switch_phases): "Switch phases on or off",
    stored_name(sequence.end_battle): "End the battle",
    stored_name(by_hand.change_turn): "Change the turn",
    stored_name(reinforce): "Bring on reinforcements",
}


def _view(sight: Sight[Battle]) -> EpicView:
    """Opens on the seat's own unit that was last touched."""
    own = sight.own(sight.state(sight.cursor).pieces)
    for number in reversed(range(sight.cursor)):
        for event in reversed(sight.step(number).events):
            if (about := getattr(event, "about", ())) and about[0] in own:
                return EpicView(sight, showing=str(about[0]))
    return EpicView(sight, showing=next(iter(own), MENU))


def _status(seat: EpicView) -> list[Button]:
    battle = seat.battle
    late = f"{skipped} skipped" if (skipped := seat.skipped) else ""
    return [
        menu_button(*turn_and_phase(battle), seat.showing == MENU, seat.show(MENU)),
        next_button(
            does(sequence.next_phase).expecting((battle.turn, battle.phase)),
            battle.finished,
            _next(battle),
            late,
            "Next",
        ),
        score_button(
            "{} – {}".format(*score.scores(battle)),
            what_wins(battle),
            seat.showing == SCORE,
            seat.show(SCORE),
        ),
    ]


def _next(battle: Battle) -> str:
    phases = list(PHASES)
    if battle.finished:
        return "Finished"
    if battle.phase in (SET_UP, phases[-1]):
        return f"Start turn {battle.turn + 1}"
    return PHASES[phases[phases.index(battle.phase) + 1]] if battle.phases_on else "End turn"


def _main(seat: EpicView, room: Viewport) -> Node:
    if piece := seat.piece:
        return unit_page(seat, piece, room, seat.low)
    if seat.clash and seat.showing in (ATTACK, FIGHT):
        return (attack_page if seat.showing == ATTACK else fight_page)(seat, seat.clash, room)
    if seat.showing == SCENARIO:
        return late.scenario_page(seat)
    if seat.showing in BOARDS:
        return board(seat, BOARDS.index(seat.showing))
    return {MENU: menu_page, TO_DO: whole_list}.get(seat.showing, score_page)(seat)


def _tray(seat: EpicView) -> Node | None:
    return first_roll(seat) or fight_tray(seat) or tray(seat)


def _subjects(seat: EpicView) -> tuple[object, object]:
    pair = (seat.clash.who, seat.clash.foe) if seat.clash else None
    # On a phone, the squares that a goal shades are above its button and out of sight.
    goal = Frame(seat.viewport).handheld and seat.goal
    main = (seat.showing, pair, seat.editing and seat.piece is not None, seat.battle.finished, goal)
    return main, (seat.location, bool(seat.armed), seat.battle.phase)


def _use_odds(seat: EpicView, source: OddsSource | None) -> None:
    seat.odds = late.Odds(seat, source) if source else None


def _joint(seat: EpicView, tap: Do) -> str:
    action = tap.action
    if action == stored_name(sequence.do_due):
        action = next((due.job.action for due in seat.due if due.key == tap.args["key"]), "")
    if action == stored_name(sequence.next_phase):
        return f"Next: {_next(seat.battle).lower()}"
    if action == stored_name(sequence.go_to_phase):
        return f"Go to {PHASES[str(tap.args['phase'])].lower()}"
    return JOINT.get(action, "")


PAGES = GamePages(
    _view,
    _status,
    roster,
    _main,
    _tray,
    _subjects,
    scoreboard=lambda seat: late.scoreboard(seat),
    likely=every_unit_page,
    use_odds=_use_odds,
    alarm=alarm,
    joint=_joint,
    detours={
        Place.RULES: lambda seat, about: late.rules_detour(seat, about),
        Place.REINFORCE: lambda seat, about: late.reinforcements_detour(seat),
    },
)
