"""Changing the set in use: what is written, what is kept, and whose each figure becomes."""

import os
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flagboss.content.editing import ranges, sets
from flagboss.content.editing.draft import Draft
from flagboss.content.editing.entries import add_entry
from flagboss.content.editing.machines import MachineDraft, add_machine
from flagboss.content.editing.unofficial import count_by_source, unofficial
from flagboss.content.load import load_content
from flagboss.content.loading.folder import set_files, set_in_use
from flagboss.content.model.figures import Dice
from flagboss.content.model.tables import range_faults
from flagboss.errors import BadInput

BY_HAND = """\
# Agreed at the club.
[cards.great-gargant] # the big one
points = 450 # it was too cheap

[tables.hull-damage]
dice = "2D6"

# The usual result.
[[tables.hull-damage.rows]]
range = "2-9" # most rolls
title = "Dent"

[cards.colossus]
vp = 6 # out of order on purpose

[tables.foot-damage]
rows = [
  # Only one.
  { range = "1+", title = "Ouch" },
]
"""


def change(home, section, entry_id, **figures):
    draft = Draft(home)
    draft.change(section, entry_id, figures)
    draft.save()
    assert load_content(home).content == draft.content
    return draft


def points(home):
    return load_content(home).content.cards["great-gargant"].points


def test_saving_keeps_the_comments_of_a_file_edited_by_hand(home):
    path = sets.new_set(home, "Club", BY_HAND)
    change(home, "cards", "great-gargant", points=475, vp=4)
    change(
        home,
        "tables",
        "hull-damage",
        rows=[{"range": "2-8", "title": "Dent"}, {"range": "9+", "title": "Hole"}],
    )
    change(
        home, "tables", "foot-damage", rows=[{"range": "1", "title": "Ow"}, {"range": "2+", "title": "Oof"}]
    )
    cards = change(home, "cards", "leviathan", vp=1).content
    text = path.read_text()
    assert all(line.partition("#")[2] in text for line in BY_HAND.splitlines())
    assert "points = 475 # it was too cheap" in text
    assert cards.cards["great-gargant"].source_of("vp") == "player"


@pytest.mark.parametrize(
    "text",
    [
        "cards.colossus.vp = 6 # ours\ncards.leviathan.vp = 2",
        "cards = { colossus = { vp = 6 } } # ours",
        "[cards]\ncolossus = { vp = 6 } # ours",
        "[cards.colossus]\r\nvp = 6 # ours",
    ],
)
def test_any_layout_can_be_added_to(home, text):
    path = sets.new_set(home, "Club", text)
    change(home, "cards", "colossus", points=1, formations=[])
    change(home, "tables", "hull-damage", dice="2D6")
    assert change(home, "cards", "great-gargant", vp=1).content.cards["colossus"].vp == 6
    assert "# ours" in path.read_text()


def test_an_edit_by_hand_while_the_editor_is_open_is_kept(home):
    path, draft = sets.new_set(home, "Club", BY_HAND), Draft(home)
    path.write_text(BY_HAND.replace("450", "460"))
    draft.change("cards", "great-gargant", {"vp": 7})
    draft.save()
    card = load_content(home).content.cards["great-gargant"]
    assert (card.points, card.vp) == (460, 7)


