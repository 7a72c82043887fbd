from threading import Event

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from flagboss.errors import BadInput
from flagboss.exchange.results.reader import read_results
from flagboss.rules.campaign.records import Campaign
from flagboss.store.campaigns import results
from flagboss.store.campaigns.importing import add_results
from flagboss.ui.home import HomeScreen
from flagboss.ui.window.waiting import Waiting
from tests.campaigns import SAMPLE
from tests.finger import Finger


def held_import(shell, *taps):
    """An import that goes on only once the live window has shown its meter and taken these taps."""
    shell.push(HomeScreen(shell))
    seen = Event()

    def look():
        dialog = QApplication.activeModalWidget()
        if dialog and dialog.isActiveWindow() and not seen.is_set() and "Halfway" in Finger(dialog).text:
            Finger(dialog).tap(*taps)
            seen.set()

    def work(store, progress):
        progress("Halfway", 0.5)
        assert seen.wait(60)
        return add_results(store, Campaign(name="War"), read_results(SAMPLE).results, progress=progress)

    timer = QTimer(shell, interval=10)
    timer.timeout.connect(look)
    timer.start()
    try:
        return Waiting(shell, "The import").with_store(work)
    finally:
        timer.stop()


def test_a_long_job_shows_its_progress_in_a_live_window(shell, store):
    added = held_import(shell)
    assert results.battle_counts(store) == {added.campaign.id: 3}
    assert QApplication.activeModalWidget() is None


def test_a_cancelled_import_adds_nothing(shell, store):
    with pytest.raises(BadInput, match="The import was cancelled"):
        held_import(shell, "Cancel")
    assert (results.list_campaigns(store), results.battle_counts(store)) == ([], {})
