"""`flagboss datacard`."""

from argparse import Namespace
from collections.abc import Iterator

from flagboss.cli.common import datacard_called, players_content, print_plainly, write_json
from flagboss.content.model.datacards import BANDS_ACROSS, MISS, Datacard, View
from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.model.library import Content

Square = dict[str, str | int] | None


def run(args: Namespace) -> int:
    content = players_content()
    card = content.datacard_in_play(datacard_called(args.card, content.datacards).id)
    if args.json:
        write_json({"id": card.id, "name": card.name, "views": [_view(card, view) for view in card.views]})
    else:
        print_plainly([*_heading(content, card), *_views(card), *_tables(content, card), "", SOURCE_KEY])
    return 0


def _view(card: Datacard, view: View) -> dict[str, object]:
    figures = {"id": view.id, "name": view.name, "source": view.source or card.source_of("views")}
    rolled = {"dice": view.dice, "ranges": [printed for printed, _ in view.bands]} if view.dice else {}
    overall = {} if view.save is None else {"save": view.save}
    return {**figures, **rolled, **overall, "rows": _rows(card, view)}


def _rows(card: Datacard, view: View) -> list[list[Square]]:
    """A view's squares, row by row. A location table has one square in each row."""
    if view.dice:
        return [[_square(card, view, *divmod(band, BANDS_ACROSS))] for band in range(len(view.bands))]
    return [[_square(card, view, row, n) for n in range(len(line))] for row, line in enumerate(view.grid)]


def _square(card: Datacard, view: View, row: int, column: int) -> Square:
    location = view.at(row, column)
    return None if location == MISS else {"location": location, "save": card.save_at(view, row, column)}


def _heading(content: Content, card: Datacard) -> Iterator[str]:
    unit = content.units[card.unit]
    move, save, caf = (getattr(unit, figure) + unit.mark(figure) for figure in ("move", "save", "caf"))
    yield f"{card.name}: move {move}, save {save}, CAF {caf}"
    if card.wounds:
        yield f"Wounds: {card.wounds}{card.mark('wounds')}. A square’s number is its roll for a critical hit."
    if shields := card.shields:
        yield f"{shields.noun.capitalize()}s: {shields.number}{shields.mark('number')}"


def _views(card: Datacard) -> Iterator[str]:
    for view in card.views:
        yield ""
        yield f"{view.caption}{card.view_mark(view)} {view.dice}".rstrip()
        for place, row in enumerate(_rows(card, view)):
            cells = [f"{card.location(str(s['location'])).short} {s['save']}+" if s else MISS for s in row]
            if view.dice:
                cells.insert(0, view.bands[place][0])
            yield "  " + " ".join(cell.ljust(11) for cell in cells).rstrip()


def _tables(content: Content, card: Datacard) -> Iterator[str]:
    for table in (content.tables[each] for each in content.tables_reached(*card.tables)):
        yield ""
        yield f"{table.name}{table.mark('rows')} ({table.dice}) {table.note}".rstrip()
        yield from (f"  {row.range:<5} {row.title}. {row.text}" for row in table.rows)
