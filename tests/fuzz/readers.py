"""Every reader: sound files for it, ways to spoil them, and what the app does with what it accepts."""

import io
import json
from contextlib import closing
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import tomlkit
from openpyxl import Workbook
from PIL import Image

from flagboss.content.clan_wars.catalogue import load_catalogue
from flagboss.content.editing.sets import receive_set
from flagboss.content.load import load_content
from flagboss.content.scenarios.files import read_scenario, save_scenario
from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.exchange.battlescribe.catalogue.library import add_catalogues
from flagboss.exchange.clan_wars.reader import read_tribe
from flagboss.exchange.files import read_army_file, sample_armies
from flagboss.exchange.photos import read_photo
from flagboss.exchange.results.reader import read_results
from flagboss.exchange.results.writer import as_csv
from flagboss.host.host import Host
from flagboss.paths import bundled
from flagboss.rules.clan_wars.legality import problems as tribe_problems
from flagboss.rules.core.play import Play
from flagboss.rules.epic.army import Army, Group, army_points, missing_entries
from flagboss.rules.epic.autoplay.random_armies import random_pick
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.epic.game import EPIC, opening, unsaved_battle
from flagboss.rules.epic.legality import problems
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.checklist import checklist
from flagboss.store.armies import list_armies
from flagboss.store.backups.restoring import restore
from flagboss.store.battles import list_battles, open_battle
from flagboss.store.campaigns.importing import add_results
from flagboss.store.campaigns.results import entries_of, list_campaigns, named_campaign
from flagboss.store.database import Store
from flagboss.store.sharing.receiving import compare, merge
from flagboss.store.sharing.shared_file import DOCUMENT, digest_of
from flagboss.views.viewport import Viewport
from tests import catalogues
from tests.campaigns import as_xlsx
from tests.exchange.test_roster import ORKS, as_json, as_xml, entry, profile, roster
from tests.formats.everything import EVERYTHING, RULES
from tests.fuzz.mutations import (
    damage,
    inside_blob,
    inside_zip,
    mistype,
    packed,
    repack,
    reshape,
    reshape_json,
    reshape_row,
    reshape_toml,
)
from tests.fuzz.mutations import entries_of as unzipped

SAMPLES = bundled() / "resources" / "samples"
FROZEN = Path(__file__).parents[1] / "formats" / "version-1"
LATEST = FROZEN.with_name("version-2")
CUSTOM_TEXT = b"""Army: Odds and ends
Goff Clan "Da Ladz"
  Gargant Big Mob
  With: Great Gargant "Wun" (boss): Gatling Cannon (left arm), Ripper Fist
  Kaptin: Grot
  Repair 1: Fixes a gun
Custom formation "Marines": company, 500 points, break point 5, morale 2, 5 VP
  Model: 6x "Tactical", infantry, move 10cm, save 6+, CAF +2
    Weapon: "Bolter", range 50cm, dice 1, to hit 5+, save mod -1
Custom Titan "Warlord": special, 900 points, 6 shields
  Model: 1x "Warlord", titan, move 15cm, CAF +14
"""
ODD_FIGURES = (
    "",
    "0",
    "-1",
    "0.5",
    "3",
    "60",
    "99999",
    "nan",
    "Titan",
    "é" * 300,
    "X : 5cm, 99d 1+ (9)",
    "0BP",
)
STRANGERS = roster(
    entry("Land Train", 300, entry("Dragon Battlecar"), catalogueName="Squats"),
    entry("Battlecars", 150, entry("Mortar Battlecar", number=2)),
    entry(
        "Tactical Company",
        750,
        entry(
            "Marine", type="model", number=18, profiles=[profile("Bolter", "Weapon", Range="50cm", Hit="5+")]
        ),
        profiles=[profile("Marine", Move="10cm", Save="6+", CAF="+2", Weapons="Bolters : 50cm, 2d 5+ (-2)")],
        breaks=9,
    ),
    entry("Reaver", 500, profiles=[profile("Reaver", Type="Titan", Notes="Void Shields (4)")]),
    catalogue="Squats",
)


@dataclass(frozen=True)
class Reader:
    read: object
    """Given the file, the data folder and the shipped content. It may refuse with `BadInput`."""
    use: object
    """Given what was read, too. It may not fail."""
    files: list
    """Pairs of a sound file and the ways to spoil it."""


def _begin(play):
    """Through the set-up and the first phases, on the app's dice."""
    for action in (sequence.begin_battle, *[sequence.next_phase] * 3):
        play.act(action)
        for _ in range(60):
            if play.request:
                play.roll() if hasattr(play.request, "throw") else play.skip()
        checklist(play.state)
    EPIC.summary(play.state)


