"""An army card as its player's choices make it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from flagboss.content.model.cards import ArmyCard, CardFormation
from flagboss.content.model.choices import CardChoice, CardOption


def taken(choice: CardChoice, options: Sequence[str]) -> list[CardOption]:
    """Those of a pick's `options` that belong to this choice. With none, it has the usual ones."""
    return [option for option in choice.options for _ in range(options.count(option.id))] or choice.usual


def all_taken(card: ArmyCard, options: Sequence[str]) -> tuple[str, ...]:
    """The ids of all that is taken, in the card's order."""
    return tuple(option.id for choice in card.choices for option in taken(choice, options))


def with_option(card: ArmyCard, options: Sequence[str], option_id: str, times: int) -> tuple[str, ...]:
    """With an option taken so many times. The choice's other options make room, or fill the gap."""
    choice = next(each for each in card.choices if any(one.id == option_id for one in each.options))
    counts = Counter(all_taken(card, options))
    counts[option_id] = times
    for other in (each for each in choice.options if each.id != option_id):
        total, has = sum(counts[each.id] for each in choice.options), counts[other.id]
        if total > choice.most:
            counts[other.id] = max(has - (total - choice.most), min(has, other.least))
        elif total < choice.least:
            counts[other.id] = min(has + choice.least - total, max(has, other.most))
    return all_taken(card, list(counts.elements()))


def as_chosen(card: ArmyCard, options: Sequence[str]) -> ArmyCard:
    """The card with the models, points, VP and break point of what is taken, and nothing left to choose."""
    if not card.choices:
        return card
    formations, points, vp, break_point = list(card.formations), card.points, card.vp, card.break_point or 0
    for choice in card.choices:
        for option in taken(choice, options):
            points, vp, break_point = points + option.points, vp + option.vp, break_point + option.break_point
            if option.models:
                _bring(formations, choice, option)
    figures = {"points": points, "vp": vp, "break_point": break_point or None}
    return card.model_copy(update=figures | {"formations": tuple(formations), "choices": ()})


def _bring(formations: list[CardFormation], choice: CardChoice, option: CardOption) -> None:
    for place, formation in enumerate(formations):
        if formation.name == choice.formation:
            models = Counter(formation.models) + Counter(option.models)
            formations[place] = formation.model_copy(update={"models": dict(models)})
            return
    formations.append(CardFormation(name=choice.formation or option.name, models=option.models))


def place_options(choices: Sequence[CardChoice], options: Sequence[str], names: Iterable[str]) -> list[str]:
    """`options` and those of these names. Each goes to the first choice with room, or else the last."""
    placed = list(options)
    for name in names:
        offers = [(choice, each) for choice in choices for each in choice.options if each.name == name]
        roomy = (
            option
            for choice, option in offers
            if sum(placed.count(each.id) for each in choice.options) < choice.most
        )
        if offers:
            placed.append(next(roomy, offers[-1][1]).id)
    return placed
