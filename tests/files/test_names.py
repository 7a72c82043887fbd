import pytest
from hypothesis import given
from hypothesis import strategies as st

from flagboss.content.editing.sets import new_set
from flagboss.files.names import file_stem


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("Waa-Grimfang", "Waa-Grimfang"),
        ("Orks: 2/3?\n", "Orks 2 3"),
        ("Aux. guns", "Aux_. guns"),
        ("nul .x", "nul_ .x"),
        ("COM¹", "COM¹_"),
        ("conout$", "conout$_"),
        ("Auxiliaries", "Auxiliaries"),
        ("..hidden. ", "hidden"),
        ("💀" * 100, "💀" * 50),
        ("???", ""),
    ],
    ids=range(10),
)
def test_a_title_becomes_a_name_that_every_system_takes(title, stem):
    assert file_stem(title) == stem


@given(st.text(max_size=300))
def test_any_title_can_be_saved_on_this_disk(tmp_path_factory, title):
    file = tmp_path_factory.mktemp("names") / f"{file_stem(title)}-12345678.flagboss"
    file.write_text("kept")
    assert [each.read_text() for each in file.parent.iterdir()] == ["kept"]


def test_a_set_is_not_given_a_name_that_windows_reserves(home):
    assert new_set(home, "Aux. guns").name == "Aux_. guns.toml"
