"""The chosen formation or war machine."""

from collections import Counter
from collections.abc import Iterator, Sequence

from flagboss.content.model.figures import SOURCE_KEY
from flagboss.memo import memoised
from flagboss.rules.epic.army.muster import ScoreCard
from flagboss.rules.epic.battle import by_hand, marks, score
from flagboss.rules.epic.battle.parts import marked
from flagboss.rules.epic.battle.state import Formation, Machine, Piece
from flagboss.rules.epic.repair_cards.refit import known_cards
from flagboss.rules.epic.shooting.armament import Gun, guns
from flagboss.rules.epic.shooting.attack import Target
from flagboss.rules.epic.transports.aboard import in_sight, seats, target_doubt
from flagboss.rules.epic.turn.charge_moves import order_allows
from flagboss.rules.epic.turn.checklist import offers
from flagboss.rules.epic.turn.orders import ORDERS, known_order, orders_for
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.taps import Go, Place, does, look
from flagboss.views.epic.counters import chips, order_buttons, progress_buttons
from flagboss.views.epic.hand import hand_panel
from flagboss.views.epic.machine import Heading, machine_page
from flagboss.views.epic.seat_view import EpicView, HitsByHand, arm
from flagboss.views.epic.tracks import shot_tracks
from flagboss.views.epic.weapons import job_button, weapons
from flagboss.views.figures import unit_figures
from flagboss.views.nodes import (
    GAP,
    Button,
    Column,
    Flow,
    Grow,
    Meter,
    Node,
    Panel,
    Row,
    Stand,
    Text,
)
from flagboss.views.viewport import Viewport

STAND_BADGES = {"fired": "tick", "aboard": "kart", "held": "warning"}
ROOMY = 760


def unit_page(seat: EpicView, piece: Piece, viewport: Viewport, low: bool) -> Node:
    arms = guns(seat.battle.content, piece)
    orders = order_buttons(seat.battle, piece) if seat.sight.holds(piece.side) else ()
    counters = [*orders, *progress_buttons(seat.battle, piece)]
    repairs = known_cards(seat.battle.content, piece.spec.repairs)
    notes = Column(
        chips(piece.marks),
        (Text(f"{card.title}: {card.text}", "small", "accent", icon="wrench") for card in repairs),
        gap=2,
    )
    by_hand_panel = hand_panel(seat, piece, arms) if seat.editing else None
    if isinstance(piece, Machine):
        title = _title(piece.name, seat.tone_of(piece), _subtitle(seat, piece), piece.destroyed, low)
        heading = Heading(title, _tools_of(seat, piece), counters, notes)
        page = machine_page(seat, piece, arms, viewport, heading, by_hand_panel)
    else:
        roomy = viewport.width >= viewport.scaled(ROOMY)
        page = Column(
            _heading(seat, piece, counters if roomy else [], low),
            notes,
            by_hand_panel,
            _kinds(seat, piece, arms),
            Flow(shot_tracks(piece, arms)),
            Flow(job_button(piece, *offer) for offer in seat.job_taps(offers(seat.battle, piece))),
            not roomy and Flow(counters, gap=4),
            gap=2 if low else GAP,
        )
    return Column(
        page,
        seat.odds.own(piece) if seat.odds else None,
        (_break_point(seat, card) for card in score.cards_of(seat.battle, piece.id)),
        (Text(f"Repair card: {note}", icon="wrench") for note in piece.spec.notes),
        Text(SOURCE_KEY, "tiny", "quiet"),
        gap=2 if low else GAP,
    )


def every_unit_page(seat: EpicView, viewport: Viewport) -> Iterator[Node]:
    """The pages to paint in advance. They come from views of their own, which ask for no odds."""
    spare = EpicView(seat.sight, seat.viewport)
    for piece in (*seat.battle.machines, *seat.battle.formations):
        if shown := spare.battle.pieces.get(piece.id):
            yield unit_page(spare, shown, viewport, seat.low)


def _heading(seat: EpicView, piece: Piece, counters: list[Button], low: bool) -> Node:
    title = _title(piece.name, seat.tone_of(piece), _subtitle(seat, piece), piece.destroyed, low)
    return _heading_row(piece.id, title, counters, [each.on_tap for each in counters], _tools_of(seat, piece))


@memoised
def _heading_row(who: str, title: Node, counters: list[Button], taps: Sequence[object], tools: Node) -> Node:
    """The counters' `taps` are given too, because buttons compare equal whatever their taps."""
    return Row(Grow(title), counters and Row(counters, gap=4), tools, gap=14, top=True)


@memoised
def _title(name: str, tone: str, subtitle: str, destroyed: bool, low: bool) -> Column:
    return Column(
        Text(name, "heading" if low else "title", tone, lines=2),
        Text(subtitle, "tiny" if low else "small", "danger" if destroyed else "quiet"),
        gap=0,
    )


def _tools_of(seat: EpicView, piece: Piece) -> Node:
    if not seat.sight.sides:
        return _rules_button(piece.id)
    return _tools(piece.id, isinstance(seat.armed, HitsByHand), seat.editing)


