from flagboss.exchange.army_text import read_army_text
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.army.muster import Summariser, group_id, muster
from tests.armies import everything, sample_armies


def force_of(content, text):
    return muster(content, read_army_text(text.replace("; ", "\n"), content))


def scoring(force):
    return [(card.name, len(card.members), card.break_point, card.vp) for card in force.cards]


def test_the_goff_clan_with_two_extra_boyz_and_lungburstas(content):
    force = force_of(content, "Goff Clan; 2x Extra Boyz; Lungbursta Squadron")
    assert [(each.name, len(each.models)) for each in force.formations] == [
        ("Goff Nobz", 8),
        ("Goff Boyz", 23),
        ("Lungbursta Squadron", 3),
    ]
    assert (force.points, scoring(force)) == (950, [("Goff Clan", 34, 18, 10)])


def test_extra_boyz_and_nobz_join_their_own_clans_mobs(content):
    force = force_of(content, "Goff Clan; Bad Moon Clan; Extra Nobz; Extra Boyz")
    assert [len(each.models) for each in force.formations] == [8, 15, 8, 19]
    assert set(force.formations[3].models) == {"bad-moon-boyz"}


def test_special_cards_are_scored_apart_and_support_cards_with_their_clan(content):
    force = force_of(content, "Goff Clan; Warboss; Tinbot Mob")
    assert scoring(force) == [("Goff Clan", 28, 15, 9), ("Warboss", 8, 4, 3)]


def test_squat_support_is_scored_by_itself_and_a_colossus_without_its_gyrocopter(content):
    force = force_of(content, "Ironbreaker Company; Rapier Battery; Colossus")
    assert scoring(force) == [
        ("Ironbreaker Company", 22, 17, 12),
        ("Leviathan", 1, 1, 4),
        ("Rapier Battery", 3, 3, 1),
        ("Colossus", 1, 1, 5),
    ]


def test_a_train_is_scored_as_engine_battlecars_and_berserkers(content):
    force = force_of(content, 'Land Train "Oath": Mortar, Dragon, Berserker, Bomb')
    assert scoring(force) == [
        ("Oath", 1, 1, 4),
        ("Battlecars of Oath", 3, 2, 2),
        ("Battlecar Berserkers", 5, 4, 0),
    ]
    assert (force.formations[0].aboard, force.formations[0].aboard_model) == (force.machines[0].id, 3)


def test_a_big_mobs_gargants_are_priced_and_scored_singly_and_the_biggest_is_boss(content):
    force = force_of(content, "Big Mob; Slasher Gargant (Boss); Great Gargant: Snapper; Great Gargant (Boss)")
    assert [machine.boss for machine in force.machines] == [False, False, True]
    assert (force.points, [card.vp for card in force.cards]) == (1125, [3, 5, 4])


def test_a_repair_card_goes_with_its_formation(content):
    force = force_of(content, "Goff Clan; Repair 2: Dakka; Extra Boyz; Repair: Armour")
    assert [each.notes for each in force.formations] == [(), ("Dakka", "Armour")]


def test_a_custom_machine_is_worth_the_vp_that_its_player_gave_it(content):
    force = force_of(content, 'Custom Titan "Steamer": Ork, points 450, VP 9; Model: Steamer')
    assert scoring(force) == [("Steamer", 1, 1, 9)]


def test_each_groups_summary_is_as_the_whole_army_musters(content):
    orks, squats = sample_armies(content)
    horde = everything(content, "ork")
    groups, content = (*orks.groups, *squats.groups, *horde.groups), content.plus(horde.own)
    summariser = Summariser(content)
    for changed in (groups, groups * 2, groups[1:], groups):
        army = Army(groups=changed)
        force, summaries = muster(content, army), summariser.summaries(army)
        assert [
            (group_id(0, n), *each) for n, summary in enumerate(summaries) for each in summary.formations
        ] == [(spec.group, spec.name, len(spec.models)) for spec in force.formations]
        assert [score for summary in summaries for score in summary.scores] == [
            (card.name, card.card, card.break_point, len(card.members), card.vp) for card in force.cards
        ]