def _field_army(army, content):
    both = content.plus(army.own)
    problems(both, army)
    army.model_dump_json()
    set_up(content, army, army)
    return army_points(both, army)


def _use_army(imported, home, content):
    again = read_army_text(write_army_text(imported.army, content), content)
    assert _field_army(imported.army, content) == army_points(content.plus(again.own), again)


def _use_results(read, home, content):
    campaign = named_campaign("Trial")
    with closing(Store(home)) as store:
        add_results(store, campaign, read.results)
        as_xlsx(campaign, entries_of(store, campaign.id))
    as_csv(read.results)


def _use_cards(_, home, content):
    loaded = load_content(home)
    assert not loaded.problems
    _begin(unsaved_battle(loaded.content, *sample_armies(content), Random(1)))


def _use_catalogues(added, home, content):
    loaded = load_content(home)
    assert not loaded.problems
    for card in loaded.content.cards.values():
        if card.id not in content.cards:
            pick = random_pick(loaded.content, card, Random(1))
            army = Army(groups=(Group(lead=pick) if card.leads else Group(picks=(pick,)),))
            _field_army(army, loaded.content)
            write_army_text(army, loaded.content)


def _use_scenario(scenario, home, content):
    assert read_scenario(save_scenario(scenario, home)) == scenario
    _begin(Play(EPIC, opening(content, set_up(content, *sample_armies(content), scenario)), Random(1)))


def _receive(file, home, content):
    with closing(Store(home)) as store:
        merge(store, compare(store, file, RULES), {})


def _use_received(_, home, content):
    with closing(Store(home)) as store:
        for battle in list_battles(store):
            if battle.game in RULES:
                host = Host(store, content, Random(1))
                host.sit(host.open(battle.game, battle.id)).draw(Viewport(1280, 800))
            if battle.game == EPIC.id:
                checklist(open_battle(store, EPIC, battle.id, Random(1)).state)
        for army in list_armies(store):
            if not missing_entries(content, army):
                _field_army(army, content)
        for campaign in list_campaigns(store):
            as_xlsx(campaign, entries_of(store, campaign.id))


def _use_restored(_, home, content):
    with closing(Store(home)) as store:
        list_battles(store), list_armies(store), list_campaigns(store), load_content(home)


def _use_photo(picture, home, content):
    assert Image.open(io.BytesIO(picture.jpeg)).size == (picture.photo.width, picture.photo.height)


def _use_tribe(tribe, home, content):
    tribe_problems(load_catalogue(), tribe)
    assert type(tribe).model_validate_json(tribe.model_dump_json()) == tribe


def _workbook(csv):
    book, file = Workbook(), io.BytesIO()
    for line in csv.decode().splitlines():
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")[:9]])
    book.save(file)
    return file.getvalue()


def _photo(kind, mode="RGB"):
    file, exif = io.BytesIO(), Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A camera", 0x011A: 72})
    Image.radial_gradient("L").resize((24, 16)).convert(mode).save(file, kind, exif=exif)
    return file.getvalue()


def _reshape_xml(data, rng):
    tree = reshape(json.loads(as_json(rng.choice([ORKS, STRANGERS]))), rng, ["", 0, -1, 2, 99, 0.5, 1e8])
    try:
        return as_xml(tree["roster"])
    except (AttributeError, KeyError, TypeError):
        return data


def _reshape_catalogue(data, rng):
    """Still XML, with some figures changed and some elements dropped or copied elsewhere."""
    root = ElementTree.fromstring(data)
    for _ in range(rng.randint(1, 6)):
        elements, value = list(root.iter()), rng.choice(ODD_FIGURES)
        element, other = rng.choice(elements), rng.choice(elements)
        if len(element) and rng.random() < 0.3:
            element.remove(rng.choice(element))
        elif len(element) and rng.random() < 0.5:
            element.append(deepcopy(rng.choice([each for each in elements if each.tag == element[0].tag])))
        elif element.tag.endswith("characteristic"):
            element.text = value
        elif element.attrib:
            key = rng.choice(sorted(element.attrib))
            element.set(key, rng.choice([value, other.get(key, value)]))
    return ElementTree.tostring(root)


def _card_files():
    """The datacards whole, and the other files a few entries at a time."""
    yield from (path.read_bytes() for path in sorted((bundled() / "datacards").glob("*.toml")))
    for path in sorted((bundled() / "resources" / "epic").glob("*.toml")):
        sections = tomlkit.parse(path.read_text("utf-8")).unwrap()
        few = {key: dict(list(of.items())[:4]) for key, of in sections.items() if isinstance(of, dict)}
        yield tomlkit.dumps(few).encode()


