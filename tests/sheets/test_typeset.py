import ctypes
import plistlib
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flagboss.sheets.layout import paper as papers
from flagboss.sheets.layout.paper import A4, LETTER, local_paper
from flagboss.sheets.layout.typeset import TIGHTEST, plain, set_lines
from flagboss.sheets.pdf import REPLACEMENT, Fonts
from tests.sheets.pages import squashed

FONTS = Fonts(fallbacks=list)


@given(st.text("aWi łЩω\n-", max_size=200), st.floats(15, 400), st.integers(7, 24), st.integers(1, 3))
def test_text_keeps_every_letter_and_stays_in_its_width(text, width, size, most):
    lines = set_lines(FONTS, text, "bold", size, width, most)
    assert squashed("".join(line.text for line in lines)) == squashed(text)
    for line in lines:
        assert line.size >= 7
        assert FONTS.width(line.text, "bold") * line.size * TIGHTEST - 0.01 <= line.width <= width


def test_long_text_tightens_then_shrinks_then_takes_more_lines():
    name = "Da Biggest Boot in Da Waa"
    natural = FONTS.width(name, "bold") * 12

    def sizes(share):
        return [line.size for line in set_lines(FONTS, name, "bold", 12, natural * share, 1)]

    assert (sizes(0.9), sizes(0.7), sizes(0.4)) == ([12], [9], [7, 7])


def test_accents_are_composed_and_control_characters_dropped():
    assert plain("Du\u0302n\x00 \u200b\tKarag") == "Dûn Karag"


def test_a_character_in_no_font_is_replaced_visibly_and_named():
    fonts = Fonts(fallbacks=list)
    assert fonts.printable("Żółć Μορκ Горк", "stencil") == "Żółć Μορκ Горк"
    assert not fonts.warning
    assert fonts.printable("a龍", "regular") == f"a{REPLACEMENT}"
    assert fonts.font_for(REPLACEMENT, "regular")
    assert "U+9F8D" in fonts.warning


@pytest.mark.parametrize(
    ("variables", "paper"),
    [
        ({"LANG": "en_US.UTF-8"}, LETTER),
        ({"LANG": "fr_CA"}, LETTER),
        ({"LANG": "es_CR.UTF-8@euro"}, LETTER),
        ({"LANG": "en_GB.UTF-8"}, A4),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "pl_PL.UTF-8"}, A4),
    ],
)
def test_the_paper_follows_the_locale(monkeypatch, variables, paper):
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert local_paper() == paper


@pytest.fixture
def opened_on(monkeypatch):
    """As from a system's menu, with no locale in the environment."""
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.delenv(name, raising=False)
    return lambda system: monkeypatch.setattr(papers, "sys", SimpleNamespace(platform=system))


@pytest.mark.parametrize(
    ("locale", "paper"),
    [("en_US", LETTER), ("zh-Hans_CA", LETTER), ("en_GB@rg=uszzzz", LETTER), ("en_US@rg=dezzzz", A4)],
)
def test_an_app_opened_from_finder_takes_the_macs_region(opened_on, monkeypatch, tmp_path, locale, paper):
    opened_on("darwin")
    monkeypatch.setenv("USERPROFILE" if sys.platform == "win32" else "HOME", str(tmp_path))
    assert local_paper() == A4
    (file := tmp_path / papers.MAC_PREFERENCES).parent.mkdir(parents=True)
    file.write_bytes(plistlib.dumps({"AppleLocale": locale}, fmt=plistlib.FMT_BINARY))
    assert local_paper() == paper


@pytest.mark.parametrize(("locale", "paper"), [("es-CR", LETTER), ("es-PA", LETTER), ("sr-Latn-RS", A4)])
def test_windows_is_asked_for_its_region(opened_on, monkeypatch, locale, paper):
    def answer(user, kind, name, size):
        name.value = locale

    opened_on("win32")
    system = SimpleNamespace(kernel32=SimpleNamespace(GetLocaleInfoEx=answer))
    fake = SimpleNamespace(windll=system, create_unicode_buffer=ctypes.create_unicode_buffer)
    monkeypatch.setattr(papers, "ctypes", fake, raising=False)
    assert local_paper() == paper
