"""`flagboss cards`."""

from argparse import Namespace

from flagboss.cli.common import players_content, print_plainly, write_json
from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.rules.epic.army import new_pick, pick_models
from flagboss.rules.epic.army.choices import as_chosen


def run(args: Namespace) -> int:
    content = players_content()
    cards = sorted((as_chosen(card, ()) for card in content.cards.values() if card.listed), key=_order)
    if args.race is not None:
        cards = _of_race(content, cards, args.race)
    if args.json:
        write_json([_figures(content, card) for card in cards])
    else:
        heading = _line("Card", "Race", "Kind", "Points", "Models", "Break", "VP")
        print_plainly([heading, *(_card_line(content, card) for card in cards), "", SOURCE_KEY])
    return 0


def _order(card: ArmyCard) -> tuple[str, bool, str, str]:
    return card.race, not card.leads, card.kind, card.name


def _of_race(content: Content, cards: list[ArmyCard], typed: str) -> list[ArmyCard]:
    race = content.race_called(typed)
    if not race:
        with_cards = dict.fromkeys(content.race(card.race).name for card in cards)
        raise BadInput(f"no race is called '{typed}'; try {', '.join(with_cards)}")
    return [card for card in cards if card.race == race.id]


def _models(content: Content, card: ArmyCard) -> int:
    return pick_models(content, new_pick(content, card.id))


def _figures(content: Content, card: ArmyCard) -> dict[str, object]:
    figures = card.model_dump(include={"id", "name", "race", "kind", "points", "break_point", "vp"})
    return figures | {"models": _models(content, card), "source": card.source, "sources": card.sources}


def _card_line(content: Content, card: ArmyCard) -> str:
    points, break_point, vp = (
        "-" if getattr(card, figure) is None else f"{getattr(card, figure)}{card.mark(figure)}"
        for figure in ("points", "break_point", "vp")
    )
    return _line(card.name, card.race, card.kind, points, str(_models(content, card)), break_point, vp)


def _line(*cells: str) -> str:
    return "{:<36} {:<14} {:<8} {:>7} {:>6} {:>6} {:>4}".format(*cells)
