from tests.tablet import finish, python

PATIENCE_SECONDS = 900
"""Windows cannot fork, so each of some forty victims imports the app anew: up to 11 s a time under Wine."""


def test_a_kill_loses_no_tap_and_leaves_no_job_half_done():
    status, out, errors = finish(python("-m", "tests.store.kills", 21), PATIENCE_SECONDS)
    assert (status, errors) == (0, "")
    assert out.endswith("21 kills: 0 lost a tap, 0 left a broken folder\n")
