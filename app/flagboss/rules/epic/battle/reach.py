"""The part of the content that a battle keeps: what its armies, and the rules themselves, can reach."""

from collections.abc import Iterable

from flagboss.content.model.cards import CLAN_BOYZ
from flagboss.content.model.library import Content
from flagboss.content.model.races import is_within_a_race
from flagboss.content.model.reach import reached
from flagboss.rules.epic.army import BATTLECARS, Army, races_in, single_card

KEPT_WHOLE = ("core", "options", "repairs")
CALLED_BY_NAME = ("weapons", "rules", "tables")
"""In these sections, an entry that nothing refers to is there because a rule looks it up."""


def content_for(content: Content, armies: Iterable[Army]) -> Content:
    """Any word that is an id counts, so that a new kind of reference cannot be missed."""
    armies = list(armies)
    referred = content.referred_to()
    words = [BATTLECARS, *(key for section in KEPT_WHOLE for key in getattr(content, section))]
    words += [
        key
        for section in CALLED_BY_NAME
        for key in getattr(content, section)
        if (section, key) not in referred and not is_within_a_race(key)
    ]
    # A machine of a Big Mob or a company is priced and scored by the card that buys it singly.
    singles = (single_card(content, fit.datacard) for army in armies for fit in army.machines())
    words += [card.id for card in singles if card]
    start = [words, [army.model_dump(mode="json", exclude={"name"}) for army in armies]]
    keys = reached(content, start)
    variants = [each.id for each in content.datacards.values() if ("datacards", each.replaces) in keys]
    keys |= reached(content, variants)
    # A mob with no clan card is asked which of its race's clans it is from.
    races = {race for army in armies for race in races_in(content, army)}
    cards = (content.cards[key] for section, key in keys if section == "cards")
    any_boyz = any(CLAN_BOYZ in entry.models for card in cards for entry in card.formations)
    clans = [each.id for each in content.clans.values() if any_boyz or content.units[each.boyz].race in races]
    keys |= reached(content, clans)
    return content.only(keys)
