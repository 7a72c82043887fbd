"""No rule in the content may be left for the players to remember."""


def test_every_rule_of_a_unit_or_weapon_is_a_special_rule(content):
    named = {rule for each in (*content.units.values(), *content.weapons.values()) for rule in each.rules}
    assert named <= set(content.rules)
