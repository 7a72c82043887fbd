from pathlib import Path

import pypdfium2
import pytest
import reportlab

from flagboss.errors import BadInput
from flagboss.sheets.epic.datacard import blank_card
from flagboss.sheets.layout.paper import A4
from flagboss.sheets.pdf import Fonts, write_pdf


def test_a_character_that_the_bundled_fonts_lack_comes_from_an_installed_one(tmp_path):
    # Vera comes with reportlab, and has the bullet operator.
    bullet, vera = "\u2219", Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
    (tmp_path / "damaged.ttf").write_bytes(b"not a font")
    assert Fonts(list).printable(bullet, "regular") != bullet
    fonts = Fonts(lambda: [tmp_path / "damaged.ttf", vera])
    assert fonts.printable(f"a{bullet}", "regular") == f"a{bullet}"
    assert [run for _, run in fonts.runs(f"a{bullet}bc", "regular")] == ["a", bullet, "bc"]
    assert not fonts.warning


def test_a_page_is_black_line_art_on_white(content, tmp_path):
    write_pdf(blank_card(content, "great-gargant"), A4, tmp_path / "card.pdf")
    page = pypdfium2.PdfDocument(tmp_path / "card.pdf")[0]
    assert page.get_size() == pytest.approx((595.28, 841.89), abs=0.01)
    pixels = bytes(page.render(3, grayscale=True, no_smoothtext=True, no_smoothpath=True).buffer)
    assert 0.03 < pixels.count(0) / len(pixels) < 0.15
    assert pixels.count(0) + pixels.count(255) > 0.98 * len(pixels)


def test_a_save_that_fails_leaves_the_old_file_and_no_litter(content, tmp_path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    file = tmp_path / "card.pdf"
    file.write_bytes(b"old")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(BadInput, match=r"card\.pdf: cannot be written: No space left"):
        write_pdf(blank_card(content, "colossus"), A4, file)
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("card.pdf", b"old")]
