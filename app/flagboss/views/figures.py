"""A unit’s or a weapon’s figures in one line, and a rule on a plate."""

from typing import TYPE_CHECKING

from flagboss.content.model.figures import minus
from flagboss.content.model.source_marks import common_mark, unmarked
from flagboss.content.model.units import SpecialRule, Unit, Weapon
from flagboss.views.nodes import Node, Panel, Text

if TYPE_CHECKING:
    from flagboss.content.skirmish import Rule

BLANK = ("", "-", "Special", "None", "By energy", "Auto")


def weapon_figures(weapon: Weapon) -> str:
    dice = weapon.dice.replace("barrage pts", "BP").replace("barrage pt", "BP")
    if dice[-1:].isdigit():
        dice += " die" if dice == "1" else " dice"
    save = "" if weapon.save_mod in (*BLANK, "0") else minus(weapon.save_mod)
    figures = {"range": weapon.range, "dice": dice, "to_hit": weapon.to_hit, "save_mod": save}
    shown = [text + weapon.mark(figure) for figure, text in figures.items() if text not in BLANK]
    return in_a_line(shown) or weapon.note or "Special"


def unit_figures(unit: Unit, save: bool = True) -> str:
    figures = {
        "move": f"Move {unit.move}",
        "save": f"Save {unit.save}" if save else "",
        "caf": f"CAF {minus(unit.caf)}",
    }
    figures["carries"] = f"Carries {unit.carries}" if unit.carries else ""
    figures["wounds"] = f"Wounds {unit.wounds}" if unit.wounds > 1 else ""
    figures["void_shields"] = f"Void shields {unit.void_shields}" if unit.void_shields else ""
    return in_a_line([text + unit.mark(figure) for figure, text in figures.items() if text])


def in_a_line(figures: list[str]) -> str:
    """Figures in a line. A source mark that they all have is given once, in brackets at the end."""
    mark = common_mark(figures)
    return f"{' · '.join(map(unmarked, figures))} ({mark})" if mark else " · ".join(figures)


def rule_panel(rule: "SpecialRule | Rule") -> Node:
    return Panel(Text(rule.name + rule.mark("text"), "strong", "accent"), Text(rule.text), gap=2)