def _rules_button(who: str) -> Button:
    return Button(icon="book", under="Rules", name="Special rules", on_tap=Go(Place.RULES, who))


@memoised
def _tools(who: str, by_hand_armed: bool, editing: bool) -> Node:
    tools = [
        Button(
            icon="target",
            under="Hits",
            on=by_hand_armed,
            name="Enter hits",
            on_tap=arm(None if by_hand_armed else HitsByHand()),
        ),
        _rules_button(who),
        Button(
            icon="sliders", under="By hand", name="Set by hand", on=editing, on_tap=look(editing=not editing)
        ),
    ]
    return Row(tools, gap=4)


def _subtitle(seat: EpicView, piece: Piece) -> str:
    if piece.destroyed:
        return "Destroyed"
    parts = []
    if isinstance(piece, Machine):
        kaptin, title = piece.spec.fit.kaptin, seat.battle.content.race(piece.spec.race).commander
        parts = ["" if piece.card.name == piece.name else piece.card.name, kaptin and f"{title} {kaptin}"]
        parts.append(unit_figures(piece.units[0], save=not piece.card.views))
    elif isinstance(piece, Formation):
        card = seat.battle.content.cards[piece.spec.card]
        parts = [f"Morale {piece.spec.morale}+{card.mark('morale')}" if piece.spec.morale else "No morale"]
    order = known_order(seat.battle, piece)
    if order in ORDERS and piece.mark(marks.ORDER):
        parts.append(f"{ORDERS[order].name}: {order_allows(seat.battle, piece, order)}")
    else:
        parts.append(orders_for(seat.battle, piece).why)
    return " · ".join(filter(None, parts))


def _stand_states(formation: Piece, arms: list[Gun]) -> dict[int, str]:
    """A word for each model that is not simply ready."""
    unfired = {model for gun in arms if gun.shoots for model in gun.ready}
    states = {model: "fired" for gun in arms if gun.shoots for model in gun.able if model not in unfired}
    states |= dict.fromkeys(seats(formation), "aboard")
    states |= dict.fromkeys(marked(formation, marks.IDLE), "held")
    return states | dict.fromkeys(formation.lost, "lost")


def _kinds(seat: EpicView, formation: Piece, arms: list[Gun]) -> Iterator[Node]:
    tone, states = seat.tone_of(formation), _stand_states(formation, arms)
    for places in formation.kinds.values():
        unit, standing = formation.units[places[0]], formation.standing_like(places[0])
        stands = (
            Stand(
                unit,
                tone,
                place in formation.lost,
                badge=STAND_BADGES.get(states.get(place, ""), ""),
                faded=states.get(place) in ("aboard", "held"),
                name=f"{unit.name} {number}: {states.get(place, 'standing')}",
                on_tap=does(by_hand.toggle_model, who=formation.id, model=place).expecting(
                    place in formation.lost
                ),
            )
            for number, place in enumerate(places, 1)
        )
        tally = Counter(states[place] for place in standing if place in states)
        counts = [f"{len(standing)}/{len(places)}", *(f"{number} {state}" for state, number in tally.items())]
        sheet = Column(
            Text(f"{unit.name}  {' · '.join(counts)}", "heading"),
            Text(unit_figures(unit), "body", "quiet"),
            gap=0,
        )
        aim = None
        if standing and seat.can_attack(formation):
            attack = seat.attack(in_sight(formation, Target(formation.id, standing[0])))
            fair = not target_doubt(formation, standing[0])
            aim = Button(
                "Fire at these", icon="target", solid=fair, name=f"Fire at {unit.name}", on_tap=attack
            )
        own = [gun for gun in arms if gun.model in places]
        losses = seat.odds.stands(formation, standing[0]) if aim and seat.odds else None
        heading, armoury = Row(Grow(sheet), aim), weapons(seat, formation, own)
        if Frame(seat.viewport).handheld:
            # A mob's stands would push its weapons out of sight.
            yield Panel(heading, armoury, Flow(stands, gap=4), losses, pad=6, gap=4)
        else:
            yield Panel(heading, Flow(stands, gap=6), losses, armoury)


def _break_point(seat: EpicView, card: ScoreCard) -> Node:
    lost, source = score.losses(seat.battle, card), seat.battle.content.cards[card.card]
    broken, vp = lost >= card.break_point, f"{card.vp}{source.mark('vp')} VP"
    if score.by_objectives(seat.battle):
        vp = "no VP"
    if card.tests_morale:
        state = "Broken" if broken else f"Breaks at {card.break_point}{source.mark('break_point')}"
        text = f"{card.name}: {lost} lost of {len(card.members)} · {state} · {vp}"
    else:
        text = f"{card.name}: {vp} {'conceded' if broken else 'when destroyed'}"
    tone = "danger" if broken else "accent"
    meter = card.break_point > 1 and Meter(lost, card.break_point, tone)
    return Column(Text(text, "small", "danger" if broken else "quiet"), meter, gap=4)
