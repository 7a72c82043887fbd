"""The way by taps from Home to every screen, on a tablet that has seen some use."""

import os
import pkgutil
import shutil
from contextlib import closing, contextmanager
from importlib import import_module
from random import Random
from unittest.mock import patch

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import flagboss.ui
from flagboss.content.load import load_content
from flagboss.exchange.files import sample_armies
from flagboss.exchange.results.reader import read_results
from flagboss.paths import bundled
from flagboss.rules.campaign.records import Campaign
from flagboss.rules.core.requests import Choice
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.turn import sequence
from flagboss.store.armies import save_army
from flagboss.store.backups.archive import write_backup
from flagboss.store.battles import create_battle, open_battle
from flagboss.store.campaigns.filing import enlist_battle
from flagboss.store.campaigns.importing import add_results
from flagboss.store.database import Store
from flagboss.store.sharing.sending import send
from flagboss.ui.backups.recovery import RecoveryScreen
from flagboss.ui.choosing.folders import Location
from flagboss.ui.choosing.screen import FileChooserScreen
from flagboss.ui.home import HomeScreen
from flagboss.ui.router import screen_for
from flagboss.ui.window.places import ChooseFile
from flagboss.ui.window.shell import Screen, Shell
from tests import campaigns, catalogues, tablet
from tests.battle_routes import BATTLE_ROUTES, BOOT
from tests.finger import Finger
from tests.season_routes import SEASON_ROUTES

SIZES = ((1280, 800), (800, 1280), (1920, 1200), (960, 600), (853, 480), (480, 853))
SAMPLES = bundled() / "resources" / "samples"


def typing(name, text):
    return lambda finger: finger.type(name, text)


def choosing(name):
    """Answers the file dialog with one of the files that `furnish` leaves."""

    def choose(finger):
        finger.shell.ask_to_open = lambda *_: finger.shell.store.folder.parent / "files" / name

    return choose


def choosing_a_club_sheet(finger):
    """One with headings and winners of its own, and no dates."""
    sheet = finger.shell.store.folder.parent / "files" / "club.csv"
    sheet.write_text(
        "Wer an diesem Abend daheim war;Gast;Ausgang;Tisch\nAnn;Bob;H;1\nBob;Cy;G;2\nCy;Ann;U;1\n"
    )
    finger.shell.ask_to_open = lambda *_: sheet


def choosing_a_catalogue(finger):
    folder = finger.shell.store.folder.parent / "files"
    file, _ = catalogues.saved(folder, rangers_cat=catalogues.rangers(), system_gst=catalogues.game_system())
    finger.shell.ask_to_open = lambda *_: file


def in_the_chooser(save_as=""):
    """A tap would wait for the answer. It has one place, so that no finger leaves the test's own folder."""

    def ask(finger):
        shell, folder = finger.shell, finger.shell.store.folder.parent / "files"
        wanted = ChooseFile("Choose a file", "Backups (*.zip)", folder, save_as, lambda _: None)
        places = [Location("CLUB STICK", "stick", folder, "7.2 GB free")]
        shell.run(lambda: shell.push(FileChooserScreen(shell, wanted, lambda: places)))

    return ask


def losing_the_database(finger):
    """No tap leads here."""
    finger.shell.run(
        lambda: finger.shell.push(RecoveryScreen(finger.shell, "The file is not a database.", lost=True))
    )


def fielding_an_own_machine(finger):
    tablet.army_with_own_machine(finger.shell.store)


def waiting(finger):
    while finger.shell.current.busy:
        QApplication.processEvents()


