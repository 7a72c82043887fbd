"""`flagboss check`: reads an army and judges it."""

import argparse
from collections.abc import Iterator

from flagboss.cli.common import players_content, print_plainly, warn, write_json
from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.exchange.clan_wars import is_tribe_text
from flagboss.exchange.files import preview_army_data
from flagboss.files.decoding import read_bytes
from flagboss.rules.core.words import many
from flagboss.rules.epic.army import (
    BATTLECARS,
    Army,
    Pick,
    army_points,
    battlecar_cards,
    pick_name,
    pick_points,
)
from flagboss.rules.epic.legality import problems
from flagboss.rules.epic.repair_cards.deck import repair_cards_due
from flagboss.startup import late


def run(args: argparse.Namespace) -> int:
    data = read_bytes(args.file)
    if is_tribe_text(data):
        return late.tribe.check(data, args.file, args.json)
    content = players_content()
    imported = preview_army_data(data, content, str(args.file))
    if mistakes := imported.report.mistakes:
        for mistake in mistakes:
            warn(str(BadInput(mistake)))
        return 2
    army, notes = imported.army, imported.report.lines()
    content = content.plus(army.own)
    found = [str(problem) for problem in problems(content, army)]
    if args.json:
        cards = [
            {"name": content.cards[card].name, "points": points} | ({"called": called} if called else {})
            for pick in army.picks()
            for card, called, points in _cards(content, pick)
        ]
        write_json(
            {
                "name": army.name,
                "points": army_points(content, army),
                "limit": army.limit,
                "legal": not found,
                "problems": found,
                "cards": cards,
                "repair_cards": repair_cards_due(content, army),
                "notes": notes,
            }
        )
    else:
        verdict = [f"Not legal: {many(len(found), 'problem')}." if found else "Legal."]
        lines = [*_listing(content, army), "", *notes, *verdict, *(f"- {each}" for each in found)]
        print_plainly(lines)
    return 1 if found else 0


def _cards(content: Content, pick: Pick) -> Iterator[tuple[str, str, int]]:
    """Card id, the player's name for it, and points. A train's further cars are cards of their own."""
    cars = [content.cards[BATTLECARS].points] * sum(battlecar_cards(content, fit) for fit in pick.machines)
    name = pick_name(content, pick)
    yield (
        pick.card,
        "" if name == content.cards[pick.card].name else name,
        pick_points(content, pick) - sum(cars),
    )
    yield from ((BATTLECARS, "", points) for points in cars)


def _listing(content: Content, army: Army) -> Iterator[str]:
    limit = "" if army.limit is None else f" of {army.limit:,}"
    yield f"{army.name or 'Unnamed army'}: {army_points(content, army):,}{limit} points"
    for group in army.groups:
        for pick in group.cards:
            for card_id, called, points in _cards(content, pick):
                card = content.cards[card_id]
                name = f'{card.name} "{called}"' if called else card.name
                yield f"{points:>6,}{card.mark('points'):1} {'' if card.leads else '  '}{name}"
    yield ""
    yield SOURCE_KEY
    if due := repair_cards_due(content, army):
        yield f"{many(due, 'repair card')} due."
