"""An entry in a line, for lists."""

from collections import Counter, defaultdict

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.datacards import Datacard
from flagboss.content.model.library import Content
from flagboss.content.model.tables import Table
from flagboss.content.model.units import SpecialRule, Unit, Weapon
from flagboss.views.figures import unit_figures, weapon_figures


def caption(content: Content, entry: object) -> str:
    match entry:
        case Datacard():
            return unit_figures(content.units[entry.unit], save=not entry.views)
        case Unit():
            return unit_figures(entry)
        case Weapon():
            return weapon_figures(entry)
        case ArmyCard():
            return f"{entry.points}{entry.mark('points')} points · {entry.vp}{entry.mark('vp')} VP"
        case Table():
            return f"{entry.dice}{entry.mark('rows')} · {', '.join(row.title for row in entry.rows)}"
        case SpecialRule():
            return entry.text
    return ""


def offered(content: Content, section: str) -> dict[str, tuple[str, str]]:
    """Every entry of a section with its caption, by name."""
    entries = getattr(content, section)
    return {each: (name, caption(content, entries[each])) for each, name in titles(content, section).items()}


def titles(content: Content, section: str) -> dict[str, str]:
    """Names by id, in their order. Weapons that share a name say whose they are."""
    names = {each.id: each.name for each in getattr(content, section).values()}
    if section == "weapons":
        count = Counter(names.values())
        for weapon, owners in _owners(content).items():
            if weapon in names and count[names[weapon]] > 1:
                names[weapon] += f" ({', '.join(dict.fromkeys(owners))})"
    return dict(sorted(names.items(), key=lambda each: each[1].casefold()))


def _owners(content: Content) -> dict[str, list[str]]:
    owners = defaultdict(list)
    for unit in content.units.values():
        for weapon in unit.weapons:
            owners[weapon].append(unit.name)
    for card in content.datacards.values():
        for option in (option for mount in card.mounts for option in mount.options):
            owners[option.weapon].append(card.name)
    for table in content.tables.values():
        for row in table.rows:
            owners[row.key].append(f"{table.name}, {row.range}")
    return owners
