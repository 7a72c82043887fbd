import pytest

from flagboss.ui.settings import SettingsScreen
from tests.monkey import Monkey
from tests.routes import FIRST_RUN, ROUTES


@pytest.fixture
def monkey(furnished, tmp_path, content):
    return Monkey(furnished, tmp_path / "copy", content, seed=1)


def test_a_monkey_breaks_nothing_on_any_screen(monkey):
    one_each = {screen: route for route, (screen, _) in reversed(ROUTES.items()) if route not in FIRST_RUN}
    ways = [*one_each.values(), "monsters battle"]
    monkey.play(6 * len(ways), ways)
    assert monkey.shares == dict.fromkeys(ways, 6)
    assert (monkey.findings, monkey.missed) == ([], [])


def test_it_reports_an_exception_with_its_tap_and_the_screens_that_it_missed(monkey, monkeypatch):
    monkeypatch.setattr(SettingsScreen, "change", lambda *_: 1 / 0)
    monkey.play(12, ["settings"])
    ((error, trail),) = monkey.errors.items()
    assert "ZeroDivisionError" in error and trail[-1].startswith(("Theme", "Text size", "Odds"))
    assert "TribeBuilder" in monkey.missed and "SettingsScreen" not in monkey.missed


def test_it_reports_a_route_that_is_blocked_and_goes_on_to_the_next(monkey, monkeypatch):
    monkeypatch.setitem(ROUTES, "nowhere", ("HomeScreen", ("No such button",)))
    monkey.play(4, ["nowhere", "settings"])
    ((error, trail),) = monkey.errors.items()
    assert "No such button" in error and trail == ["nowhere"]
    assert "Routes: settings (2)" in monkey.report()
