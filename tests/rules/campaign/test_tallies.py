from hypothesis import given
from hypothesis import strategies as st

from flagboss.rules.campaign.fame import hall_of_fame
from flagboss.rules.campaign.records import Campaign, Detail, Fighter, Kill, Player, Points, Side
from flagboss.rules.campaign.service import career, service_records
from flagboss.rules.campaign.standings import army_standings, head_to_head, ranks, standings
from tests.campaigns import fought

WAR = Campaign(name="War")
BOOT = Fighter(id="boot", side=0, name="Boot", machine=True, fit=("Gatling", "Fist"))
BOYZ = Fighter(id="boyz", side=0, name="Boyz", models=15)
GRUDGE = Fighter(id="grudge", side=1, name="Grudge", machine=True)


def tallies(table):
    return [(each.name, each.played, each.won, each.drawn, each.lost, each.vp, each.points) for each in table]


def test_each_player_of_a_side_gets_its_result_at_the_campaigns_own_points():
    war = Campaign(name="War", points=Points(win=5, draw=2, loss=-1), players=(Player(name="Gold"),))
    results = [fought("Red Green", 40, "Blue", 10), fought("blue", 20, "RED", 20)]
    assert tallies(standings(war, results)) == [
        ("Red", 2, 1, 1, 0, 60, 7),
        ("Green", 1, 1, 0, 0, 40, 5),
        ("Blue", 2, 0, 1, 1, 30, 1),
        ("Gold", 0, 0, 0, 0, 0, 0),
    ]


def test_a_side_that_concedes_loses_whatever_its_score():
    table = standings(WAR, [fought("Red", 40, "Blue", 10, winner=1)])
    assert [(each.name, each.won) for each in table] == [("Blue", 1), ("Red", 0)]


def test_equal_points_are_split_by_vp_difference_and_true_equals_share_a_place():
    table = standings(WAR, [fought("A", 30, "B", 20), fought("C", 25, "D", 5), fought("E", 30, "F", 20)])
    assert list(zip(ranks(table), (each.name for each in table), strict=True))[:4] == [
        (1, "C"),
        (2, "A"),
        (2, "E"),
        (4, "B"),
    ]


def test_an_army_stands_in_for_players_that_nobody_named():
    result = fought("", 1, "", 0, sides=(Side(army="Waa", vp=1), Side(players=("Blue",), army="Hold")))
    assert [each.name for each in standings(WAR, [result])] == ["Waa", "Blue"]
    assert [each.name for each in army_standings(WAR, [result])] == ["Waa", "Hold"]


def test_allies_have_no_record_against_each_other():
    met = head_to_head(WAR, [fought("Red Green", 40, "Blue", 10), fought("Blue", 9, "Red", 1)])
    assert tallies(met["Red"]) == [("Blue", 2, 1, 0, 1, 41, 3)]
    assert [each.name for each in met["Blue"]] == ["Red", "Green"]


@given(st.lists(st.tuples(st.permutations("ABCD"), st.integers(0, 3), st.integers(0, 3)), max_size=12))
def test_the_tables_agree_with_each_other(battles):
    results = [fought(names[0], first, names[1], second) for names, first, second in battles]
    table, met = standings(WAR, results), head_to_head(WAR, results)
    assert sum(each.won for each in table) == sum(each.lost for each in table)
    assert sum(each.played for each in table) == 2 * len(results)
    for each in table:
        assert each.progress(len(results))[-1] == each.points == sum(rival.points for rival in met[each.name])


def history():
    refitted = BOOT.model_copy(update={"fit": ("Fist", "Snapper"), "name": "Big Boot"})
    first = (
        Kill(side=1, what="Grudge", titan=True, victim="grudge", fatal=True, by="boot", turn=2),
        Kill(side=1, what="Warriors", count=4, by="boot", turn=3),
        Kill(side=0, what="Boyz", count=2, victim="boyz", by="boot"),
    )
    second = (Kill(side=0, what="Big Boot", titan=True, victim="boot", fatal=True, by="grudge", turn=1),)
    return [
        (fought("Red", 50, "Blue", 10, name="Ridge"), Detail(fighters=(BOOT, BOYZ, GRUDGE), kills=first)),
        (fought("Red", 5, "Blue", 60, on=2), Detail(fighters=(refitted, GRUDGE), kills=second)),
        (fought("Red", 7, "Blue", 8, on=3), Detail(fighters=(refitted.model_copy(update={"fit": ()}),))),
    ]


def test_a_service_record_has_what_was_killed_and_when_and_who_destroyed_it():
    boot = career(history(), BOOT)
    assert boot.summary == "3 battles, 1 win, 1 Titan, 4 other kills, destroyed once"
    assert [(each.kill.title, each.when) for each in boot.titan_kills] == [
        ("Grudge", "Ridge, 1 Mar 2026, turn 2")
    ]
    assert [each.kill.title for each in boot.lesser_kills] == ["4 × Warriors"]
    assert [each.by for each in boot.destroyed] == ["Grudge"]
    assert service_records(history())["boot"].summary == boot.summary


def test_its_own_side_is_a_loss_and_no_kill():
    records = service_records(history())
    assert (records["boot"].other_kills, records["boyz"].models_lost, records["boyz"].destroyed) == (4, 2, [])


def test_a_change_of_weapons_is_a_refit_and_a_battle_that_lists_none_is_not():
    boot = service_records(history())["boot"]
    assert [each.title for each in boot.refits] == ["Fitted Snapper; removed Gatling; was Boot"]
    assert boot.fighter.fit == ("Fist", "Snapper")


def test_the_hall_of_fame_has_only_what_was_earned():
    results = [result for result, _ in history()]
    hall = hall_of_fame(results, standings(WAR, results), list(service_records(history()).values()))
    honours = {each.title: (each.holder, each.feat) for each in hall}
    assert honours["Titan killer"] == ("Big Boot and Grudge", "1 Titan killed")
    assert honours["Longest winning run"] == ("Blue", "2 in a row")
    assert honours["Greatest victory"] == ("Blue", "By 55 VP: Red against Blue, 2 Mar 2026")
    assert not {"Unbreakable", "Deadliest formation"} & honours.keys()
    assert hall_of_fame([], [], []) == []