BUILDER = ("Armies", "Waa-Grimfang")
RANGERS = ("Armies", "Other armies", choosing_a_catalogue, "Add a file")
RANGER_ARMY = (*RANGERS, "Back", "New army", "Race:", "Star Rangers", "Add Ranger Company")
WAR = ("Campaigns", "Golgotha")
SHEET = ("Campaigns", choosing_a_club_sheet, "Import")
COLUMNS = ("It holds: Player 1", "It holds: Player 2", "It holds: Winner", "Continue")
A_DATE = (typing("Date", "1 Mar 2026"), "1 March 2026")
CARD = ("Own cards", "Edit Great Gargant")
CLANS = ("Other games", "Clan Wars", "Add two sample tribes")
GRID = ("Other games", "Square-grid Epic")
MONSTERS = ("Other games", "Old World", "Side 1: add Giant", "Side 2: add Doomwheel")
MISSION = ("Other games", "Up and At")

FIRST_RUN = {  # name: (the class of its screen, the steps)
    "first home": ("HomeScreen", ()),
    "first battle": ("NewBattleScreen", ("New battle",)),
    "nothing deleted": ("RecentlyDeletedScreen", ("Recently deleted",)),
    "no armies": ("ArmiesScreen", ("Armies",)),
    "no campaigns": ("CampaignsScreen", ("Campaigns",)),
    "no tribes": ("TribesScreen", ("Other games", "Clan Wars")),
}
"""These start with no data at all."""

