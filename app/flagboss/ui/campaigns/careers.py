"""The battles and kills that printed datacards carry."""

from flagboss.sheets.epic.packs import Records
from flagboss.sheets.epic.service import printed_records
from flagboss.store.campaigns.seasons import all_records, latest_forces
from flagboss.ui.campaigns.parts import catch_up, counting
from flagboss.ui.window.shell import Shell


def careers(shell: Shell) -> Records:
    """The machines' service records, from every campaign, and from the battles in none."""
    catch_up(shell)
    return counting(shell, lambda store: printed_records(all_records(store), latest_forces(store)))
