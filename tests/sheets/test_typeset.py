import pytest
from hypothesis import given
from hypothesis import strategies as st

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
        ({"LANG": "English_United States.1252"}, LETTER),
        ({"LANG": "en_GB.UTF-8"}, A4),
        ({"LANG": "C.UTF-8"}, A4),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "pl_PL.UTF-8"}, A4),
    ],
)
def test_the_paper_follows_the_locale(monkeypatch, variables, paper):
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert local_paper() == paper