ROUTES = (
    FIRST_RUN
    | {
        "home": ("HomeScreen", ()),
        "settings": ("SettingsScreen", ("Settings",)),
        "rules": ("ReferenceScreen", ("Rules",)),
        "dice": ("DiceScreen", ("Dice", "Giant Attacks", "Look up 5")),
        "print": ("PrintScreen", ("Print a card", waiting)),
        "tour": ("TourScreen", ("Tour",)),
        "backups": ("BackupsScreen", ("Backups",)),
        "restore": ("RestoreScreen", ("Backups", choosing("backup.zip"), "Restore from a file")),
        "recently deleted": (
            "RecentlyDeletedScreen",
            ("Delete Da Old Waa", "Armies", "Delete Karag", "Recently deleted"),
        ),
        "card in use": ("InUseScreen", (fielding_an_own_machine, "Own cards", "Edit Big Stompa", "Delete")),
        "recovery": ("RecoveryScreen", (losing_the_database,)),
        "open a file": ("FileChooserScreen", (in_the_chooser(), "Show")),
        "save a file": ("FileChooserScreen", (in_the_chooser("backup.zip"),)),
        "replace a file": ("FileChooserScreen", (in_the_chooser("backup.zip"), "Save here")),
        "receive": ("ReceiveScreen", (choosing("friend.flagboss"), "Receive")),
        "new battle": ("NewBattleScreen", ("New battle", "Side 1: Waa-Grimfang", "Side 2: add Colossus")),
        "new battle, terms": (
            "NewBattleScreen",
            (
                "New battle",
                "Side 1: add Warlord Titan",
                "Rules: NetEpic",
                "Turn limit: more",
                "VP to win: less",
            ),
        ),
        "new battle, allies": (
            "NewBattleScreen",
            ("New battle", "Side 1: Waa", "Side 1: an ally", "Ally 1 of side 1: Karag", "Side 1: colour"),
        ),
        "armies": ("ArmiesScreen", ("Armies",)),
        "no other armies": ("OtherArmiesScreen", ("Armies", "Other armies")),
        "other armies": ("OtherArmiesScreen", RANGERS),
        "catalogue report": ("ReportScreen", (*RANGERS, "Report on")),
        "builder, options": ("BuilderScreen", (*RANGER_ARMY, "Ranger Company")),
        "battle, catalogue's army": (
            "BattleScreen",
            (*RANGER_ARMY, "Fight", "Side 2: Karag", "Start the battle"),
        ),
        "army preview": ("PreviewScreen", ("Armies", choosing("karag-dun-stronghold.txt"), "Open a file")),
        "builder": ("BuilderScreen", BUILDER),
        "builder, train": ("BuilderScreen", ("Armies", "Karag", "Ironway Oath")),
        "repair cards": ("RepairCardsScreen", (*BUILDER, "Repair cards", "Draw Soundz", "Draw Flite Soots")),
        "fitting": ("FitScreen", (*BUILDER, BOOT, "Fit out")),
        "fitting a creature": (
            "FitScreen",
            ("New battle", "Side 1: add Hierophant", "Hierophant", "Left arm", "Fit Bile"),
        ),
        "own formation": ("CustomScreen", ("Armies", "New army", "Your own", "New titan")),
        "campaigns": ("CampaignsScreen", ("Campaigns",)),
        "campaign name": ("NameScreen", ("Campaigns", "New campaign")),
        "campaign import": ("ImportScreen", ("Campaigns", choosing("past-results.csv"), "Import")),
        "sheet columns": ("ImportScreen", SHEET),
        "sheet date": ("ImportScreen", (*SHEET, *COLUMNS)),
        "sheet winners": ("ImportScreen", (*SHEET, *COLUMNS, *A_DATE)),
        "standings": ("CampaignScreen", (*WAR, "Standings")),
        "campaign battles": ("CampaignScreen", (*WAR, "Battles")),
        "hall of fame": ("CampaignScreen", (*WAR, "Hall of fame")),
        "campaign set-up": ("CampaignScreen", (*WAR, "Set-up")),
        "player": ("PlayerScreen", (*WAR, "Standings", "Red")),
        "service record": ("ServiceScreen", (*WAR, "Records", BOOT)),
        "result": ("ResultScreen", (*WAR, "Battles", "Slag Ridge")),
        "result form": ("ResultForm", (*WAR, "Enter a battle", "Side 1: Red", "Side 2: Blue")),
        "kill": ("KillScreen", (*WAR, "Enter a battle", "Side 1: Red", "Side 2: Blue", "Side 1: add a kill")),
        "own detachments": (
            "CustomScreen",
            ("Armies", "New army", "Your own", "New formation", "Another detachment"),
        ),
        "own cards": ("CardsScreen", ("Own cards",)),
        "sets of cards": ("SetsScreen", ("Own cards", "Sets of cards")),
        "figures": ("FiguresScreen", ("Own cards", "Check the figures")),
        "new machine": ("NewMachineScreen", ("Own cards", "New machine")),
        "machine": ("MachineScreen", CARD),
        "machine, hits": ("MachineScreen", (*CARD, "Hits and saves")),
        "machine, square": ("MachineScreen", (*CARD, "Hits and saves", "View: Rear", "Row 4 column 3")),
        "machine, locations": ("MachineScreen", (*CARD, "Locations", "Location: Right magazine")),
        "table effect": ("TableEditor", (*CARD, "Tables", "Edit Great Gargant Fire", "Row 3", "Effect 3")),
        "machine, weapons": ("MachineScreen", (*CARD, "Weapons")),
        "damage table": ("TableEditor", (*CARD, "Tables", "Edit Head")),
        "titan's card": ("MachineScreen", ("Own cards", "Edit Warlord Titan", "Hits and saves")),
        "data sheet": ("EntryScreen", ("Own cards", "Data sheets", typing("Search", "nobz"), "Edit")),
        "pick a weapon": ("PickScreen", (*CARD, "Weapons", "Mount a weapon")),
        "other games": ("OtherGamesScreen", ("Other games",)),
        "tribes": ("TribesScreen", CLANS),
        "tribe": ("TribeBuilder", (*CLANS, "Da Red Wunz", "Grukk")),
        "tribe, ledger": ("TribeBuilder", (*CLANS, "Da Red Wunz", "Ledger")),
        "fight": ("BattleScreen", (*CLANS, "Fight!", "Grukk", "Shoot Slugga", "Dok Rippa")),
        "grid set-up": ("FrontScreen", GRID),
        "grid battle": ("BattleScreen", (*GRID, "Start the", "Answer 5", "Answer 2", "Legion", "Assault")),
        "monsters set-up": ("FrontScreen", MONSTERS),
        "monsters battle": ("BattleScreen", (*MONSTERS, "Start the battle", "Giant Attacks")),
        "glossary": ("GlossaryScreen", ("Other games", "Old World", "Glossary")),
        "scenarios": ("ScenariosScreen", MISSION),
        "scenario form": ("ScenarioForm", (*MISSION, "Make a copy", "Unit: cm", "Areas: Short edges")),
        "mission in Epic": (
            "BattleScreen",
            (*MISSION, "Fight it in Epic", "Side 1: Waa", "Side 2: Karag", "Start the battle"),
        ),
        "mission on a grid": ("BattleScreen", (*MISSION, "On a square grid", "Start the battle")),
    }
    | BATTLE_ROUTES
    | SEASON_ROUTES
)


