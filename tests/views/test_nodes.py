import json
from dataclasses import asdict

from flagboss.views.nodes import Button, Column, Grow, Panel, Row, Text
from tests import tablet


def test_nodes_load_without_qt():
    code = "import sys, flagboss.views.nodes, flagboss.views.viewport; print('PySide6' in sys.modules)"
    assert tablet.finish(tablet.python("-c", code))[:2] == (0, "False\n")


def test_a_container_flattens_its_children_and_leaves_out_the_empty_ones():
    gork, mork = Text("Gork"), Text("Mork")
    assert Column(None, [gork, False, (each for each in ("", mork))]).children == [gork, mork]


def test_a_tree_is_plain_data():
    panel = json.loads(json.dumps(asdict(Panel(Row(Grow(Text("Gork"), 2), Button("Fire")), edge="fire"))))
    grown, button = panel["child"]["children"][0]["children"]
    assert (panel["edge"], grown["share"], grown["child"]["text"], button["text"]) == (
        "fire",
        2,
        "Gork",
        "Fire",
    )
