from datetime import date
from random import Random

import pytest

from flagboss.exchange.files import sample_armies
from flagboss.rules.campaign.options import Figures, Options
from flagboss.rules.campaign.records import Aftermath, Campaign, Decision, Detail, Fighter, Kill, Result, Side
from flagboss.rules.campaign.season import Season
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.battle import by_hand, marks, score
from flagboss.rules.epic.battle.carry_over import carried_over
from flagboss.rules.epic.battle.events import LocationWrecked, MarkPlaced
from flagboss.rules.epic.battle.results import detail
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.epic.combat.rounds import caf_of
from flagboss.rules.epic.game import EPIC
from flagboss.store.battles import create_battle, open_battle
from flagboss.store.campaigns import results
from flagboss.store.database import Store
from flagboss.store.sharing.receiving import Standing, compare, merge
from flagboss.store.sharing.sending import send
from tests.campaigns import EVERYTHING, begun, kill, named

GARGANT = Fighter(id="g", side=0, name="Gargant", machine=True, fit=("Cannon",))
COLOSSUS = Fighter(id="c", side=1, name="Colossus", machine=True)
COLOSSUS_FALLS = Kill(side=1, what="Colossus", titan=True, victim="c", fatal=True, by="g")
GARGANT_FALLS = Kill(side=0, what="Gargant", titan=True, victim="g", fatal=True, by="c")


def battle(*kills, fighters=(GARGANT, COLOSSUS), winner=0, **more):
    sides = (Side(army="Orks"), Side(army="Squats"))
    return Result(date=date(2026, 3, 1), sides=sides, winner=winner, **more), Detail(
        fighters=fighters, kills=kills
    )


def deciding(entry, army, fighter, task, roll=0):
    decision = Decision(fighter=fighter.id, name=fighter.name, words=task, task=task, roll=roll)
    return entry[0].with_aftermath(Aftermath(army=army, decisions=(decision,))), entry[1]


@pytest.mark.parametrize(("roll", "fate"), [(2, "lost"), (3, "")])
def test_a_salvage_is_paid_for_whatever_the_roll(roll, fate):
    season = Season(EVERYTHING, [deciding(battle(COLOSSUS_FALLS), "Squats", COLOSSUS, "salvage", roll)])
    squats = season.force("Squats")
    assert (squats.supply, squats.units["c"].fate, len(season.memorials)) == (1, fate, int(fate == "lost"))


def test_an_overspent_choice_stands_and_is_named():
    dear = EVERYTHING.model_copy(update={"figures": Figures(salvage=9)})
    season = Season(dear, [deciding(battle(COLOSSUS_FALLS), "Squats", COLOSSUS, "salvage", 6)])
    assert not season.force("Squats").units["c"].fate
    assert [each.words for each in season.problems] == ["Squats is overspent by 5 supply"]


def test_a_wreck_that_fights_and_an_army_that_did_not_are_named():
    later = deciding(battle(GARGANT_FALLS), "Eldar", COLOSSUS, "salvage", 6)
    found = [each.words for each in Season(EVERYTHING, [battle(COLOSSUS_FALLS), later]).problems]
    assert [each.split()[0] for each in found] == ["Eldar", "Colossus"]


def test_a_refit_and_a_lost_machines_successor_are_paid_for_when_they_take_the_field():
    first = deciding(battle(COLOSSUS_FALLS), "Squats", COLOSSUS, "write-off")
    fighters = (GARGANT.model_copy(update={"fit": ("Claw",)}), COLOSSUS.model_copy(update={"id": "new"}))
    season = Season(EVERYTHING, [first, battle(fighters=fighters)])
    spent = [
        (each.what, each.supply)
        for force in season.forces.values()
        for each in force.ledger
        if each.supply < 0
    ]
    assert spent == [("Gargant · Refit", -1), ("Colossus · New machine", -6)]


def test_a_grudge_is_avenged_when_the_wronged_army_destroys_the_culprit():
    options = Options(grudges=True, grudge_keepers=("squats",))
    (grudge,) = Season(options, [battle(COLOSSUS_FALLS), last := battle(GARGANT_FALLS)]).book.grudges
    assert (grudge.culprit, grudge.avenger, grudge.avenged_in) == ("Gargant", "Colossus", last[0])


def test_a_draw_leaves_a_territory_with_its_holder():
    stake = EVERYTHING.territories[0].id
    season = Season(EVERYTHING, [battle(stake=stake, winner=1), battle(stake=stake, winner=None)])
    assert season.holdings[stake].held_by == "Squats"


