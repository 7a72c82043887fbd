import re
from pathlib import Path

from flagboss.content.editing.draft import Draft
from flagboss.content.editing.unofficial import unofficial

MANUAL = Path(__file__).parents[2] / "docs" / "rulings.md"


def test_the_manual_lists_every_stand_in_and_no_other(content, tmp_path):
    section = MANUAL.read_text(encoding="utf-8").split("## Stand-ins that remain")[1].split("\n## ")[0]
    marked = {each.id for each in unofficial(Draft(tmp_path)) if each.source == "stand-in"}
    marked |= {each.id for each in content.options.values() if each.source == "stand-in"}
    assert set(re.findall(r"`([a-z-]+)`", section)) == marked
