"""Times the preview of a mend, from the tap to its pages, in five turns of the sample armies."""

import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from flagboss.host.demo import demo_battle
from flagboss.host.host import Host
from flagboss.rules.core.mending import Mender, NewAnswer
from flagboss.rules.core.requests import Throw
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.store.database import Store
from flagboss.views.battle.seat_view import Mending
from tests import by_taps
from tests.host.headless import TABLET, SeatFinger

REPEATS = 3


def roll_nearest(play, step):
    transcripts = Mender(play).transcripts
    answers = (old for run in transcripts.steps_of for old in transcripts.of(run).answered)
    rolls = (old for old in answers if isinstance(old.request, Throw) and not old.request.secret)
    return min(rolls, key=lambda old: abs(old.place[0] - step))


def preview_ms(host, battle, old):
    """With a new seat, which has replayed nothing yet."""
    seat = host.sit(battle)
    seat.draw(TABLET)
    change = NewAnswer(old.place, next(each for each in old.request.answers() if each != old.answer))
    seat.view.mending = Mending(battle.play.steps[old.place[0]].run, seat.view.showing, change)
    start = time.process_time()
    seat.draw(TABLET)
    return (time.process_time() - start) * 1000


def report(name, host, battle):
    play = battle.play
    print(f"{name}: {play.cursor} steps, to turn {play.state.turn}")
    for where, back in {"20 steps": 20, "a fifth": play.cursor // 5, "all": play.cursor}.items():
        old = roll_nearest(play, play.cursor - back)
        print(f"  {where} back: {median(preview_ms(host, battle, old) for _ in range(REPEATS)):.0f} ms")


def main():
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        host = Host(store, None, Random(1))
        seat = host.sit(demo_battle(host))
        by_taps.set_up(seat, finger := SeatFinger(seat))
        finger.tap(f"Switch dice: {by_taps.ORKS}", f"Switch dice: {by_taps.SQUATS}")
        list(by_taps.five_turns(seat, finger))
        report("The usual battle", host, seat.battle)
        battle = demo_battle(host)
        for _ in Autoplayer(battle.play, Random(3)).gestures():
            pass
        report("The autoplayer's", host, battle)


if __name__ == "__main__":
    main()
