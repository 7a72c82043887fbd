"""A card's choices in the builder: one of several, or so many of each."""

from collections.abc import Callable, Sequence
from functools import partial

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.choices import CardChoice, CardOption
from flagboss.rules.epic.army.choices import taken, with_option
from flagboss.views.nodes import Button, Column, Grid, Node, Stepper, section


def card_choices(card: ArmyCard, options: Sequence[str], keep: Callable[[tuple[str, ...]], object]) -> Node:
    """The controls for a card's options. After a tap, `keep` is given the pick's new options."""

    def take(option: CardOption, times: int) -> None:
        keep(with_option(card, options, option.id, times))

    return Column((_choice(card, each, taken(each, options), take) for each in card.choices), gap=14)


def _choice(
    card: ArmyCard, choice: CardChoice, has: list[CardOption], take: Callable[[CardOption, int], None]
) -> Node:
    title = choice.name
    if sum(each.name == choice.name for each in card.choices) > 1:
        title = f"{choice.formation}: {title}"
    if choice.most == 1:
        buttons = (
            Button(
                option.name,
                name=f"{title}: {option.name}",
                sub=_price(option),
                on=option in has,
                on_tap=partial(take, option, 0 if option in has and not choice.least else 1),
            )
            for option in choice.options
        )
        return section(title, Grid(buttons, least=170, gap=4))

    def step(option: CardOption, by: int) -> None:
        times = has.count(option) + by
        if option.least <= times <= min(option.most, choice.most):
            take(option, times)

    wanted = choice.most if choice.least == choice.most else f"up to {choice.most}"
    steppers = (
        Stepper(
            " ".join(filter(None, (option.name, _price(option)))), has.count(option), partial(step, option)
        )
        for option in choice.options
    )
    return section(f"{title}: {len(has)} of {wanted}", Column(steppers, gap=4))


def _price(option: CardOption) -> str:
    return f"+{option.points:,} points" if option.points else ""
