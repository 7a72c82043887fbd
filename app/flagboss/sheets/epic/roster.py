"""An army's roster: a box for every model, grouped by the cards that break together."""

from collections.abc import Iterable
from itertools import groupby

from flagboss.content.model.library import Content
from flagboss.rules.core.words import many
from flagboss.rules.epic.army.muster import Force, ScoreCard
from flagboss.rules.epic.battle import score
from flagboss.rules.epic.battle.secrets import masked
from flagboss.rules.epic.battle.state import Battle, Formation, Piece
from flagboss.rules.epic.races.squats.robots import COMMANDS, IGNORE, PROGRAM, SITUATIONS
from flagboss.rules.epic.repair_cards.dealing import unused
from flagboss.rules.epic.repair_cards.deck import repair_cards_due
from flagboss.rules.epic.repair_cards.refit import known_cards
from flagboss.sheets.epic.data_sheets import with_token
from flagboss.sheets.epic.fielded import counters, moment, total_vp, vp_mark
from flagboss.sheets.layout.blocks import (
    GAP,
    HEAVY,
    NOTHING,
    RULE,
    Block,
    Share,
    at_least,
    beside,
    bold,
    inset,
    leading,
    rule,
    space,
    stack,
    text,
)
from flagboss.sheets.layout.booklet import Section
from flagboss.sheets.layout.forms import TICK_ROW, Tick, figures, heading, notes, table, ticks, write_in

TURNS = 8
Members = Iterable[tuple[str, int]]


def roster(battle: Battle, side: int, live: bool, under: str = "") -> Section:
    """`live` is the battle as it stands; otherwise the army is about to play, against anyone."""
    return Section("Roster", lambda height: _roster(battle, side, live), under)


def _roster(battle: Battle, side: int, live: bool) -> Block:
    force = battle.setup.forces[side]
    scored = {member for card in force.cards for member in card.members}
    pieces = [piece for piece in battle.pieces.values() if piece.side == side]
    unscored = [(each.id, n) for each in pieces for n in range(len(each.units)) if (each.id, n) not in scored]
    entries = [heading("Casualties", "At its break point in losses, a card gives the enemy its VP")]
    for _, cards in groupby(force.cards, lambda card: battle.pieces[card.members[0][0]].spec.group):
        entries.append(stack(*_ruled([_card(battle, card, live) for card in cards])))
    if unscored:
        entries += _ruled([_entry(bold("Not scored", 9), _models(battle, unscored, live))])
    if not pieces:
        entries.append(text("This army has no cards yet.", 9))
    return stack(
        _header(battle.content, force, sum(len(piece.units) for piece in pieces)),
        _standing(battle, side) if live else _score_track(),
        stack(*entries),
        _repairs(battle, side, pieces),
        *(_program(each) for each in pieces if isinstance(each, Formation) and "robots" in each.rules),
        gap=GAP,
    )


def _ruled(entries: list[Block]) -> list[Block]:
    """A heavy rule closes a clan or company."""
    return [stack(each, rule(HEAVY if each is entries[-1] else RULE / 2)) for each in entries]


def _header(content: Content, force: Force, models: int) -> Block:
    sources = "".join(sorted({content.cards[pick.card].mark("points") for pick in force.army.picks()}))
    boxes = [
        (
            f"Points of {force.army.limit:,}" if force.army.limit else "Points",
            f"{force.points:,}{sources}",
            1.7,
        ),
        ("Models", f"{models:,}", 1),
        ("VP at stake", total_vp(content, force.cards), 1.2),
    ]
    name = bold(force.name, 22, lines=1) if len(force.name) < 50 else bold(force.name, 14, lines=3)
    return beside((Share(), name), (200, figures(boxes)))


def _score_track() -> Block:
    turns = figures([(f"Turn {turn + 1}", "", 1) for turn in range(TURNS)], tall=15)
    return stack(heading("Victory points", "Yours, then the enemy’s, at the end of each turn"), turns)


def _standing(battle: Battle, side: int) -> Block:
    boxes = [
        ("As it stands", moment(battle).capitalize(), 2.5),
        ("VP", str(score.victory_points(battle, side)), 1),
        ("Enemy’s VP", str(score.victory_points(battle, 1 - side)), 1),
        ("VP to win", score.goal(battle).removesuffix(" VP"), 1),
        ("Objectives held", str(battle.objectives.count(side)), 1),
    ]
    owed = [
        each.title
        for each in battle.owed
        if each.who not in battle.pieces or battle.pieces[each.who].side == side
    ]
    table = [mark.text for mark in masked(battle).marks if mark.text]
    return stack(
        figures(boxes), notes([("Rolls owed", " · ".join(owed)), ("On the table", " · ".join(table))]), gap=4
    )


