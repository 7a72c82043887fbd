import pytest

from flagboss.ui import battles
from flagboss.ui.home import HomeScreen
from tests.monkey import Monkey


@pytest.mark.parametrize(("seed", "theme", "text"), [(1, "", ""), (2, "light", "largest"), (3, "", "small")])
def test_a_monkey_breaks_nothing_and_every_screen_it_sees_is_sound(shell, tmp_path, seed, theme, text):
    shell.store.set_setting("theme", theme)
    shell.store.set_setting("text-size", text)
    shell.apply_theme()
    shell.push(HomeScreen(shell))
    shell.run(lambda: battles.demo(shell))
    monkey = Monkey(shell, seed, tmp_path)
    monkey.play(150)
    assert monkey.faults == set()
    assert monkey.seen["BattleScreen"]
