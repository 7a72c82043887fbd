"""`flagboss units`."""

from argparse import Namespace

from flagboss.cli.common import players_content, write_json
from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.model.library import Content
from flagboss.content.model.units import Unit, Weapon


def run(args: Namespace) -> int:
    content = players_content()
    units = sorted(content.units.values(), key=lambda unit: (unit.race, unit.name))
    if args.json:
        write_json([_sheet(content, unit) for unit in units])
        return 0
    for unit in units:
        move, save, caf = (getattr(unit, figure) + unit.mark(figure) for figure in ("move", "save", "caf"))
        print(f"{unit.name}: move {move}, save {save}, CAF {caf}")
        for weapon in _weapons(content, unit):
            figures = (getattr(weapon, f) + weapon.mark(f) for f in ("range", "dice", "to_hit", "save_mod"))
            print("    {:<24} {:<10} {:<20} {:<10} {}".format(weapon.name, *figures))
    print(f"\nWeapons: range, attack dice, to hit, save modifier.   {SOURCE_KEY}")
    return 0


def _weapons(content: Content, unit: Unit) -> list[Weapon]:
    return [weapon for weapon in content.weapons_of(unit) if not weapon.rounds]


def _sheet(content: Content, unit: Unit) -> dict[str, object]:
    figures = {"name", "range", "dice", "to_hit", "save_mod", "source", "sources"}
    weapons = [weapon.model_dump(include=figures) for weapon in _weapons(content, unit)]
    sheet = unit.model_dump(include={"id", "name", "race", "move", "save", "caf", "source", "sources"})
    return sheet | {"weapons": weapons}
