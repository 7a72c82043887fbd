"""Changes to an army. Each gives a new army and leaves the old one as it was, for undo."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from flagboss import limits
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.rules.core.ids import new_id
from flagboss.rules.core.words import same_name
from flagboss.rules.epic.army import Army, Fit, Group, Pick, new_fit, new_pick, pick_models
from flagboss.rules.epic.army.allowance import Allowance, slots_of
from flagboss.rules.epic.army.custom import Custom, is_quick_card, made_card


class Place(NamedTuple):
    group: int
    card: int
    """In the group's `cards`, where its clan or company card comes first."""


def pick_at(army: Army, place: Place) -> Pick:
    return army.groups[place.group].cards[place.card]


def add_card(
    content: Content, army: Army, card: str | Custom, group: int | None = None
) -> tuple[Army, Place]:
    """Add a card to the army. A clan or company starts a group, or takes charge of cards that have none.

    Any other card joins `group`, or else the first that has room for it.
    """
    if isinstance(card, Custom):
        card, own = made_card(content.plus(army.own), card)
        content = content.plus(own)
    content = content.plus(army.own)
    army, place = _add(content, army, new_pick(content, card), group)
    return carrying(content, army), place


def carrying(content: Content, army: Army) -> Army:
    """With fresh copies of the quickly made cards that it uses, and of no others."""
    picks = [pick for pick in army.picks() if is_quick_card(pick.card) or pick.card in army.own.cards]
    keys = [("cards", pick.card) for pick in picks]
    for fit in (fit for pick in picks for fit in pick.machines):
        keys += [("weapons", each) for each in (*fit.weapons.values(), *fit.spare)]
    own = content.plus(army.own).players_part(keys)
    return army if own == army.own else army.model_copy(update={"own": own})


def remove_card(army: Army, place: Place) -> Army:
    """Remove a card. A clan's other cards stay, unattached, and its repair cards stay drawn."""
    freed = (each.card for each in pick_at(army, place).repairs if each.card)
    army = army.model_copy(update={"unplaced_repairs": (*army.unplaced_repairs, *freed)})
    return carrying(army.own, _with_groups(army, _taken_out(army, place)))


def move_card(army: Army, place: Place, group: int) -> Army:
    groups = _taken_out(army, place)
    groups[group] = groups[group].model_copy(update={"picks": (*groups[group].picks, pick_at(army, place))})
    return _with_groups(army, groups)


def replace_card(content: Content, army: Army, place: Place, pick: Pick) -> Army:
    groups = list(army.groups)
    old = groups[place.group]
    cards = (*old.cards[: place.card], pick, *old.cards[place.card + 1 :])
    groups[place.group] = Group(lead=cards[0], picks=cards[1:]) if old.lead else Group(picks=cards)
    return _within_limit(content, _with_groups(army, groups))


def replace_machine(content: Content, army: Army, place: Place, number: int, fit: Fit) -> Army:
    """`number` may be one past the last, to add a Gargant to a Big Mob. A new Boss deposes the old."""
    pick = pick_at(army, place)
    others = [each.model_copy(update={"boss": each.boss and not fit.boss}) for each in pick.machines]
    machines = (*others[:number], fit, *others[number + 1 :])
    return replace_card(content, army, place, pick.model_copy(update={"machines": machines}))


def replace_custom(content: Content, army: Army, place: Place, custom: Custom) -> Army:
    """Swaps a card for one with new figures. Its name, repair cards and machine's identity stay."""
    old = pick_at(army, place)
    content = content.plus(army.own)
    card_id, own = made_card(content, custom)
    content = content.plus(own)
    pick = new_pick(content, card_id)
    kept = [fit.model_dump(include={"id", "name", "kaptin"}) for fit in old.machines] or [{}]
    machines = tuple(fit.model_copy(update=kept[0]) for fit in pick.machines)
    pick = old.model_copy(update={"card": card_id, "machines": machines})
    if content.cards[old.card].leads == content.cards[card_id].leads:
        return carrying(content, replace_card(content, army, place, pick))
    return carrying(content, _add(content, _with_groups(army, _taken_out(army, place)), pick, None)[0])


