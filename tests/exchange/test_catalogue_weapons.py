import pytest

from flagboss.exchange.battlescribe.catalogue.weapon_text import penetration, shots_a_battle, unit_weapons


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        ("Zap : 50cm, 2d 5+ (-1)", ("50cm", "2", "5+", "-1", "direct")),
        ("Zap : 50cn, 1d6+ (0)", ("50cm", "1", "6+", "0", "direct")),
        ("Zap - 35cm 1d 3+ (−2_", ("35cm", "1", "3+", "-2", "direct")),
        ("Zap : 75c, 2 4+ (-2) Turret", ("75cm", "2", "4+", "-2", "direct")),
        ("Zap : 50cm, D6, 5+ (-1)", ("50cm", "D6", "5+", "-1", "direct")),
        ("Zap : 5cm, 1d Auto Hit (0)", ("5cm", "1", "Auto", "0", "direct")),
        ("Mode 2 : Zap : 75cm, 2d 5+ (-1)", ("75cm", "2", "5+", "-1", "direct")),
        ("Zap : Minimum 50cm/150cm, 3BP (-3)", ("50-150cm", "3 barrage pts", "-", "-3", "barrage")),
        ("Zap : 200cm, D6+3=BP, (-3)", ("200cm", "D6+3 barrage pts", "-", "-3", "barrage")),
        ("Zap : 75cm, 8SB, 3+ (-1)", ("75cm", "8 barrage pts", "3+", "-1", "own-barrage")),
        ("Zap : LT, 1d 4+ (0)", ("-", "Template", "4+", "0", "template")),
        ("Zap : LoS, 12cm Template, 1d 3+ (-1)", ("In sight", "Template", "3+", "-1", "template")),
        ("Zap - CC Only", ("-", "-", "-", "-", "none")),
    ],
)
def test_a_weapon_is_read_however_it_is_typed(line, figures):
    [[weapon]] = unit_weapons(line)
    assert (weapon.name, weapon.doubt) == ("Zap", "")
    assert (weapon.range, weapon.dice, weapon.to_hit, weapon.save_mod, weapon.way) == figures


@pytest.mark.parametrize(
    ("line", "way", "doubt"),
    [
        ("Zap : 25cm, 1d 3+ (2)", "direct", "read as -2"),
        ("Zap : 50cm, 3d (4+,5+,6+) (0)", "direct", "several scores"),
        ("Zap : 50cm, 1d 5+ (-D3 TSM)", "direct", "no plain save modifier"),
        ("Zap : 2d 5+ (-1)", "direct", "no range"),
        ("Zap : 75cm, 2-10d (-2)", "none", "no score to hit"),
        ("Zap : 75cm, See Special Rules", "none", "cannot be fired"),
    ],
)
def test_a_guess_is_owned_up_to(line, way, doubt):
    [[weapon]] = unit_weapons(line)
    assert weapon.way == way and doubt in weapon.doubt and weapon.text == line


def test_a_line_may_hold_two_weapons_with_two_profiles_each():
    weapons = unit_weapons("2x Zap : 75cm, 1d 3+ (-2) OR 8BP, 3+ (0)\nPick one from list\nClose Combat Only")
    assert [[(each.mode, each.range, each.dice) for each in modes] for modes in weapons] == [
        [("Aimed", "75cm", "1"), ("Barrage", "75cm", "8 barrage pts")]
    ] * 2


def test_limited_shots_and_penetration_are_found_in_a_note():
    assert [
        shots_a_battle(each) for each in ("One Shot, Turret", "6 shots per game", "2 shots on First Fire")
    ] == [1, 6, 0]
    assert [penetration(each) for each in ("Penetrating (+3)", "Penetrating +2 in CC only")] == [3, 0]
