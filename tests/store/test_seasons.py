"""What a campaign's battles have left behind, as the store gives it."""

import shutil
from datetime import date
from random import Random

import pytest

from flagboss.cli.main import main
from flagboss.rules.campaign.options import Figures
from flagboss.rules.campaign.records import Campaign
from flagboss.rules.campaign.season import Season
from flagboss.rules.campaign.service import service_records
from flagboss.store.campaigns import results
from flagboss.store.campaigns.seasons import all_records, season_of
from flagboss.store.schema import ResultRow
from tests.campaigns import EVERYTHING, LANDS
from tests.rules.campaign.test_season import COLOSSUS, COLOSSUS_FALLS, GARGANT_FALLS, battle, deciding

RULES = EVERYTHING.model_copy(update={"grudge_keepers": ("Squats",)})


@pytest.fixture
def campaign(store):
    results.save_campaign(store, made := Campaign(name="Golgotha", options=RULES))
    return made


def told(season):
    return season.forces, season.holdings, season.book.grudges, season.problems


@pytest.mark.parametrize("seed", range(3))
def test_whatever_changes_the_tallies_are_those_of_a_fresh_count(store, campaign, seed):
    dice = Random(seed)
    for day in range(2, 28):
        entries = results.entries_of(store, campaign.id)
        old = dice.choice([*entries, *entries[-1:] * 4] or [None])
        match old and dice.choice(("decide", "decide", "delete", "earlier", "rules", *["fight"] * 5)):
            case "decide":
                results.save_result(store, *deciding(old, "Squats", COLOSSUS, "salvage", dice.randint(1, 6)))
            case "delete":
                results.set_deleted(store, ResultRow, [old[0].id], True)
            case "earlier":
                results.save_result(store, old[0].model_copy(update={"date": date(2026, 3, 1)}), old[1])
            case "rules":
                options = RULES.model_copy(update={"figures": Figures(win=dice.randint(1, 9))})
                campaign = campaign.model_copy(update={"options": options})
            case _:
                fall, stake = dice.choice((COLOSSUS_FALLS, GARGANT_FALLS)), dice.choice(LANDS)
                result, detail = battle(fall, winner=day % 2, campaign=campaign.id, stake=stake)
                results.save_result(store, result.model_copy(update={"date": date(2026, 3, day)}), detail)
        entries = results.entries_of(store, campaign.id)
        if entries and dice.random() < 0.5:
            place = dice.choice((-1, -1, 0))
            before = season_of(store, campaign, before=entries[place][0].id)
            assert told(before) == told(Season(campaign.options, entries[:place]))
            before.fight(entries[place])
        assert told(season_of(store, campaign)) == told(Season(campaign.options, entries))
        assert all_records(store) == service_records(entries)


def test_only_the_newest_battles_are_counted_again(store, campaign, monkeypatch):
    for _ in range(6):
        results.save_result(store, *battle(campaign=campaign.id))
    season_of(store, campaign)
    results.save_result(store, *battle(campaign=campaign.id))
    counted, fight = [], Season.fight
    monkeypatch.setattr(Season, "fight", lambda season, entry: counted.append(entry) or fight(season, entry))
    season_of(store, campaign)
    assert counted == results.entries_of(store, campaign.id)[-2:]


def test_a_backup_keeps_a_campaigns_rules_stakes_and_choices(store, campaign, home, tmp_path):
    fought = battle(COLOSSUS_FALLS, campaign=campaign.id, stake=LANDS[1])
    results.save_result(store, *(entry := deciding(fought, "Squats", COLOSSUS, "salvage", 2)))
    assert main(["backup", str(tmp_path / "all.zip")]) == 0
    store.close()
    shutil.rmtree(home)
    assert main(["restore", str(tmp_path / "all.zip")]) == 0
    store.open()
    restored = results.find_campaign(store, campaign.name)
    assert (restored.options, results.entries_of(store, restored.id)) == (RULES, [entry])
    season = season_of(store, restored)
    assert (season.force("Squats").units[COLOSSUS.id].fate, season.holdings[LANDS[1]].held_by) == (
        "lost",
        "Orks",
    )
