"""An entry in a line, for lists."""

from flagboss.content.cards import ArmyCard
from flagboss.content.datacards import Datacard
from flagboss.content.library import Content
from flagboss.content.tables import Table
from flagboss.content.units import SpecialRule, Unit, Weapon
from flagboss.ui.reference import unit_figures, weapon_figures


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
    entries = sorted(getattr(content, section).values(), key=lambda each: each.name.casefold())
    return {each.id: (each.name, caption(content, each)) for each in entries}
