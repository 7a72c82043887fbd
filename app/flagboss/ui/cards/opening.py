"""Opens the page that edits an entry."""

from flagboss.content.editing.draft import Draft
from flagboss.ui.cards.entries import edit_entry
from flagboss.ui.cards.machine import HITS, PROFILE, WEAPONS, MachineScreen
from flagboss.ui.cards.table import TableEditor
from flagboss.ui.window.shell import Shell

TAB_OF = {"views": HITS, "locations": HITS, "mounts": WEAPONS, "price": WEAPONS}


def edit(shell: Shell, draft: Draft, section: str, entry_id: str, figure: str = "") -> None:
    if section == "datacards":
        shell.push(MachineScreen(shell, draft, entry_id, TAB_OF.get(figure.partition(":")[0], PROFILE)))
    elif section == "tables":
        shell.push(TableEditor(shell, draft, entry_id))
    else:
        edit_entry(shell, draft, section, entry_id)
