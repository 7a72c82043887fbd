"""An army's roster: a box for every model, grouped by the cards that break together."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from flagboss.content.model.library import Content
from flagboss.content.model.source_marks import common_mark, marked_once
from flagboss.rules.core.words import many
from flagboss.rules.epic.army.muster import ScoreCard
from flagboss.rules.epic.army.sides import Contingent
from flagboss.rules.epic.battle import score
from flagboss.rules.epic.battle.secrets import masked
from flagboss.rules.epic.battle.state import Battle, Formation, Machine, Piece
from flagboss.rules.epic.races.squats.robots import COMMANDS, IGNORE, PROGRAM, SITUATIONS
from flagboss.rules.epic.repair_cards.dealing import unused
from flagboss.rules.epic.repair_cards.deck import repair_cards_due
from flagboss.rules.epic.repair_cards.refit import known_cards
from flagboss.sheets.epic.data_sheets import captioned, with_token
from flagboss.sheets.epic.fielded import carried_marks, counters, moment, total_vp, vp_mark
from flagboss.sheets.epic.portraits import fitted_portrait, parade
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
from flagboss.sheets.layout.fitting import as_large_as_fits, enlarged, with_notes
from flagboss.sheets.layout.forms import TICK_ROW, Tick, figures, heading, notes, table, ticks, write_in

TURNS = 8
SCALES = (1.4, 1.3, 1.2, 1.1)
CARD_COLUMN, NAME_COLUMN, MODEL_COLUMN = 132, 62, 84
PORTRAIT_HEIGHT = 22
Members = Iterable[tuple[str, int]]


class Shown(NamedTuple):
    live: bool
    portraits: bool
    """They give way where the page is short of room."""


def roster(battle: Battle, army: int, live: bool, under: str = "") -> Section:
    """Of the army with that number. `live` is the battle as it stands; else it is yet to play."""

    def at_scale(scale: float) -> Block:
        return enlarged(_roster(battle, army, Shown(live, portraits=scale > 1)), scale)

    def body(height: float) -> Block:
        return with_notes(as_large_as_fits(at_scale, SCALES, height), height)

    return Section("Roster", body, under)


def _roster(battle: Battle, army: int, shown: Shown) -> Block:
    force = battle.setup.forces[army]
    scored = {member for card in force.cards for member in card.members}
    pieces = battle.pieces_of(army)
    unscored = [(each.id, n) for each in pieces for n in range(len(each.units)) if (each.id, n) not in scored]
    entries = [heading("Casualties", "At its break point in losses, a card gives the enemy its VP")]
    for _, cards in groupby(force.cards, lambda card: battle.pieces[card.members[0][0]].spec.group):
        entries.append(stack(*_ruled([_card(battle, card, shown) for card in cards])))
    if unscored:
        entries += _ruled([_entry(bold("Not scored", 9), _models(battle, unscored, shown))])
    if not pieces:
        entries.append(text("This army has no cards yet.", 9))
    return stack(
        _header(battle.content, force, sum(len(piece.units) for piece in pieces)),
        _standing(battle, force.side) if shown.live else _score_track(),
        stack(*entries),
        _repairs(battle, army, pieces),
        *(_program(each) for each in pieces if isinstance(each, Formation) and "robots" in each.rules),
        gap=GAP,
    )


def _ruled(entries: list[Block]) -> list[Block]:
    """A heavy rule closes a clan or company."""
    return [stack(each, rule(HEAVY if each is entries[-1] else RULE / 2)) for each in entries]


def _header(content: Content, force: Contingent, models: int) -> Block:
    sources = "".join(sorted({content.cards[pick.card].mark("points") for pick in force.army.picks()}))
    limit = f" of {force.army.limit:,}" if force.army.limit else ""
    boxes = [
        (f"Points{sources}{limit}", f"{force.points:,}", 1.7),
        ("Models", f"{models:,}", 1),
        ("VP at stake", total_vp(content, force.cards), 1.2),
    ]
    name = bold(force.name, 22, lines=1) if len(force.name) < 50 else bold(force.name, 14, lines=3)
    player = text(f"Played by {force.player}", 9, lines=1) if force.player else NOTHING
    return beside((Share(), stack(name, player)), (190, figures(boxes)))


def _score_track() -> Block:
    turns = figures([(f"Turn {turn + 1}", "", 1) for turn in range(TURNS)], tall=15)
    return stack(heading("Victory points", "Yours, then the enemy’s, at the end of each turn"), turns)


def _standing(battle: Battle, side: int) -> Block:
    boxes = [
        ("As it stands", moment(battle).capitalize(), 2.5),
        *([("Last turn", str(battle.setup.terms.turns), 1)] if battle.setup.terms.turns else []),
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
    return leading(beside((CARD_COLUMN, inset(about, 0, 1.2)), (Share(), inset(models, 0, 1.2)), gap=6))


def _card(battle: Battle, card: ScoreCard, shown: Shown) -> Block:
    bought = battle.content.cards[card.card]
    size, lost = len(card.members), score.losses(battle, card)
    point = f"{card.break_point}{bought.mark('break_point')}" if card.tests_morale else ""
    vp = f"{card.vp}{vp_mark(battle.content, card.card)}"
    mark = common_mark([point, vp])
    name, point, vp = marked_once(card.name, [point, vp])
    facts = [f"{captioned('Break point', point)} of {size}" if point else "When destroyed"]
    facts += [" ".join(reversed(marked_once("VP", [vp]))), *([f"{lost} lost"] if lost else [])]
    state = Tick("Broken" if card.tests_morale else "Scored", score.is_broken(battle, card))
    about = stack(bold(name, 9, lines=1 if len(name) < 30 else 2), text(" · ".join(facts), lines=1))
    models = _models(battle, card.members, shown, card.name, mark)
    return _entry(beside((Share(), about), (36, ticks([state])), gap=2), models)


def _models(battle: Battle, members: Members, shown: Shown, under: str = "", mark: str = "") -> Block:
    """`under` and `mark` are the name and the source mark that their card already shows."""
    places: dict[str, list[int]] = {}
    for who, place in members:
        places.setdefault(who, []).append(place)
    pieces = (_piece(battle, battle.pieces[who], each, shown, under, mark) for who, each in places.items())
    return stack(*pieces, gap=1.5)


def _piece(battle: Battle, piece: Piece, places: list[int], shown: Shown, under: str, mark: str) -> Block:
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
        name = text(unit.name, lines=1)
        label = inset(name, 0, 1.8) if isinstance(piece, Machine) else with_token(unit, name)
        rows.append(beside((MODEL_COLUMN, label), (Share(), boxes), gap=3))
    morale = piece.spec.morale if isinstance(piece, Formation) else None
    about = [bold("" if piece.name == under else piece.name, 7.5, lines=2)]
    if morale:
        source = battle.content.cards[piece.spec.card].mark("morale")
        about.append(text(captioned("Morale", f"{morale}+{source}", mark)))
    if shown.portraits and isinstance(piece, Machine) and 0 in places:
        about.append(parade([fitted_portrait(battle.content, piece.spec.fit)], PORTRAIT_HEIGHT))
    if shown.live:
        remarks = (words for key, words in counters(battle, piece) if not key.startswith(PROGRAM))
        rows.append(bold(" · ".join(remarks)))
    elif carried := carried_marks(battle, piece):
        rows.append(bold(" · ".join(carried)))
    return beside((NAME_COLUMN, at_least(TICK_ROW, stack(*about), 0.5)), (Share(), stack(*rows)), gap=3)


def _repairs(battle: Battle, army: int, pieces: list[Piece]) -> Block:
    """Each card with what it does, each note, and a line to write on for any still to be drawn."""
    content = battle.content
    cards = [(card, piece.name) for piece in pieces for card in known_cards(content, piece.spec.repairs)]
    rows = [(card.title, name, card.text) for card, name in cards]
    rows += [(card.title, "Not in use", f"For: {card.give_to}") for card in unused(battle, army)]
    noted = [(piece.name, note) for piece in pieces for note in piece.spec.notes]
    due = repair_cards_due(content, battle.setup.forces[army].army)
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