def concrete_screens():
    """The names of the app's screens, less those that only serve as a base."""
    for module in pkgutil.walk_packages(flagboss.ui.__path__, "flagboss.ui."):
        import_module(module.name)
    found = [Screen]
    for each in found:
        found += [sub for sub in each.__subclasses__() if sub.__module__.startswith("flagboss.")]
    return sorted(each.__name__ for each in set(found) if each.__name__ not in BASES)


BASES = ("Screen", "EditScreen", "PagedScreen", "SearchScreen")


def furnish(folder):
    """A data folder with armies, a campaign, a finished battle and one in mid-roll, and files to open."""
    content, files = load_content().content, folder / "files"
    files.mkdir(parents=True)
    for sample in SAMPLES.rglob("*.*"):
        shutil.copy(sample, files)
    with closing(Store(folder / "friend")) as friend:
        send(friend, "battle", tablet.new_battle(friend, content)[0], files / "friend.flagboss")
    shutil.rmtree(folder / "friend")
    with closing(Store(folder / "home")) as store:
        orks, squats = sample_armies(content)
        for army in (orks, squats):
            save_army(store, army)
        war = add_results(store, Campaign(name="Golgotha"), read_results(campaigns.SAMPLE).results).campaign
        over = _under_way(store, content, orks.model_copy(update={"name": "Da Old Waa"}), squats)
        enlist_battle(store, over.journal.battle_id, war.id)
        campaigns.kill(over, "Old Grudge", BOOT)
        _settle(over)
        campaigns.finish(over)
        tablet.start_fire(play := _under_way(store, content, orks, squats))
        tablet.stop_in_mid_roll(play)
        write_backup(store.folder, files / "backup.zip", store.clock())
    return folder


def _under_way(store, content, *armies):
    """In the first fire of turn 1."""
    play = open_battle(store, EPIC, create_battle(store, EPIC, content, set_up(content, *armies)), Random(1))
    while play.state.phase != "first-fire":
        _settle(play)
        play.act(sequence.next_phase)
    _settle(play)
    return play


def _settle(play):
    while request := play.request:
        play.answer(request.answers()[0]) if isinstance(request, Choice) else play.roll()


@contextmanager
def visit(route, furnished, scratch, content, seed=1):
    """A finger at the end of a route, in a window on its own copy of the furnished folder."""
    screen, steps = ROUTES[route]
    shutil.copytree(furnished, scratch, ignore=shutil.ignore_patterns("home") if route in FIRST_RUN else None)
    with (
        patch.dict(os.environ, FLAGBOSS_HOME=str(scratch / "home")),
        closing(Store(scratch / "home")) as store,
    ):
        shell = Shell(store, content, Random(seed), screen_for)
        shell.resize(*SIZES[0])
        shell.push(HomeScreen(shell))
        shell.show()
        QTest.qWaitForWindowExposed(shell)
        try:
            finger = Finger(shell)
            for step in steps:
                finger.tap(step) if isinstance(step, str) else step(finger)
            assert type(shell.current).__name__ == screen, finger.text
            yield finger
        finally:
            shell.close()
            shell.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    shutil.rmtree(scratch)


def dress(shell, size, theme="", text=""):
    for setting, value in (("theme", theme), ("text-size", text)):
        shell.store.set_setting(setting, value)
    shell.apply_theme()
    shell.resize(*size)
    shell.refresh()
