"""The score: objectives, broken cards, kills, and at the end the result."""

from collections import Counter
from collections.abc import Iterator

from flagboss.content.model.figures import SOURCE_KEY, signed
from flagboss.rules.core.words import many
from flagboss.rules.epic.battle import by_hand, score
from flagboss.rules.epic.battle.casualties import model_name
from flagboss.rules.epic.battle.state import PHASES, SET_UP, Battle
from flagboss.rules.epic.turn import sequence
from flagboss.views.battle.objectives import objective_grid
from flagboss.views.battle.pads import pad
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.battle.taps import does, look
from flagboss.views.epic.seat_view import SCENARIO, EpicView
from flagboss.views.nodes import (
    Button,
    Column,
    Flow,
    Grid,
    Grow,
    LineChart,
    Meter,
    Node,
    Panel,
    Row,
    Tap,
    TapStepper,
    Text,
    section,
)

KILLS_SHOWN = 12


def turn_and_phase(battle: Battle) -> tuple[str, str]:
    turn = f"Turn {battle.turn}" if battle.turn else PHASES[SET_UP]
    if battle.turn and battle.setup.terms.turns:
        turn += f" of {battle.setup.terms.turns}"
    if battle.finished:
        return turn, "Finished"
    return turn, PHASES[battle.phase] if battle.phases_on and battle.turn else ""


def what_wins(battle: Battle) -> str:
    return f"{score.goal(battle)} wins" if score.is_a_race(battle) else score.goal(battle)


def score_page(seat: EpicView) -> Node:
    battle = seat.battle
    return Column(
        battle.finished and (_result(seat), seat.campaign_form and seat.campaign_form()),
        Grid((_side(seat, side) for side in (0, 1)), least=280, most=2),
        objectives(seat),
        scenario_button(seat),
        Grid((_cards(seat, side) for side in (0, 1)), least=280, most=2, gap=16),
        section(_captioned(seat, "Kills", "tap one to change the credit"), _kills(seat)),
        not battle.finished and Flow(Button("End the battle", icon="cup", on_tap=does(sequence.end_battle))),
        Text(SOURCE_KEY, "tiny", "quiet"),
        gap=14,
    )


def _captioned(seat: EpicView, title: str, how: str) -> str:
    """A spectator has nothing to tap."""
    return f"{title} · {how}" if seat.sight.sides else title


def scenario_button(seat: EpicView) -> Node | None:
    if not (scenario := seat.battle.scenario):
        return None
    show = look(showing=SCENARIO)
    return Button(scenario.name, sub="Map, reserves and orders", icon="flag", left=True, on_tap=show)


def objectives(seat: EpicView) -> Node:
    figure = seat.battle.content.core["objective-vp"]
    worth = "1" if score.by_objectives(seat.battle) else f"{figure.value}{figure.mark('value')}"
    title = _captioned(seat, f"Objectives · {worth} VP each", "tap the side that holds each")

    def give(objective: int, side: int | None) -> Tap:
        if isinstance(seat.request, sequence.WhoHolds) and seat.request.accepts([objective, side]):
            return seat.answers((objective, side))
        return does(by_hand.hold_objective, objective=objective, side=side)

    held = seat.battle.objectives
    return section(title, bool(held) and objective_grid(seat, held, give))


@pad.register
def _who_holds(request: sequence.WhoHolds, seat: AnySeat) -> Node:
    """The objectives are handed over on the page above, where there is room for them."""
    return Flow(
        Button("All correct", solid=True, icon="tick", name="Choose All correct", on_tap=seat.answers("done"))
    )


