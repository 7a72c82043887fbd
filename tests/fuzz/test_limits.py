"""Files that are small enough to open, but would take minutes or gigabytes if they were believed."""

import io
import json
import re
import zipfile

import pytest
from PIL import Image

from flagboss.errors import BadInput
from flagboss.exchange.photos import read_photo
from tests.exchange.test_roster import as_json, entry, profile, roster
from tests.fuzz.mutations import entries_of, packed
from tests.fuzz.readers import FROZEN, readers

READERS = readers()
HEADINGS = "Date,Player 1,VP 1,Player 2,VP 2\n"
SHARED = "flagboss-shared.json"


def png(side):
    file = io.BytesIO()
    Image.new("1", (side, side)).save(file, "PNG")
    return file.getvalue()


def shared_with(old, new):
    entries = entries_of((FROZEN / "campaign.flagboss").read_bytes())
    document = json.loads(entries[SHARED])
    battle = next(each["body"] for each in document["records"] if each["kind"] == "battle")
    battle["steps"] = [re.sub(old, new, step) for step in battle["steps"]]
    return packed(entries | {SHARED: json.dumps(document)})


def bzipped(name):
    return packed({name: "{}"}, zipfile.ZIP_BZIP2)


CASES = [
    ("roster", "200,000 entries", lambda: f"<roster>{'<a/>' * 4_000_000}</roster>"),
    ("roster", "200,000 entries", lambda: f'{{"forces": [{"{}," * 300_000}{{}}]}}'),
    ("roster", "20,000 selections", lambda: as_json(roster(*[{}] * 20_000))),
    ("roster", "200 profiles", lambda: as_json(roster(entry("Mob", profiles=[profile("Boy")] * 201)))),
    (
        "roster",
        "40 weapons",
        lambda: as_json(roster(entry("Great Gargant", 1, entry("Ripper Fist", number=41)))),
    ),
    ("roster", "unusual way", lambda: bzipped("a.ros")),
    ("army text", "1,000,000 characters", lambda: "Great Gargant\n" + f"Weapons: {',' * 19_000}\n" * 60),
    ("army text", "50 repair cards", lambda: "Goff Clan\n" + "Repair: a\n" * 51),
    ("tribe text", "not known gear", lambda: f"Game: Clan Wars\nOrk: ({'1' * 19_000}"),
    ("spreadsheet", "200 columns", lambda: "a," * 1_000_000),
    ("spreadsheet", "not a date", lambda: f"{HEADINGS}1{' ' * 100_000}1,A,1,B,2"),
    ("spreadsheet", "200 characters", lambda: HEADINGS + "2026-01-02,A" + "\u0301\u0316" * 60_000 + ",1,B,2"),
    ("spreadsheet", "1,500,000 cells", lambda: packed({"xl/sheet.xml": "<c/>" * 1_500_001})),
    ("spreadsheet", "100,000 rows", lambda: packed({"xl/sheet.xml": "<row><c><v>1</v></c></row>" * 100_101})),
    ("spreadsheet", "100,000 rows a sheet", lambda: packed({"xl/sheet.xml": "<row/>" * 1_100_001})),
    ("spreadsheet", "unusual way", lambda: bzipped("xl/workbook.xml")),
    ("own cards", "50,000 lines", lambda: f"a = [{'1,' * 60_000}]"),
    ("own cards", "50 deep", lambda: f"{'a.' * 20_000}a = 1"),
    ("scenario", "50 deep", lambda: f"a = {'[' * 60}{']' * 60}"),
    ("photo", "too many pixels", lambda: png(8100)),
    ("shared file", "unusual way", lambda: bzipped(SHARED)),
    (
        "shared file",
        "limit of 20 MB",
        lambda: packed({SHARED: "{}", "records.json": bytes(21 * 2**20)}, zipfile.ZIP_DEFLATED),
    ),
    ("shared file", "must be text", lambda: shared_with(r'"text": "[^"]*"', '"text": 7')),
    ("backup", "no name", lambda: packed({"flagboss-backup.json": "{}", "@@": ""}).replace(b"@@", b"\0@")),
    ("backup", "unusual way", lambda: bzipped("flagboss-backup.json")),
]


@pytest.mark.parametrize(
    ("name", "cause", "make"), CASES, ids=[f"{name}: {cause}" for name, cause, _ in CASES]
)
def test_the_refusal_names_its_cause(tmp_path, home, content, name, cause, make):
    data = make()
    (file := tmp_path / "given").write_bytes(data if isinstance(data, bytes) else data.encode())
    with pytest.raises(BadInput, match=cause):
        READERS[name].read(file, home, content)


def test_a_message_stays_short_and_harmless_whatever_it_quotes():
    message = str(BadInput(f"list.txt: '\x1b[2J{'x' * 9000}\ud800' is no card"))
    assert message.startswith("list.txt: '\\x1b[2J") and message.endswith("\\ud800' is no card")
    assert len(message) < 1000


def test_a_photo_with_damaged_metadata_is_still_turned_upright(tmp_path):
    file, exif = io.BytesIO(), Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A camera"})
    Image.new("RGB", (30, 20)).save(file, "JPEG", exif=exif)
    # The camera's name becomes the picture's width, which should be a number.
    (path := tmp_path / "a.jpg").write_bytes(
        file.getvalue().replace(b"\x01\x0f\x00\x02", b"\x01\x00\x00\x02")
    )
    photo = read_photo(path, "result").photo
    assert (photo.width, photo.height) == (20, 30)
