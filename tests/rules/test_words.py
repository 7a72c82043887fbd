import pytest

from flagboss.rules.core.words import doing


@pytest.mark.parametrize("name", ["Warriors", "Goff Boyz", "Mole Mortars 2"])
def test_a_plural_name_takes_a_plural_verb(name):
    assert [doing(name, deed) for deed in ("is hit", "fires Lasguns")] == [
        f"{name} are hit",
        f"{name} fire Lasguns",
    ]


@pytest.mark.parametrize(
    "name", ["Gork's Boot", "Warboss", "Colossus 2", "Stormboyz Korps", "Warriors (Warlord)"]
)
def test_other_names_keep_the_singular(name):
    assert doing(name, "is hit") == f"{name} is hit"
