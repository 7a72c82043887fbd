"""Service records for a command that must leave the data folder as it is."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from flagboss.rules.campaign.records import same_name
from flagboss.rules.campaign.service import Service, service_records
from flagboss.rules.epic.army import Army, Fit
from flagboss.rules.epic.army.editing import identity, known_machines
from flagboss.rules.filers import FILERS
from flagboss.store.armies import list_armies
from flagboss.store.campaigns.filing import file_battles
from flagboss.store.campaigns.results import each_entry
from flagboss.store.database import Store, StoreError
from flagboss.store.faults import explain
from flagboss.store.folder import DATABASE, read_only


def careers_of(folder: Path, army: Army) -> dict[str, list[Service]]:
    """By a named machine's id, the records under its name and type; only its army's, if it has any."""
    with _copy_of(folder) as store:
        file_battles(store, FILERS)
        records = service_records(each_entry(store, None))
        library = known_machines(list_armies(store) + list_armies(store, deleted=True))
    # The library knows of a machine that was renamed after its last battle.
    known = {
        key: Fit(id=key, datacard=each.fighter.figure, name=each.fighter.name)
        for key, each in records.items()
        if each.fighter.machine and not key.endswith("/twin")
    } | {fit.id: fit for fit in library if fit.id in records}
    alike: dict[tuple[str, str], list[Service]] = {}
    for fit in known.values():
        alike.setdefault(identity(fit), []).append(records[fit.id])
    found = {fit.id: alike.pop(identity(fit), []) for fit in army.machines() if fit.name}
    return {
        fit_id: [each for each in careers if same_name(each.army) == same_name(army.name)] or careers
        for fit_id, careers in found.items()
    }


@contextmanager
def _copy_of(folder: Path) -> Iterator[Store]:
    """A battle that has just ended is not filed yet, and filing writes."""
    path = folder / DATABASE
    try:
        with TemporaryDirectory() as scratch:
            copy = Path(scratch) / DATABASE
            with closing(read_only(path)) as source, closing(sqlite3.connect(copy)) as target:
                source.backup(target)
            try:
                with closing(Store(copy.parent)) as store:
                    yield store
            except StoreError as error:
                raise StoreError(str(error).replace(str(copy), str(path))) from error
    except (sqlite3.Error, OSError) as error:
        raise explain(error, "read", path) from error
