"""Service records and lasting damage, for a command that must leave the data folder as it is."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from flagboss.rules.campaign.aftermath import Force
from flagboss.rules.campaign.service import Service, service_records
from flagboss.rules.core.words import same_name
from flagboss.rules.epic.army import Army, Fit
from flagboss.rules.epic.army.editing import identity, known_machines
from flagboss.rules.filers import FILERS
from flagboss.store.armies import list_armies
from flagboss.store.campaigns.filing import file_battles
from flagboss.store.campaigns.results import each_entry
from flagboss.store.campaigns.seasons import latest_forces
from flagboss.store.database import Store, StoreError
from flagboss.store.faults import explain
from flagboss.store.folder import DATABASE, read_only


def careers_of(folder: Path, army: Army) -> tuple[dict[str, list[Service]], list[Force]]:
    """What is known of an army from a file, by the ids that it has there.

    First, for each named machine, the records under its name and type; only its army's, if it has any.
    Then the army of its name as its campaign has left it, if there is one.
    """
    with _copy_of(folder) as store:
        file_battles(store, FILERS)
        records = service_records(each_entry(store, None))
        armies = list_armies(store) + list_armies(store, deleted=True)
        forces = [each for each in latest_forces(store) if same_name(each.name) == same_name(army.name)]
    # The library knows of a machine that was renamed after its last battle.
    known = {
        key: Fit(id=key, datacard=each.fighter.figure, name=each.fighter.name)
        for key, each in records.items()
        if each.fighter.machine and not key.endswith("/twin")
    } | {fit.id: fit for fit in known_machines(armies) if fit.id in records}
    alike: dict[tuple[str, str], list[Service]] = {}
    for fit in known.values():
        alike.setdefault(identity(fit), []).append(records[fit.id])
    found = {fit.id: alike.pop(identity(fit), []) for fit in army.machines() if fit.name}
    careers = {
        fit_id: [each for each in theirs if same_name(each.army) == same_name(army.name)] or theirs
        for fit_id, theirs in found.items()
    }
    namesakes = [each for each in armies if same_name(each.name) == same_name(army.name)]
    listed = {fit.id: fit for each in namesakes for fit in each.machines()}
    machines = [*listed.values(), *(fit for fit in known.values() if fit.id not in listed)]
    return careers, [_with_ids_of(army, force, machines) for force in forces]


def _with_ids_of(army: Army, force: Force, machines: list[Fit]) -> Force:
    """Formations are matched by name. Machines go by name and type, and those that are alike in order."""
    formations = {key.partition("/")[2]: unit for key, unit in force.units.items() if "/" in key}
    units = {f"{army.first_id}/{name}": unit for name, unit in formations.items()}
    unmatched = list(machines)
    for fit in army.machines():
        if same := next((each for each in unmatched if identity(each) == identity(fit)), None):
            unmatched.remove(same)
            if same.id in force.units:
                units[fit.id] = force.units[same.id]
    return replace(force, units=units)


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
