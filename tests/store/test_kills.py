from tests.tablet import finish, python


def test_killing_the_process_in_mid_battle_loses_no_tap():
    status, out, errors = finish(python("-m", "tests.store.kills", 4))
    assert (status, errors) == (0, "")
    assert out.startswith("4 kills") and out.endswith("0 lost a tap, 0 damaged the database\n")