def _sent_battles(steps=40):
    """The start of each stored battle, in a file of its own."""
    entries = unzipped((LATEST / EVERYTHING / "campaign.flagboss").read_bytes())
    for record in json.loads(entries["records.json"])["records"]:
        if record["kind"] == "battle":
            bulk, cards = json.loads(entries[f"blobs/{record['bulk']}"]), f"blobs/{record['body']['content']}"
            bulk["steps"] = bulk["steps"][:steps]
            record["body"]["cursor"] = len(bulk["steps"])
            record["bulk"] = digest_of(log := json.dumps(bulk).encode())
            listed = json.dumps({"format": 2, "records": [record]})
            parts = {f"blobs/{record['bulk']}": log, cards: entries[cards], "records.json": listed}
            yield packed({DOCUMENT: entries[DOCUMENT]} | parts)


def readers():
    typed, toml = [mistype, mistype, mistype, damage], [mistype, reshape_toml, reshape_toml]
    armies = [(SAMPLES / name).read_bytes() for name in ("waa-grimfang.txt", "karag-dun-stronghold.txt")]
    csv = (SAMPLES / "campaigns" / "past-results.csv").read_bytes()
    photos = [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "LA"), ("GIF", "P"), ("WEBP", "RGB")]
    photos += [("BMP", "RGB"), ("TIFF", "RGB")]
    scenarios = sorted((bundled() / "resources" / "scenarios").glob("*.toml"))

    records = inside_zip(reshape_json, "records.json")

    def read_army(file, home, content):
        return read_army_file(file, content)

    return {
        "army text": Reader(read_army, _use_army, [(each, typed) for each in (*armies, CUSTOM_TEXT)]),
        "roster": Reader(
            read_army,
            _use_army,
            [(as_xml(each), [mistype, _reshape_xml]) for each in (ORKS, STRANGERS)]
            + [(as_json(each), [mistype, reshape_json, reshape_json]) for each in (ORKS, STRANGERS)]
            + [(packed({"a.ros": as_xml(ORKS)}), [damage, repack])],
        ),
        "catalogue": Reader(
            lambda file, home, _: add_catalogues(home, [file]),
            _use_catalogues,
            [
                (
                    packed({"a.cat": each, "b.gst": catalogues.game_system()}),
                    [damage, inside_zip(mistype), *[inside_zip(_reshape_catalogue, ".cat")] * 5],
                )
                for each in (catalogues.rangers(), catalogues.orks())
            ],
        ),
        "spreadsheet": Reader(
            lambda file, *_: read_results(file),
            _use_results,
            [
                (csv, typed),
                (_workbook(csv), [damage, repack, inside_zip(mistype), inside_zip(mistype, "1.xml")]),
            ],
        ),
        "own cards": Reader(
            lambda file, home, _: receive_set(home, file),
            _use_cards,
            [(each, toml) for each in _card_files()],
        ),
        "scenario": Reader(
            lambda file, *_: read_scenario(file),
            _use_scenario,
            [(each.read_bytes(), toml) for each in scenarios],
        ),
        "shared file": Reader(
            _receive,
            _use_received,
            [
                (
                    (FROZEN / "campaign.flagboss").read_bytes(),
                    [damage, repack, *[inside_zip(reshape_json, ".json")] * 6],
                )
            ]
            + [
                ((LATEST / EVERYTHING / f"{kind}.flagboss").read_bytes(), ways)
                for kind, ways in {
                    "army": [records, inside_zip(reshape_toml, ".toml")],
                    "tribe": [records],
                    "battle": [damage, repack, *[records] * 4, inside_blob(reshape_json)],
                }.items()
            ],
        ),
        "sent battle": Reader(
            _receive, _use_received, [(each, [inside_blob(reshape_json)]) for each in _sent_battles()]
        ),
        "backup": Reader(
            lambda file, home, _: restore(home, file),
            _use_restored,
            [
                (
                    (FROZEN / "backup.zip").read_bytes(),
                    [damage, repack, inside_zip(damage, ".db"), inside_zip(reshape_json, ".json")],
                ),
                ((LATEST / "backup.zip").read_bytes(), [inside_zip(mistype), inside_zip(reshape_row, ".db")]),
            ],
        ),
        "photo": Reader(
            lambda file, *_: read_photo(file, "result"),
            _use_photo,
            [(_photo(*each), [damage]) for each in photos],
        ),
        "tribe text": Reader(
            lambda file, *_: read_tribe(file.read_bytes(), load_catalogue(), str(file)),
            _use_tribe,
            [(each.read_bytes(), typed) for each in sorted(SAMPLES.glob("da-*.txt"))],
        ),
    }