def _entry(about: Block, models: Block) -> Block:
    return leading(beside((150, inset(about, 0, 1.2)), (Share(), inset(models, 0, 1.2)), gap=6))


def _card(battle: Battle, card: ScoreCard, live: bool) -> Block:
    bought = battle.content.cards[card.card]
    size, lost = len(card.members), score.losses(battle, card)
    point = f"Break point {card.break_point}{bought.mark('break_point')} of {size}"
    facts = [
        point if card.tests_morale else "Scored when destroyed",
        f"{card.vp}{vp_mark(battle.content, card.card)} VP",
    ]
    state = Tick("Broken" if card.tests_morale else "Scored", score.is_broken(battle, card))
    about = stack(bold(card.name, 9, lines=2), text(" · ".join([*facts, *[f"{lost} lost"] * bool(lost)])))
    return _entry(
        beside((Share(), about), (36, ticks([state])), gap=2), _models(battle, card.members, live, card.name)
    )


def _models(battle: Battle, members: Members, live: bool, under: str = "") -> Block:
    places: dict[str, list[int]] = {}
    for who, place in members:
        places.setdefault(who, []).append(place)
    return stack(
        *(_piece(battle, battle.pieces[who], each, live, under) for who, each in places.items()), gap=1.5
    )


def _piece(battle: Battle, piece: Piece, places: list[int], live: bool, under: str) -> Block:
    kinds: dict[str, list[int]] = {}
    for place in places:
        kinds.setdefault(piece.units[place].id, []).append(place)
    rows = []
    for like in kinds.values():
        unit = piece.units[like[0]]
        # Losses first, so that the pencil goes on from the left.
        boxes = ticks(
            (Tick(crossed=lost) for lost in sorted((n in piece.lost for n in like), reverse=True)), fives=True
        )
        rows.append(beside((90, with_token(unit, text(unit.name, lines=1))), (Share(), boxes), gap=3))
    morale = piece.spec.morale if isinstance(piece, Formation) else None
    about = [bold("" if piece.name == under else piece.name, 7.5, lines=2)]
    if morale:
        about.append(text(f"Morale {morale}+{battle.content.cards[piece.spec.card].mark('morale')}"))
    remarks = [words for key, words in counters(battle, piece) if not key.startswith(PROGRAM)] if live else []
    rows.append(bold(" · ".join(remarks)))
    return beside((84, at_least(TICK_ROW, stack(*about), 0.5)), (Share(), stack(*rows)), gap=3)


def _repairs(battle: Battle, side: int, pieces: list[Piece]) -> Block:
    """Each card with what it does, each note, and a line to write on for any still to be drawn."""
    content = battle.content
    cards = [(card, piece.name) for piece in pieces for card in known_cards(content, piece.spec.repairs)]
    rows = [(card.title, name, card.text) for card, name in cards]
    rows += [(card.title, "Not in use", f"For: {card.give_to}") for card in unused(battle, side)]
    noted = [(piece.name, note) for piece in pieces for note in piece.spec.notes]
    due = repair_cards_due(content, battle.setup.forces[side].army)
    if not (due or rows or noted):
        return NOTHING
    printed = table(
        [("Card", 90), ("On", 110), ("Effect", Share())],
        ([bold(card), text(name), text(effect)] for card, name, effect in rows),
    )
    lines = (
        beside((Share(2), write_in("Card", note, 9)), (Share(), write_in("On", name, 9)))
        for name, note in [*noted, *[("", "")] * (due - len(rows) - len(noted))]
    )
    return stack(heading("Repair cards", f"{many(due, 'card')} due"), printed if rows else NOTHING, *lines)


def _program(robots: Formation) -> Block:
    lines = [
        (f"{n + 1}. {situation}", robots.word(PROGRAM.of(n)), 1.0) for n, situation in enumerate(SITUATIONS)
    ]
    commands = ", ".join(dict.fromkeys([*COMMANDS, IGNORE]))
    aside = f"The first that applies is obeyed. Commands: {commands}"
    title = leading(stack(heading("Robot program", aside), bold(robots.name, 9, lines=2), space(2)))
    return stack(title, figures(lines, tall=15))
