"""The chosen formation or war machine."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from flagboss.content.model.figures import SOURCE_KEY
from flagboss.rules.epic.army.muster import ScoreCard
from flagboss.rules.epic.battle import by_hand, marks, score
from flagboss.rules.epic.battle.parts import marked
from flagboss.rules.epic.battle.state import Formation, Machine, Piece
from flagboss.rules.epic.registry import Job
from flagboss.rules.epic.repair_cards.refit import known_cards
from flagboss.rules.epic.shooting.armament import Gun, guns
from flagboss.rules.epic.shooting.attack import Target
from flagboss.rules.epic.transports.aboard import in_sight, seats, target_doubt
from flagboss.rules.epic.turn.charge_moves import order_allows
from flagboss.rules.epic.turn.checklist import offers
from flagboss.rules.epic.turn.orders import ORDERS, known_order, orders_for
from flagboss.ui.battle.counters import chips, order_buttons, progress_buttons
from flagboss.ui.battle.desk import Desk, HitsByHand
from flagboss.ui.battle.hand import hand_panel
from flagboss.ui.battle.hulls import hulls
from flagboss.ui.battle.location_tables import location_tables
from flagboss.ui.battle.templates import SIDES, templates
from flagboss.ui.battle.tracks import shot_tracks, tracks
from flagboss.ui.battle.weapons import weapons
from flagboss.ui.kit import GAP, TOUCH, Button, Column, Flow, Grow, Meter, Node, Panel, Row, Text
from flagboss.ui.kit.warm_up import Pages
from flagboss.ui.reference import ReferenceScreen, unit_figures
from flagboss.views.nodes import Board, Stand
from flagboss.views.viewport import Viewport

STAND_BADGES = {"fired": "tick", "aboard": "kart", "held": "warning"}
ROOMY = 760
ALL_BUT_TEMPLATES = 270
"""The height to leave for the heading, tracks and weapons."""
NARROWEST_TRACKS, SMALL_HULL = 3 * TOUCH + GAP, 220
VIEWS_BY_TRACKS = 2


def unit_page(desk: Desk, piece: Piece, viewport: Viewport, low: bool) -> Node:
    arms = guns(desk.battle.content, piece)
    if isinstance(piece, Machine):
        body = _machine(desk, piece, arms, viewport, low)
    else:
        body = Column(
            _kinds(desk, piece, arms),
            Flow(shot_tracks(desk, piece, arms)),
            Flow(_offers(desk, piece, offers(desk.battle, piece))),
        )
    counters = [*order_buttons(desk, piece), *progress_buttons(desk, piece)]
    repairs = known_cards(desk.battle.content, piece.spec.repairs)
    roomy = viewport.width >= viewport.scaled(ROOMY)
    return Column(
        _kept_heading(desk, piece, counters if roomy else [], low),
        chips(piece),
        (Text(f"{card.title}: {card.text}", "small", "accent", icon="wrench") for card in repairs),
        desk.editing and hand_panel(desk, piece, arms),
        body,
        desk.odds.own(piece) if desk.odds else None,
        not roomy and Flow(counters, gap=4),
        (_break_point(desk, card) for card in score.cards_of(desk.battle, piece.id)),
        (Text(f"Repair card: {note}", icon="wrench") for note in piece.spec.notes),
        Text(SOURCE_KEY, "tiny", "quiet"),
        gap=2 if low else GAP,
    )


def every_unit_page(desk: Desk, viewport: Viewport, low: bool) -> Pages:
    """To warm up, the costliest first. They come from desks of their own, which ask for no odds."""
    left, right = (Desk(desk.shell, desk.play, side_view=side) for side in SIDES)
    machines = list(desk.battle.machines)
    for spare, pieces in ((left, machines), (right, machines), (left, desk.battle.formations)):
        for piece in pieces:
            yield unit_page(spare, spare.battle.pieces[piece.id], viewport, low), viewport.width


def _kept_heading(desk: Desk, piece: Piece, counters: list[Button], low: bool) -> Node:
    subtitle = _subtitle(desk, piece)
    shows = subtitle, counters, type(desk.armed), desk.editing, low
    return desk.kept((piece.id, "heading"), shows, partial(_heading, desk, piece, subtitle, counters, low))


def _heading(desk: Desk, piece: Piece, subtitle: str, counters: list[Button], low: bool) -> Node:
    shell, battle = desk.shell, desk.battle
    by_hand_armed = isinstance(desk.armed, HitsByHand)
    title = Column(
        Text(piece.name, "heading" if low else "title", desk.tone(piece.side), lines=2),
        Text(subtitle, "tiny" if low else "small", "danger" if piece.destroyed else "quiet"),
        gap=0,
    )
    tools = [
        Button(
            icon="target",
            under="Hits",
            on=by_hand_armed,
            name="Enter hits",
            on_tap=partial(desk.arm, None if by_hand_armed else HitsByHand()),
        ),
        Button(
            icon="book",
            under="Rules",
            name="Special rules",
            on_tap=lambda: shell.push(ReferenceScreen(shell, battle.content, piece)),
        ),
        Button(
            icon="sliders",
            under="By hand",
            name="Set by hand",
            on=desk.editing,
            on_tap=desk.set(editing=not desk.editing),
        ),
    ]
    return Row(Grow(title), counters and Row(counters, gap=4), Row(tools, gap=4), gap=14, top=True)


def _subtitle(desk: Desk, piece: Piece) -> str:
    if piece.destroyed:
        return "Destroyed"
    parts = []
    if isinstance(piece, Machine):
        kaptin = piece.spec.fit.kaptin
        parts = [piece.card.name * (piece.card.name != piece.name), kaptin and f"Kaptin {kaptin}"]
        parts.append(unit_figures(piece.units[0], save=not piece.card.views))
    elif isinstance(piece, Formation):
        card = desk.battle.content.cards[piece.spec.card]
        parts = [f"Morale {piece.spec.morale}+{card.mark('morale')}" if piece.spec.morale else "No morale"]
    order = known_order(desk.battle, piece)
    if order in ORDERS and piece.mark(marks.ORDER):
        parts.append(f"{ORDERS[order].name}: {order_allows(desk.battle, piece, order)}")
    else:
        parts.append(orders_for(desk.battle, piece).why)
    return " · ".join(filter(None, parts))


def _machine(desk: Desk, machine: Machine, arms: list[Gun], viewport: Viewport, low: bool) -> Node:
    jobs = offers(desk.battle, machine)
    volley = desk.odds.volley(machine) if desk.odds else None
    state = tracks(desk, machine, arms, gap=4 if low else 16)
    armoury = desk.kept(
        (machine.id, "weapons"),
        (arms, jobs, desk.armed),
        lambda: weapons(desk, machine, arms, _offers(desk, machine, jobs)),
    )
    if not machine.card.views:
        if low and len(machine.units) == 1:
            hull = hulls(desk, machine, replace(viewport, width=SMALL_HULL))
            return Column(Row(Grow(state), hull), volley, armoury, gap=4)
        return Column(state, hulls(desk, machine, viewport), volley, armoury, gap=4)
    tables = location_tables(desk, machine)
    room = replace(viewport, height=viewport.height - ALL_BUT_TEMPLATES)
    if low:
        beside = replace(room, width=room.width - NARROWEST_TRACKS)
        views = templates(desk, machine, beside, abreast=VIEWS_BY_TRACKS)
        if first := _fitting(views, beside.width)[:VIEWS_BY_TRACKS]:
            # The tracks stand beside the first views, and the weapons beside the rest.
            rest = views[len(first) :]
            below = Row(Grow(armoury), rest and Column(rest), top=True)
            return Column(Row(Grow(state), Row(first, gap=0), top=True), tables, volley, below, gap=4)
    views = templates(desk, machine, room)
    return Column(state, Column(Flow(views, gap=0, centre=True), tables), volley, armoury, gap=4)


def _fitting(views: list[Board], room: int) -> list[Board]:
    """As many as fit side by side; none if any is too wide by itself."""
    widths = [view.width for view in views]
    return [view for n, view in enumerate(views, 1) if max(*widths, sum(widths[:n])) <= room]


def _stand_states(formation: Piece, arms: list[Gun]) -> dict[int, str]:
    """A word for each model that is not simply ready."""
    unfired = {model for gun in arms if gun.shoots for model in gun.ready}
    states = {model: "fired" for gun in arms if gun.shoots for model in gun.able if model not in unfired}
    states |= dict.fromkeys(seats(formation), "aboard")
    states |= dict.fromkeys(marked(formation, marks.IDLE), "held")
    return states | dict.fromkeys(formation.lost, "lost")


def _kinds(desk: Desk, formation: Piece, arms: list[Gun]) -> Iterator[Node]:
    tone, states = desk.tone(formation.side), _stand_states(formation, arms)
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
                on_tap=desk.does(by_hand.toggle_model, who=formation.id, model=place),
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
        if standing and desk.can_attack(formation):
            attack = partial(desk.attack, in_sight(formation, Target(formation.id, standing[0])))
            fair = not target_doubt(formation, standing[0])
            aim = Button(
                "Fire at these", icon="target", solid=fair, name=f"Fire at {unit.name}", on_tap=attack
            )
        own = [gun for gun in arms if gun.model in places]
        losses = desk.odds.stands(formation, standing[0]) if aim and desk.odds else None
        yield Panel(Row(Grow(sheet), aim), Flow(stands, gap=6), losses, weapons(desk, formation, own))


def _offers(desk: Desk, piece: Piece, jobs: list[Job]) -> Iterator[Node]:
    for job in jobs:
        title = job.title.removeprefix(f"{piece.name}: ")
        yield Button(
            title[:1].upper() + title[1:], icon="next", tone="accent", left=True, on_tap=desk.does_job(job)
        )


def _break_point(desk: Desk, card: ScoreCard) -> Node:
    lost, source = score.losses(desk.battle, card), desk.battle.content.cards[card.card]
    broken, vp = lost >= card.break_point, f"{card.vp}{source.mark('vp')} VP"
    if score.by_objectives(desk.battle):
        vp = "no VP"
    if card.tests_morale:
        state = "Broken" if broken else f"Breaks at {card.break_point}{source.mark('break_point')}"
        text = f"{card.name}: {lost} lost of {len(card.members)} · {state} · {vp}"
    else:
        text = f"{card.name}: {vp} {'conceded' if broken else 'when destroyed'}"
    tone = "danger" if broken else "accent"
    meter = card.break_point > 1 and Meter(lost, card.break_point, tone)
    return Column(Text(text, "small", "danger" if broken else "quiet"), meter, gap=4)