def test_a_failed_write_leaves_the_file_whole_and_can_be_tried_again(home, monkeypatch):
    path, draft = sets.new_set(home, "Club", BY_HAND), Draft(home)
    draft.change("cards", "great-gargant", {"points": 1})

    def full(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        with pytest.raises(BadInput, match="No space left"):
            draft.save()
    assert path.read_text() == BY_HAND
    draft.save()
    assert points(home) == 1


def test_a_set_with_a_mistake_is_never_written_over(home):
    sets.new_set(home, "Club", "[cards.great-gargant]\npoints = oops")
    with pytest.raises(BadInput, match=r"Club\.toml: line 2"):
        Draft(home)


def test_an_entry_with_a_mistake_waits_while_the_rest_is_saved(home):
    draft = Draft(home)
    draft.change("tables", "hull-damage", {"dice": "2D6"})
    draft.change("tables", "hull-damage", {"dice": "2D"})
    draft.change("cards", "great-gargant", {"points": 500})
    draft.save()
    assert list(draft.mistakes) == [("tables", "hull-damage")]
    assert draft.figures("tables", "hull-damage")["dice"] == "2D"
    assert (load_content(home).content.tables["hull-damage"].dice, points(home)) == ("2D6", 500)


@pytest.mark.parametrize("seed", range(2))
def test_after_any_changes_the_draft_is_what_its_file_gives(home, seed):
    dice, draft = Random(seed), Draft(home)
    changes = [
        partial(draft.change, "weapons", "zapper", {"name": "Zapper", "range": "25"}),
        partial(draft.change, "weapons", "zapper", {"shots": -1}),
        partial(draft.change, "units", "colossus", {"weapons": ["zapper"]}),
        partial(draft.change, "cards", "colossus", {"points": 510}),
        partial(draft.change, "cards", "colossus", {"race": "Orks"}),
        partial(draft.forget, "weapons", "zapper"),
        partial(draft.reset, ("weapons", "zapper")),
        partial(draft.reset, ("units", "colossus")),
        draft.drop_mistakes,
        draft.undo,
        draft.redo,
    ]
    for each in [changes[0], *dice.sample(changes, len(changes))]:
        with suppress(BadInput):
            each()
        draft.save()
        assert load_content(home).content == draft.content
    assert count_by_source(draft.content) == Counter(each.source for each in unofficial(draft))


def test_confirming_every_figure_changes_no_value_and_leaves_no_stand_in(home, content):
    def values(value):
        if isinstance(value, dict):
            return {key: values(each) for key, each in value.items() if key not in ("source", "sources")}
        return [values(each) for each in value] if isinstance(value, tuple) else value

    draft = Draft(home)
    figures = list(unofficial(draft))
    assert {"rows", "views", "locations", "price:gutbuster", "break_point"} <= {
        each.figure for each in figures
    }
    with draft.one_step():
        for each in figures:
            each.confirm()
    draft.save()
    again = Draft(home)
    assert [each.source for each in unofficial(again)] == ["player"] * len(figures)
    assert values(again.content.model_dump()) == values(content.model_dump())


@pytest.mark.parametrize("figure", ["views", "locations", "mounts", "price:gutbuster"])
def test_confirming_one_figure_confirms_no_other(home, figure):
    draft = Draft(home)
    next(each for each in unofficial(draft) if (each.id, each.figure) == ("great-gargant", figure)).confirm()
    draft.save()
    assert [each.figure for each in unofficial(Draft(home)) if each.source == "player"] == [figure]


def test_reset_brings_back_the_shipped_figures_and_can_be_undone(home, content):
    draft = change(home, "cards", "great-gargant", points=1, morale=None)
    draft.reset(("cards", "great-gargant"))
    draft.save()
    assert load_content(home).content == content
    draft.undo()
    draft.save()
    assert points(home) == 1


def test_what_another_entry_needs_cannot_be_deleted(home):
    draft = Draft(home)
    weapon = add_entry(draft, "weapons", "Zap")
    MachineDraft(draft, "great-gargant").offer("belly", weapon)
    with pytest.raises(BadInput, match="Great Gargant still needs it"):
        draft.reset(("weapons", weapon))


@pytest.mark.parametrize("like", ["", "great-gargant", "land-train", "colossus"])
def test_a_new_machine_can_be_saved_and_deleted_again(home, content, like):
    draft = Draft(home)
    machine = MachineDraft(draft, add_machine(draft, 'Гром "<b>"', like))
    draft.save()
    assert not draft.mistakes
    assert load_content(home).content.cards[machine.card].name == 'Гром "<b>"'
    draft.reset(*machine.keys)
    assert draft.content == content


def test_a_table_of_its_own_leaves_the_other_machines_alone(home, content):
    draft = Draft(home)
    copy = MachineDraft(draft, "great-gargant").own_table("hull-damage")
    cards = draft.content.datacards
    assert (cards["great-gargant"].location("hull").table, cards["great-gargant"].mark("locations")) == (
        copy,
        "†",
    )
    assert cards["slasher-gargant"] == content.datacards["slasher-gargant"]


def test_a_fire_table_still_finds_magazines_that_have_a_table_of_their_own(home, content):
    draft = Draft(home)
    machine = MachineDraft(draft, add_machine(draft, "Mine", "great-gargant"))
    copy = machine.own_table("magazine-damage")
    cards = draft.content
    assert cards.tables[cards.datacards["mine"].fire_table].rows[3].effects[-1].table == copy
    assert cards.tables["great-gargant-fire"] == content.tables["great-gargant-fire"]


def test_only_the_set_in_use_counts(home):
    first = change(home, "cards", "great-gargant", points=1).path
    second = sets.new_set(home, "Tournament")
    assert points(home) == 400
    sets.use_set(first)
    assert (points(home), set_files(home)) == (1, [first, second])


@pytest.mark.parametrize(
    ("name", "stem"),
    [("../a/b: c", "a b c"), ("NUL", "NUL_"), ("my CARDS", "my CARDS 2"), ("v1.2", "v1.2")],
)
def test_any_name_makes_a_file_of_its_own_in_the_sets_folder(home, name, stem):
    assert sets.new_set(home, name) == home / "card-sets" / f"{stem}.toml" == set_in_use(home)


def test_a_set_can_be_renamed_emptied_deleted_and_put_back(home):
    path = sets.rename_set(change(home, "cards", "great-gargant", points=1).path, "Club")
    assert (set_files(home), points(home)) == ([path], 1)
    held = path.read_bytes()
    sets.empty_set(path)
    assert points(home) == 400
    assert sets.restore_set(home, "Club", held) == path
    with pytest.raises(BadInput, match="in use"):
        sets.delete_set(path)
    other = sets.new_set(home, "Other")
    sets.delete_set(path)
    assert set_files(home) == [other]
    sets.restore_set(home, "Club", held)
    sets.use_set(path)
    assert points(home) == 1


def test_one_shared_file_carries_the_set_and_the_loose_files_under_it(home, tmp_path):
    home.mkdir()
    (home / "zap.toml").write_text('[weapons.zap]\nname = "Zap"\n[cards.great-gargant]\nvp = 4')
    draft = Draft(home)
    MachineDraft(draft, "great-gargant").offer("belly", "zap")
    draft.change("cards", "warrior-brotherhood", {"morale": None})
    draft.save()
    sets.share_set(home, tmp_path / "Ours.toml")
    assert sets.receive_set(tmp_path / "friend", tmp_path / "Ours.toml").stem == "Ours"
    assert load_content(tmp_path / "friend").content == draft.content


@pytest.mark.parametrize(("text", "cause"), [("", "no cards"), ("[cards.x]\nvp = 1", "line 1: cards.x")])
def test_a_shared_file_with_a_mistake_changes_nothing(home, tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(BadInput, match=cause):
        sets.receive_set(home, tmp_path / "bad.toml")
    assert not home.exists()


@given(st.booleans(), st.lists(st.tuples(st.sampled_from(["-", "+", "add", "remove"]), st.integers(0, 30))))
def test_ranges_changed_by_touch_never_leave_a_gap_or_overlap(open_ended, taps):
    printed = ranges.spread(Dice(2), 3, open_ended)
    for tap, row in taps:
        if tap == "add":
            printed = ranges.with_another(printed)
        elif tap != "remove":
            printed = ranges.move_end(printed, row % len(printed), int(f"{tap}1"))
        elif len(printed) > 1:
            printed = ranges.without(printed, row % len(printed))
    assert not list(range_faults(printed))
    assert (printed[0][0], printed[-1].endswith("+")) == ("2", open_ended)


def test_painting_one_view_leaves_the_others_as_published(home):
    def marks_after_painting(*view_ids):
        draft = Draft(home)
        for each in view_ids:
            MachineDraft(draft, "great-gargant").change_part("views", each, rows=["head", "hull"])
        draft.save()
        card = load_content(home).content.datacards["great-gargant"]
        return "".join(map(card.view_mark, card.views)), card.mark("views")

    assert marks_after_painting("left") == ("†‡††", "†")
    assert marks_after_painting("rear") == ("†‡†‡", "†")
    assert marks_after_painting("front", "right") == ("‡‡‡‡", "‡")
