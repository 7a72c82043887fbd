"""`flagboss print FILE`: an army's pack or a tribe's sheets."""

import os
from pathlib import Path

from flagboss.cli.common import warn
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.exchange.clan_wars import is_tribe_text
from flagboss.exchange.files import read_army_data
from flagboss.files.decoding import read_bytes
from flagboss.paths import data_folder
from flagboss.rules.epic.army import Army
from flagboss.sheets.epic.packs import Records, army_pack
from flagboss.sheets.layout.booklet import Booklet
from flagboss.startup import late
from flagboss.store.folder import DATABASE


def booklet_of_file(content: Content, file: Path, output: Path) -> Booklet:
    # Unlike Path.exists, these answer for a name that is too long or cannot be looked up.
    if not os.path.exists(file):  # noqa: PTH110
        raise BadInput(
            f"{file}: no such file, and not one of the cards: {', '.join(sorted(content.datacards))}"
        )
    if os.path.exists(output) and output.samefile(file):  # noqa: PTH110
        raise BadInput(f"{output}: the PDF would replace the army file itself")
    data = read_bytes(file)
    if is_tribe_text(data):
        return late.tribe.booklet(data, file)
    army = read_army_data(data, content, str(file)).army
    return army_pack(content, army, _records(army))


def _records(army: Army) -> Records:
    """Its lasting damage, and its named machines' service records. One stays blank if two could be meant."""
    named = {fit.id: fit.name for fit in army.machines() if fit.name}
    if not (named or army.name) or not os.path.exists(data_folder() / DATABASE):  # noqa: PTH110
        return {}
    try:
        careers, forces = late.careers_of(data_folder(), army)
    except BadInput as error:
        warn(f"left the service records blank: {error}")
        return {}
    for fit_id, alike in careers.items():
        if len(alike) > 1:
            warn(f"left the service record of {named[fit_id]!r} blank: {len(alike)} machines have that name")
    records = {fit_id: alike[0] for fit_id, alike in careers.items() if len(alike) == 1}
    return late.printed_records(records, forces)