def _result(seat: EpicView) -> Node:
    battle, winner = seat.battle, seat.battle.winner
    tone = "accent" if winner is None else seat.tone(winner)
    history = [(0, 0), *battle.vp_by_turn, score.scores(battle)]
    series = tuple((seat.tone(side), tuple(each[side] for each in history)) for side in (0, 1))
    killers = Counter(kill.by for kill in battle.kills if kill.by).most_common(3)
    verdict = "Neither side" if winner is None else battle.side_name(winner)
    words = Column(
        Text("A draw" if winner is None else "Victory", "banner", tone),
        Text(f"{verdict} wins after {many(battle.turn, 'turn')}", "heading"),
        (
            Text(f"{battle.pieces[who].name}: {many(n, 'kill')}", tone="quiet", icon="skull")
            for who, n in killers
        ),
        Flow(Button("Play on", icon="undo", on_tap=does(sequence.reopen_battle))),
    )
    return Panel(Grid(words, section("VP by turn", LineChart(series)), least=280, most=2), edge=tone, pad=20)


def _side(seat: EpicView, side: int) -> Node:
    battle, tone = seat.battle, seat.tone(side)
    vp, held = score.victory_points(battle, side), score.objective_vp(battle, side)
    target = score.vp_to_win(battle) if score.is_a_race(battle) else sum(score.scores(battle))
    from_cards = sum(score.card_vp(battle, card) for card in score.broken_by(battle, side))
    parts = f"{from_cards} from cards, {held} from objectives · {score.goal(battle)} wins"
    return Panel(
        Row(Grow(Text(battle.side_name(side), "heading", tone, 2)), Text(f"{vp} VP", "display", tone)),
        Meter(vp, target, tone),
        Text(parts, "small", "quiet"),
        _armies(battle, side),
        TapStepper(
            f"Extra VP: {battle.side_name(side)}",
            signed(battle.extra_vp[side]),
            lambda amount: does(by_hand.adjust_vp, side=side, amount=amount),
        ),
    )


def _armies(battle: Battle, side: int) -> Iterator[Node]:
    """A line for each army, if there is more to say than the side's name."""
    armies = battle.setup.numbers(side)
    for army in armies:
        force = battle.setup.forces[army]
        if len(armies) > 1 or force.player:
            late = f"from turn {force.arrived}" if force.arrived else ""
            about = " · ".join(filter(None, (battle.army_title(army), f"{force.points:,} points", late)))
            yield Text(about, "small", battle.colours[army], icon="flag")


def _cards(seat: EpicView, side: int) -> Node:
    return Column((_army_cards(seat.battle, army) for army in seat.battle.setup.numbers(side)), gap=14)


def _army_cards(battle: Battle, army: int) -> Node:
    lines = []
    for card in battle.setup.forces[army].cards:
        lost, source = score.losses(battle, card), battle.content.cards[card.card]
        tone = "danger" if lost >= card.break_point else "quiet"
        beaten = "Broken" if card.tests_morale else "Destroyed"
        state = beaten if lost >= card.break_point else f"{lost} of {card.break_point}"
        worth = "" if score.by_objectives(battle) else f" · {card.vp}{source.mark('vp')} VP"
        figures = Text(state + worth, "small", tone)
        meter = Meter(lost, card.break_point, "danger", 3)
        lines.append(Column(Row(Grow(Text(card.name, "small", lines=1)), figures), meter, gap=2))
    return section(f"Losses against break points: {battle.army_name(army)}", lines)


def _kills(seat: EpicView) -> Node | None:
    battle = seat.battle
    kills = battle.kills[::-1] if seat.editing else battle.kills[: -KILLS_SHOWN - 1 : -1]
    buttons = (
        Button(
            name := model_name(battle.pieces[kill.who], kill.model),
            sub=f"Turn {kill.turn} · {'by ' + battle.pieces[kill.by].name if kill.by else 'no credit'}",
            icon="skull",
            tone=seat.tone_of(battle.pieces[kill.who]),
            left=True,
            lines=1,
            name=f"Credit for {name}",
            on_tap=does(by_hand.credit_kill, who=kill.who, model=kill.model),
        )
        for kill in kills
    )
    more = len(kills) < len(battle.kills) and Button(f"All {len(battle.kills)}", on_tap=look(editing=True))
    return Grid(buttons, more, least=220, gap=4) if kills else None