def season_after(content, state):
    sides = tuple(Side(army=each.name) for each in sample_armies(content))
    return Season(EVERYTHING, [(Result(date=date(2026, 3, 1), logged=True, sides=sides), detail(state))])


def next_battle(store, content, season):
    setup = carried_over(
        content, set_up(content, *sample_armies(content)), lambda army: season.force(army.name).units
    )
    return open_battle(store, EPIC, create_battle(store, EPIC, content, setup), Random(1))


def test_units_start_as_they_ended_and_give_away_no_vp_for_it(store, content):
    play = begun(store, content)
    kill(play, "Old Grudge", "Gork's Boot")
    kill(play, "Ironway Oath", "Gork's Boot", model=2)
    for model in range(3):
        play.act(by_hand.toggle_model, who=named(play, "Lungbursta").id, model=model)
    boot = named(play, "Gork's Boot").id
    ending = MarkPlaced(boot, marks.IMMOBILE, 1, "Immobilised").apply(
        LocationWrecked(boot, "left-foot").apply(play.state)
    )
    ending = MarkPlaced(boot, marks.NO_FIRING, 1, "Cannot fire", until=1).apply(ending)
    again = next_battle(store, content, season_after(content, ending))
    assert {who: piece.lost for who, piece in again.state.pieces.items()} == {
        who: piece.lost for who, piece in ending.pieces.items()
    }
    gargant, train = named(again, "Gork's Boot"), named(again, "Ironway Oath")
    assert (gargant.wrecked, [mark.key for mark in gargant.marks]) == ({"left-foot"}, [marks.IMMOBILE])
    assert train.linked == (0, 1, 3, 4) and train.shields == train.most_shields
    assert score.scores(ending) != score.scores(again.state) == (0, 0)
    filed = detail(again.state)
    assert not (filed.kills or filed.damage) and "Old Grudge" not in [each.name for each in filed.fighters]


def test_an_honour_changes_the_close_assault_factor(store, content):
    kill(play := begun(store, content), "Old Grudge", "Gork's Boot")
    orks = (season := season_after(content, play.state)).force("Waa-Grimfang")
    (honour,) = orks.matters()
    orks.settle(orks.last, [honour.decision.model_copy(update={"roll": 5})])
    again = next_battle(store, content, season)
    assert caf_of(named(again, "Gork's Boot"), 0) == caf_of(named(play, "Gork's Boot"), 0) + 2


def test_two_players_settle_their_own_aftermaths_on_their_own_tablets(store, tmp_path):
    other, file = Store(tmp_path / "other"), tmp_path / "sent.flagboss"
    results.save_campaign(store, campaign := Campaign(name="War", options=EVERYTHING))
    results.save_result(store, *(entry := battle(COLOSSUS_FALLS, campaign=campaign.id)))

    def pass_on(sender, receiver):
        send(sender, "campaign", campaign.id, file)
        merge(receiver, delivery := compare(receiver, file, {}), {})
        return [each.standing for each in delivery.arrivals if each.record.kind == "result"]

    pass_on(store, other)
    results.save_result(store, *deciding(entry, "Orks", GARGANT, "honour", 1))
    results.save_result(other, *deciding(entry, "Squats", COLOSSUS, "salvage", 4))
    assert pass_on(store, other) == pass_on(other, store) == [Standing.NEWER]
    (both,) = results.results_of(store, campaign.id)
    assert len(both.aftermaths) == 2 and results.results_of(other, campaign.id) == [both]
    assert results.find_campaign(other, "War").options == EVERYTHING

    results.save_result(store, *deciding((both, entry[1]), "Orks", GARGANT, "honour", 2))
    results.save_result(other, *deciding((both, entry[1]), "Orks", GARGANT, "honour", 3))
    send(store, "campaign", campaign.id, file)
    assert len(compare(other, file, {}).clashes) == 1
    other.close()


@pytest.mark.parametrize("seed", range(2))
def test_battered_armies_fight_on_through_whole_battles(store, content, seed):
    play = begun(store, content)
    rng = Random(seed)
    for piece in play.state.pieces.values():
        for model in rng.sample(piece.standing, rng.randint(0, len(piece.standing))):
            if model not in play.state.pieces[piece.id].lost:
                play.act(by_hand.toggle_model, who=piece.id, model=model)
    again = next_battle(store, content, season_after(content, play.state))
    assert score.scores(again.state) == (0, 0)
    Autoplayer(again, rng, 2).fight()
    assert again.state.finished and detail(again.state).kills
