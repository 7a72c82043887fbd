import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from flagboss.exchange.files import sample_armies
from flagboss.store.armies import list_armies, save_army
from flagboss.store.backups.archive import write_backup
from flagboss.store.campaigns.results import list_campaigns
from flagboss.store.sharing.receiving import compare, merge
from flagboss.store.sharing.sending import send
from tests.audit import Audit
from tests.store.test_sharing_cards import send_army
from tests.tablet import fill, gargant, new_battle, reopen, start_fire


@pytest.fixture
def file(pick, tmp_path):
    return pick(tmp_path / "sent.flagboss")


def drop(finger, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    finger.shell.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *buttons))


def test_a_battle_is_sent_from_home_and_its_answer_dropped_on_the_open_battle(
    launch, store, friend, content, file
):
    battle_id, _ = new_battle(store, content)
    finger = launch(store)
    finger.shell.back()
    finger.tap("Send Waa-Grimfang against", "Resume")
    merge(friend, compare(friend, file, {}), {})
    start_fire(reopen(friend, battle_id))
    send(friend, "battle", battle_id, file)
    drop(finger, file)
    assert "Newer in the file: 1 battle" in finger.text
    finger.tap("Take it in", "Resume")
    assert gargant(finger.shell.current.seat.play).fires == 1


def test_an_army_changed_by_both_players_waits_for_a_choice(launch, store, friend, content, file):
    save_army(store, orks := sample_armies(content)[0])
    finger = launch(store)
    finger.tap("Armies", "Send Waa-Grimfang")
    merge(friend, compare(friend, file, {}), {})
    save_army(store, orks.model_copy(update={"limit": 5000}))
    save_army(friend, orks.model_copy(update={"limit": 6000}))
    send(friend, "army", orks.id, file)
    finger.tap("Open a file")
    assert "5,000 limit" in finger.text and "6,000 limit" in finger.text
    assert not finger.find("Take it in").leaf.enabled
    finger.tap("Take theirs", "Take it in")
    assert [army.limit for army in list_armies(store)] == [6000]


def test_a_campaign_is_received_once(launch, store, friend, content, file):
    send(friend, "campaign", (campaign := fill(friend, content)[1]).id, file)
    finger = launch(store)
    finger.tap("Receive", "Cancel")
    assert list_campaigns(store) == []
    finger.tap("Receive", "Take it in", "Receive")
    assert list_campaigns(store) == [campaign] and "You have all of this already" in finger.text


def test_a_dropped_backup_is_offered_and_a_wrong_file_explained(launch, store, friend, file, tmp_path):
    finger = launch(store)
    file.write_text("Goff Clan")
    finger.tap("Receive")
    assert "sent.flagboss: not a file sent from Flagboss" in finger.text
    write_backup(friend.folder, tmp_path / "all.zip", friend.clock())
    drop(finger, tmp_path / "all.zip")
    assert "Restore a backup" in finger.text


def test_a_campaign_is_sent_and_received_from_the_campaign_screens(launch, store, friend, content, file):
    send(friend, "campaign", (campaign := fill(friend, content)[1]).id, file)
    finger = launch(store)
    finger.tap("Campaigns", "Receive", "Take it in", campaign.name)
    file.unlink()
    finger.tap("Send")
    assert [each.name for each in compare(friend, file, {}).arrivals if each.changes] == []


def test_an_armys_own_cards_are_shown_and_taken_in(launch, store, friend, file):
    send_army(friend, file)
    finger = launch(store)
    finger.tap("Armies", "Open a file")
    assert (
        "New to your set: Wächter Titan" in finger.text and "Foot table: dice 2D6 (yours D6)" in finger.text
    )
    assert Audit().faults(finger.shell) == []
    finger.tap("Take their cards", "Take it in")
    assert "in the set My cards with Odd" in finger.text and "It needs" not in finger.text
    finger.tap("Odd")
    assert "Wächter Titan" in finger.text
