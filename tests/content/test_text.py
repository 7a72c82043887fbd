import subprocess
import sys

import pytest

from flagboss.files.decoding import UNICODE, decode
from flagboss.paths import bundled

WESTERN = "Army: Karag Dûn\nGrand Battery\n• Colossus “Old Grudge”\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((WESTERN, encoding) for encoding in (*UNICODE[1:], "cp1252")),
        ("Армия: Красные орки\nGoffs\n", "cp1251"),
        ("Army: Łukasz Wałęsa\nGoffs\n", "cp1250"),
        ("Army: Jürgen André\nGoffs\n", "mac-roman"),
        ("", "ascii"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(text, encoding, line_end):
    assert decode(text.replace("\n", line_end).encode(encoding)) == text


@pytest.mark.parametrize("sample", ["karag-dun-stronghold.txt", "campaigns/past-results.csv"])
def test_one_accent_in_english_text_from_windows_is_kept(sample):
    text = (bundled() / "resources" / "samples" / sample).read_text(encoding="utf-8")
    assert "û" in text and decode(text.encode("cp1252")) == text


def test_an_accent_far_down_a_long_file_is_seen():
    text = "2026-03-14,Ann,1,Bob,2\n" * 20_000 + "2026-03-15,Jürgen,1,Bob,2\n"
    assert decode(text.encode("cp1252")) == decode(text.encode()) == text


def test_the_shipped_files_do_not_wait_for_the_detector():
    script = """
import sys
from flagboss.content.load import load_content
from flagboss.content.scenarios.files import load_scenarios
from flagboss.exchange.files import sample_armies
sample_armies(load_content().content), load_scenarios()
sys.exit("chardet" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
