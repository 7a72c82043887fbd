# Our own modules that a resumed battle or a quick command does without. Write `late.write_pdf(...)`.
# Each use counts as an import: it must point down the layers, and close no circle.

from flagboss.cli import tribe as tribe
from flagboss.cli.other_cards import old_world_cards as old_world_cards
from flagboss.cli.other_cards import square_grid_cards as square_grid_cards
from flagboss.cli.print_army import booklet_of_file as booklet_of_file
from flagboss.exchange.battlescribe.roster import import_roster as import_roster
from flagboss.exchange.battlescribe.roster_file import unzip as unzip
from flagboss.exchange.results.export import save_csv as save_csv
from flagboss.exchange.results.export import save_xlsx as save_xlsx
from flagboss.sheets.campaign.chronicle import chronicle as chronicle
from flagboss.sheets.epic.service import printed_records as printed_records
from flagboss.sheets.pdf import write_pdf as write_pdf
from flagboss.sheets.reports import save_report as save_report
from flagboss.store.backups.automatic import Reason as Reason
from flagboss.store.backups.automatic import keep_backup as keep_backup
from flagboss.store.backups.restoring import set_aside as set_aside
from flagboss.store.campaigns.careers import careers_of as careers_of
from flagboss.store.custom_cards import move_old_cards as move_old_cards
from flagboss.store.error_log import log_error as log_error
from flagboss.store.schema import create_tables as create_tables
from flagboss.ui.app import launch as launch
from flagboss.ui.backups.refusal import refusal as refusal
from flagboss.ui.backups.watch import Watch as Watch
from flagboss.ui.instance import SingleInstance as SingleInstance
from flagboss.ui.instance import hand_over as hand_over
