"""Files that have been through other programs on their way here, and files given to the wrong reader."""

import io

import pytest
from PIL import Image

from flagboss.content.scenarios.files import read_scenario
from flagboss.errors import BadInput
from flagboss.exchange.photos import read_photo
from flagboss.paths import bundled
from tests.exchange.test_results import workbook
from tests.formats.test_formats import assert_whole
from tests.fuzz.mutations import entries_of, packed
from tests.fuzz.readers import FROZEN, readers

READERS = readers()
SCENARIO = bundled() / "resources" / "scenarios" / "up-and-at-em.toml"
OURS = {"backup": "backup.zip", "shared file": "campaign.flagboss"}
KINDS = {
    "a Flagboss backup": (FROZEN / "backup.zip").read_bytes(),
    "a file sent from Flagboss": (FROZEN / "campaign.flagboss").read_bytes(),
    "a workbook": workbook(Results=[["Date"]]),
    "a Word document": packed({"[Content_Types].xml": "", "word/document.xml": ""}),
    "a web page": b"\n<!DOCTYPE html><title>Sign in</title>",
    "a HEIC photo": b"\0\0\0\x18ftypheic" + bytes(99),
    "rich text": b"{\\rtf1 Goff Clan}",
}
RIGHT = {("backup", "a Flagboss backup"), ("spreadsheet", "a workbook"), ("photo", "a HEIC photo")}
WRONG = [
    (name, kind)
    for name in ("army text", "spreadsheet", "own cards", "scenario", "photo", "backup")
    for kind in KINDS
    if (name, kind) not in RIGHT
]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "given"


@pytest.mark.parametrize(("name", "kind"), WRONG)
def test_the_wrong_kind_of_file_is_named(file, home, content, name, kind):
    file.write_bytes(KINDS[kind])
    with pytest.raises(BadInput, match=f"given: this is {kind}"):
        READERS[name].read(file, home, content)
    assert not home.exists()


@pytest.mark.parametrize("name", OURS)
@pytest.mark.parametrize("folder", ["", "My copy/", "My copy\\"])
def test_our_zips_open_whole_when_unzipped_and_zipped_again(file, home, content, name, folder):
    entries = entries_of((FROZEN / OURS[name]).read_bytes()) | {".DS_Store": b"x"}
    moved = {folder + entry.replace("/", folder[-1:] or "/"): data for entry, data in entries.items()}
    file.write_bytes(packed({"__MACOSX/._copy": b"x"} | moved))
    READERS[name].read(file, home, content)
    assert_whole(FROZEN, home)


def test_a_scenario_pasted_from_a_forum_reads_the_same(file):
    text = SCENARIO.read_text(encoding="utf-8").replace(" = ", "\xa0= ")
    file.write_text(f"```toml\n{text}```\n", encoding="utf-8")
    assert read_scenario(file) == read_scenario(SCENARIO)


def test_a_scenario_opened_as_cards_is_told_where_it_belongs(home, content):
    with pytest.raises(BadInput, match="a scenario belongs in"):
        READERS["own cards"].read(SCENARIO, home, content)


@pytest.mark.parametrize(("mode", "kind"), [("I;16", "PNG"), ("I;16B", "TIFF")])
def test_a_scan_in_sixteen_bits_keeps_its_greys(file, mode, kind):
    Image.new(mode, (2000, 20), 0x8080).save(file, kind)
    photo = Image.open(io.BytesIO(read_photo(file, "battle").jpeg))
    assert (photo.size, photo.getpixel((4, 4))) == ((1600, 16), (128,) * 3)
