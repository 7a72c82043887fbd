import json
from dataclasses import replace

from flagboss.cli import selftest
from flagboss.cli.main import main


def test_it_plays_battles_and_leaves_the_data_folder_alone(capsys, home):
    assert main(["selftest", "--battles", "1", "--seed", "7", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["battles"], report["mismatches"]) == (1, 0)
    assert report["events"] > 500
    assert not home.exists()


def test_a_battle_that_reopens_differently_fails_it(capsys, monkeypatch):
    opened, open_battle = [], selftest.open_battle

    def forgetful(*args):
        play = open_battle(*args)
        if opened:
            play.states[-1] = replace(play.state, kills=())
        opened.append(play)
        return play

    monkeypatch.setattr(selftest, "open_battle", forgetful)
    assert main(["selftest", "--battles", "1"]) == 1
    assert "reopening changes the state" in capsys.readouterr().err


def test_no_battles_is_refused(capsys):
    assert main(["selftest", "--battles", "0"]) == 2
    assert capsys.readouterr().err == "flagboss: --battles 0: it needs at least one\n"
