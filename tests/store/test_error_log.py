from flagboss.store.error_log import LOG_BYTES, log_error


def test_a_full_log_replaces_the_old_one(store):
    for name in ("first", "second", "third \ud800"):
        path = log_error(store, ValueError(name + "!" * (LOG_BYTES * 2 // 3)))
    assert sorted(each.name for each in store.folder.glob("errors*")) == ["errors.log", "errors.old.log"]
    assert "ValueError: third \\ud800!" in path.read_text()
    assert "ValueError: second!" in (store.folder / "errors.old.log").read_text()
