from flagboss.ui.home import HomeScreen
from tests.campaigns import begun, finish, kill


def test_the_result_page_tells_the_story(shell, finger, store, content):
    kill(play := begun(store, content), "Old Grudge", "Gork's Boot")
    finish(play)
    shell.push(HomeScreen(shell))
    finger.tap("Campaigns", "Every battle", "Battles", "Waa-Grimfang against")
    assert "Gork's Boot destroyed Old Grudge in turn 1." in finger.text
    assert "Waa-Grimfang came through the turn without losing a model." in finger.text
    assert "by hand" not in finger.text
