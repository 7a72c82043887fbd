"""No page of any game is cut off, too small for a finger or nameless."""

from pathlib import Path

import pytest

from tests.phones import TABLET
from tests.web.tours import TOURS, resize, tour

AUDIT = Path(__file__).with_name("audit.js").read_text("utf-8")
SIDEWAYS = (740, 360)
SPOILED = {
    "#main .words { max-width: 8px; }": "is cut",
    "#main .column { width: 900px; }": "overflows sideways",
    "#tray { translate: 0 900px; }": "is off the screen",
    ".button { max-height: 30px; min-height: 0; }": " by 30",
}


@pytest.mark.parametrize("name", TOURS)
def test_every_page_fits(browser, store, content, name):
    """Each page on the smallest phone. The last is also tried in the other layouts."""
    with tour(name, browser, store, content) as (phone, pages):
        faults = [f"{page}: {fault}" for page in pages for fault in phone.run(AUDIT)]
        for size in (SIDEWAYS, TABLET):
            resize(phone, size)
            faults += [f"{size}: {fault}" for fault in phone.run(AUDIT)]
    assert faults == []


def test_the_audit_finds_each_kind_of_fault(browser, store, content):
    with tour("set-up", browser, store, content) as (phone, _):
        for rule, fault in SPOILED.items():
            phone.run(
                "(rule) => { (sheet = document.styleSheets[1]).insertRule(rule, sheet.cssRules.length) }",
                rule,
            )
            assert any(fault in each for each in phone.run(AUDIT))
        phone.run("() => { document.querySelector('button').ariaLabel = '' }")
        assert any("has no name" in each for each in phone.run(AUDIT))
