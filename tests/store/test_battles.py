import pytest

from flagboss.content.load import load_content
from flagboss.exchange.files import sample_armies
from flagboss.store.armies import delete_army, list_armies, read_library, save_army
from flagboss.store.battles import list_battles, set_battle_deleted
from flagboss.store.database import Store, StoreError
from tests.tablet import (
    HOUSE_RULES,
    everything,
    gargant,
    new_battle,
    reopen,
    sql,
    start_fire,
    stop_in_mid_roll,
)


def restart(store):
    store.close()
    store.open()


def test_a_new_database_is_empty_and_keeps_its_settings(store):
    assert (list_battles(store), list_armies(store), store.setting("theme", "dark")) == ([], [], "dark")
    store.set_setting("theme", "light")
    restart(store)
    assert store.setting("theme") == "light"


def test_a_folder_may_have_any_name(tmp_path):
    for _ in range(2):
        first, second = (Store(tmp_path / "100% Orks #1 é") for _ in range(2))
        first.set_setting("theme", "light")
        assert second.setting("theme") == "light"
        first.close()
        second.close()


def test_undo_and_redo_survive_a_restart(store, content):
    battle_id, play = new_battle(store, content)
    for _ in range(3):
        start_fire(play)
    play.undo()
    restart(store)
    play = reopen(store, battle_id)
    assert gargant(play).fires == 2
    play.redo()
    assert gargant(play).fires == 3
    for _ in range(3):
        play.undo()
    start_fire(play)
    restart(store)
    play = reopen(store, battle_id)
    assert (gargant(play).fires, play.undone) == (1, None)


def test_a_half_answered_procedure_survives_a_restart(store, content):
    battle_id, play = new_battle(store, content)
    stop_in_mid_roll(play)
    restart(store)
    again = reopen(store, battle_id)
    assert (again.request, again.state) == (play.request, play.state)
    again.roll()
    assert again.last.run == 0


def test_a_battle_keeps_the_cards_that_it_began_with(store, home):
    (home / "mine.toml").write_text(HOUSE_RULES)
    battle_id, _ = new_battle(store, load_content(home).content)
    (home / "mine.toml").unlink()
    assert load_content(home).content.units["nobz"].move == "10cm"
    assert reopen(store, battle_id).state.content.units["nobz"].move == "15cm"


def test_deleting_can_be_undone(store, content):
    battle_id, _ = new_battle(store, content)
    save_army(store, orks := sample_armies(content)[0])
    set_battle_deleted(store, battle_id, True)
    delete_army(store, orks.id)
    assert (list_battles(store), list_armies(store)) == ([], [])
    set_battle_deleted(store, battle_id, False)
    save_army(store, orks)
    assert ([each.id for each in list_battles(store)], list_armies(store)) == ([battle_id], [orks])


def test_a_stale_copy_of_a_battle_cannot_overwrite_it(store, content):
    battle_id, stale = new_battle(store, content)
    start_fire(reopen(store, battle_id))
    with pytest.raises(StoreError, match="changed in another window"):
        start_fire(stale)
    assert gargant(stale).fires == 0


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE step SET data = substr(data, 1, 40) WHERE battle = ? AND number = 1",
        "UPDATE step SET data = CAST(x'fffe00' AS TEXT) WHERE battle = ?",
        """UPDATE step SET data = replace(data, '"v": 1', '"v": 99') WHERE battle = ?""",
        "DELETE FROM step WHERE battle = ? AND number = 1",
        "DELETE FROM step WHERE battle = ? AND number = 2",
        "DELETE FROM setup WHERE battle = ?",
        "UPDATE battle SET cursor = 'x' WHERE id = ?",
    ],
)
def test_a_damaged_battle_is_named_and_left_alone_and_the_rest_open(store, content, damage):
    (broken, play), (sound, _) = new_battle(store, content), new_battle(store, content)
    for _ in range(3):
        start_fire(play)
    sql(store.folder, damage, broken)
    before = sql(store.folder, "SELECT hex(data) FROM step")
    with pytest.raises(StoreError, match=r"^Waa-Grimfang against .* cannot be opened, and is left as it is"):
        reopen(store, broken)
    assert len(list_battles(store)) == 2
    start_fire(other := reopen(store, sound))
    assert gargant(other).fires == 1
    assert sql(store.folder, "SELECT hex(data) FROM step")[:-1] == before


@pytest.mark.parametrize("change", ["summary = '{'", "summary = '[]'", "summary = '{}'", "played = 'soon'"])
def test_a_battle_whose_listing_is_damaged_is_listed_and_mended_by_its_next_tap(store, content, change):
    battle_id, _ = new_battle(store, content)
    sql(store.folder, f"UPDATE battle SET {change}")
    assert [each.damaged for each in list_battles(store)] == [True]
    start_fire(reopen(store, battle_id))
    assert [each.damaged for each in list_battles(store)] == [False]


def test_a_damaged_army_is_named_and_left_alone(store, content):
    orks, squats = sample_armies(content)
    save_army(store, orks)
    save_army(store, squats)
    sql(store.folder, "UPDATE army SET data = substr(data, 1, 200) WHERE id = ?", orks.id)
    before = everything(store.folder)
    assert read_library(store) == ([squats], {orks.id: orks.name})
    assert everything(store.folder) == before
