"""`flagboss roll`."""

import re
from argparse import Namespace
from difflib import get_close_matches
from random import Random

from flagboss.cli.common import players_content, write_json
from flagboss.content.model.figures import Dice
from flagboss.content.model.tables import Table
from flagboss.content.other_tables import other_tables
from flagboss.errors import BadInput
from flagboss.rules.core.words import many


def run(args: Namespace) -> int:
    tables = other_tables() | players_content().tables
    if args.list:
        _list(sorted(tables.values(), key=lambda table: table.id), args.json)
        return 0
    if not args.table:
        raise BadInput("name a table; `flagboss roll --list` shows them")
    table = tables.get(args.table.lower())
    if table is None:
        near = get_close_matches(args.table.lower(), tables, n=1)
        advice = f"did you mean {near[0]}?" if near else "`flagboss roll --list` shows them"
        raise BadInput(f"no table is called '{args.table}'; {advice}")
    dice = table.roll
    faces = _throw(dice) if args.dice is None else _read_faces(args.dice, table)
    total = sum(faces) + dice.plus + args.plus
    row = table.row(total)
    source = table.source_of("rows")
    if args.json:
        found = {"total": total, "row": row.range, "title": row.title, "text": row.text, "source": source}
        write_json(found | {"dice": faces})
    else:
        print(f"{table.name} ({source}): {total}. {row.title}. {row.text}")
    return 0


def _list(tables: list[Table], as_json: bool) -> None:
    if as_json:
        write_json([table.model_dump(include={"id", "name", "dice", "source"}) for table in tables])
        return
    for table in tables:
        print(f"{table.id:<26} {table.dice:<5} {table.name} ({table.source_of('rows')})")


def _throw(dice: Dice) -> list[int]:
    return Random().choices(range(1, dice.sides + 1), k=dice.count)


def _read_faces(typed: str, table: Table) -> list[int]:
    dice, words = table.roll, re.split(r"[\s,;+]+", typed.strip(" ,"))
    if len(words) != dice.count:
        wanted = many(dice.count, "die", "dice")
        raise BadInput(f"--dice {typed}: {table.name} takes {wanted} ({table.dice}), not {len(words)}")
    for word in words:
        if not re.fullmatch(r"[0-9]{1,3}", word) or not 1 <= int(word) <= dice.sides:
            raise BadInput(f"--dice {typed}: '{word}' is not a face of a D{dice.sides}")
    return [int(word) for word in words]
