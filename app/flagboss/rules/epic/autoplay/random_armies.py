"""Random armies of any race, for the self-test."""

from random import Random

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.rules.epic.army import BATTLECARS, Army, Fit, Group, Pick, new_pick
from flagboss.rules.epic.army.allowance import may_take
from flagboss.rules.epic.army.choices import with_option

COMPANIES = 2
CARDS_EACH = {"support": 3, "special": 1}


def random_army(content: Content, race: str, rng: Random) -> Army:
    """Two companies with a few cards each, and their options and weapons. Raises `BadInput`."""
    cards = [card for card in content.cards.values() if card.race == race and card.listed]
    cards = [card for card in cards if card.id != BATTLECARS]
    if not cards:
        raise BadInput(f"there are no {content.race(race).one} cards; add their catalogue first")
    leads = [card for card in cards if card.leads]
    groups = []
    chosen: list[ArmyCard | None] = [*rng.sample(leads, min(COMPANIES, len(leads)))]
    for lead in chosen or [None]:
        allowed = [card for card in cards if not lead or may_take(content, lead, card)]
        picks: list[Pick] = []
        for kind, number in CARDS_EACH.items():
            if offered := [card for card in allowed if card.kind == kind]:
                picks += [random_pick(content, card, rng) for card in rng.choices(offered, k=number)]
        groups.append(Group(lead=random_pick(content, lead, rng) if lead else None, picks=tuple(picks)))
    return Army(name=content.race(race).name, groups=tuple(groups))


def random_pick(content: Content, card: ArmyCard, rng: Random) -> Pick:
    pick = new_pick(content, card.id)
    options = pick.options
    for choice in card.choices:
        option = rng.choice(choice.options)
        options = with_option(card, options, option.id, min(option.most, choice.most, max(option.least, 1)))
    machines = tuple(_armed(content, fit, rng) for fit in pick.machines)
    return pick.model_copy(update={"options": options, "machines": machines})


def _armed(content: Content, fit: Fit, rng: Random) -> Fit:
    mounts = content.datacards[fit.datacard].mounts
    return fit.model_copy(update={"weapons": {each.id: rng.choice(each.options).weapon for each in mounts}})