def as_type(content: Content, fit: Fit, datacard: str) -> Fit:
    """A different machine in the same place in a Big Mob, with the weapons that it can also mount."""
    new = new_fit(content, datacard)
    mounts = content.datacards[datacard].mounts
    kept = {each.id: fit.weapons[each.id] for each in mounts if each.option(fit.weapons.get(each.id, ""))}
    return new.model_copy(update={"weapons": new.weapons | kept, "name": fit.name, "kaptin": fit.kaptin})


def duplicate(army: Army, name: str) -> Army:
    """Copy an army. Its named machines are the same machines; the nameless are new ones."""
    copy = _each_machine(army, lambda fit: fit if fit.name else fit.model_copy(update={"id": new_id()}))
    return copy.model_copy(update={"id": new_id(), "name": name, "successor_to": ""})


def known_machines(armies: Iterable[Army]) -> list[Fit]:
    """Each named machine once, as the first army that has it fits it out."""
    known: dict[str, Fit] = {}
    for army in armies:
        for fit in army.machines():
            if fit.name:
                known.setdefault(fit.id, fit)
    return list(known.values())


def identity(fit: Fit) -> tuple[str, str]:
    """The same for two machines of one type and name, however the name was typed."""
    name = unicodedata.normalize("NFKC", fit.name).casefold().replace("’", "'")
    return " ".join(name.split()), fit.datacard


def with_known_ids(army: Army, known: Sequence[Fit]) -> Army:
    """Give each machine the id of a known one with its name and type, so that it carries on its record."""
    ids = {identity(fit): fit.id for fit in reversed(known) if fit.name}
    return _each_machine(army, lambda fit: fit.model_copy(update={"id": ids.pop(identity(fit), fit.id)}))


def as_successor(army: Army, known: Iterable[Army]) -> Army:
    """Link the army to a known one of the same name, so that its formations carry on their records."""
    namesakes = (
        each.first_id for each in known if army.name and same_name(each.name) == same_name(army.name)
    )
    return army.model_copy(update={"successor_to": next(namesakes, "")})


def _each_machine(army: Army, change: Callable[[Fit], Fit]) -> Army:
    def changed(pick: Pick) -> Pick:
        return pick.model_copy(update={"machines": tuple(map(change, pick.machines))})

    groups = (
        Group(lead=each.lead and changed(each.lead), picks=tuple(map(changed, each.picks)))
        for each in army.groups
    )
    return army.model_copy(update={"groups": tuple(groups)})


def _add(content: Content, army: Army, pick: Pick, group: int | None) -> tuple[Army, Place]:
    groups, card = list(army.groups), content.cards[pick.card]
    if card.leads:
        group = next((number for number, each in enumerate(groups) if not each.lead), len(groups))
    elif group is None:
        needs, allowances = slots_of(content, pick), [Allowance.of(content, each) for each in groups]
        roomy = (number for number, each in enumerate(allowances) if each and not each.refusal(card, needs))
        group = next(roomy, max(len(groups) - 1, 0))
    old = groups[group] if group < len(groups) else Group()
    new = Group(lead=pick, picks=old.picks) if card.leads else Group(lead=old.lead, picks=(*old.picks, pick))
    groups[group : group + 1] = [new]
    place = Place(group, 0 if card.leads else len(new.cards) - 1)
    return _within_limit(content, army.model_copy(update={"groups": tuple(groups)})), place


def _taken_out(army: Army, place: Place) -> list[Group]:
    groups = list(army.groups)
    old = groups[place.group]
    cards = (*old.cards[: place.card], *old.cards[place.card + 1 :])
    groups[place.group] = (
        Group(lead=old.lead, picks=cards[1:]) if old.lead and place.card else Group(picks=cards)
    )
    return groups


def _with_groups(army: Army, groups: Iterable[Group]) -> Army:
    return army.model_copy(update={"groups": tuple(group for group in groups if group.cards)})


def _within_limit(content: Content, army: Army) -> Army:
    content = content.plus(army.own)
    if sum(pick_models(content, pick) for pick in army.picks()) > limits.MODELS:
        raise BadInput(f"That would take the army past the limit of {limits.MODELS:,} models.")
    return army
