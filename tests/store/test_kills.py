from tests.tablet import finish, python


def test_a_kill_loses_no_tap_and_leaves_no_job_half_done():
    status, out, errors = finish(python("-m", "tests.store.kills", 21))
    assert (status, errors) == (0, "")
    assert out.endswith("21 kills: 0 lost a tap, 0 left a broken folder\n")
