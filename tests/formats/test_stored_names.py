"""Names and defaults that reach the disk are part of the format, however private they look in the code."""

import pytest

from tests.formats.stored_names import LISTED, stored_names

RELEASED = sorted(LISTED.parent.glob("version-*/stored-names.txt"))


@pytest.fixture(scope="module")
def names():
    return stored_names()


def test_the_list_is_up_to_date(names):
    listed = LISTED.read_text(encoding="utf-8").splitlines()
    assert names == listed, "if the change is meant: python -m tests.formats.stored_names"


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.parent.name)
def test_no_released_name_or_default_has_changed(names, released):
    assert set(released.read_text(encoding="utf-8").splitlines()) - set(names) == set()


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.parent.name)
def test_whatever_a_released_record_has_gained_has_a_default(names, released):
    old = released.read_text(encoding="utf-8").splitlines()
    records = {line.partition(":")[0] for line in old}
    gained = [line for line in {*names} - {*old} if ":" in line and line.partition(":")[0] in records]
    assert [line for line in gained if " = " not in line and " may be " not in line] == []
