"""A spoilt message from a device is answered, and changes nothing unless it is still a tap on offer."""

import json
import os
from random import Random

from flagboss.errors import BadInput
from flagboss.web.wire import read_message
from tests.fuzz.mutations import damage, mistype, reshape_json
from tests.web.phones import Line, Page, Table


def test_a_spoilt_message_is_answered_and_changes_nothing(store, content):
    table, answers = Table(store, content), set()
    phone = table.phone("first")
    phone.tap("Gork's Boot")
    size = {"width": 390, "height": 844, "text_scale": 1.0}
    for seed in range(int(os.environ.get("FUZZ_CASES", 400))):
        rng, line = Random(seed), phone.line
        phone.next = number = table.sharing.devices[0].next_tap
        sound = [
            phone.message_for(phone.find("Start a fire"), text=""),
            {"type": "hello", "key": "unknown", "name": "Phone", "viewport": size, "room": size},
            {"type": "resize", "viewport": size, "room": size},
            {"type": "resize", "viewport": size, "television": True},
            {"type": "ask"},
            {"type": "ping"},
        ]
        data = rng.choice([damage, mistype, reshape_json])(json.dumps(rng.choice(sound)).encode(), rng)
        try:
            message = read_message(data)
        except BadInput as error:
            assert "nothing was changed" in str(error) and len(str(error)) < 400
            continue
        if rng.random() < 0.3:
            line = Line(Page())
        cursor, heard = table.play.cursor, len(line.page.heard)
        table.sharing.hear(line, message)
        kinds = {each["type"] for each in line.page.heard[heard:]}
        assert kinds or message.type == "resize", seed
        assert line is phone.line or kinds <= {"outside", "error", "pong"}, seed
        # A tap that is sent again is done already.
        carried_out = "done" in kinds and message.n >= number
        assert table.play.cursor - cursor == int(carried_out), seed
        if carried_out:
            phone.next = table.sharing.devices[0].next_tap
            phone.tap("Undo")
        if message.type == "resize":
            table.sharing.hear(phone.line, read_message(json.dumps({"type": "resize", "viewport": size})))
        answers |= kinds
    assert answers >= {"refused", "error", "outside"}
    assert table.replayed().state == table.play.state
