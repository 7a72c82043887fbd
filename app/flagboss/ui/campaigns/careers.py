"""The battles and kills that printed datacards carry."""

from flagboss.rules.campaign.service import service_records
from flagboss.sheets.epic.packs import Records
from flagboss.sheets.epic.service import printed_records
from flagboss.store.campaigns.results import each_entry
from flagboss.store.campaigns.seasons import latest_forces
from flagboss.ui.campaigns.parts import catch_up
from flagboss.ui.window.shell import Shell


def careers(shell: Shell) -> Records:
    """The machines' service records, from every campaign, and from the battles in none."""
    catch_up(shell)
    return printed_records(service_records(each_entry(shell.store, None)), latest_forces(shell.store))
