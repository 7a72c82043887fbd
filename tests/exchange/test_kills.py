from datetime import date

import pytest

from flagboss.errors import BadInput
from flagboss.exchange.results.reader import read_results
from flagboss.rules.campaign.records import Campaign, Detail, Fighter, Kill
from tests.campaigns import as_xlsx, fought
from tests.exchange.test_results import workbook

BATTLES = [
    ["Date", "Battle", "Player 1", "Army 1", "VP 1", "Player 2", "VP 2"],
    [date(2026, 3, 1), "Ridge", "Red", "Waa", 5, "Blue", 1],
    [date(2026, 3, 2), "Twice", "Red", "Waa", 5, "Blue", 1],
    [date(2026, 3, 2), "Twice", "Red", "Waa", 2, "Blue", 3],
]
KILL = {"Date": "2026-03-01", "Battle": "Ridge", "Destroyed": "Boyz", "Lost by": "Red"}


@pytest.fixture
def read(tmp_path):
    def read(data):
        (path := tmp_path / "war.xlsx").write_bytes(data)
        return read_results(path)

    return read


def test_namesakes_and_a_loss_to_ones_own_side_read_back_the_same(read):
    boot = Fighter(
        id="b", side=0, name="=Boot", kind="Gargant", machine=True, fit=("Fist", "Gun"), state="Ok"
    )
    twin = Fighter(id="t", side=1, name="=Boot", machine=True, figure="great-gargant")
    boyz = Fighter(id="z", side=0, name="Boyz", models=15)
    trodden = Kill(side=0, what="Boy", count=3, victim="z", by="b", turn=2)
    felled = Kill(side=0, what="=Boot", titan=True, victim="b", fatal=True, by="t")
    details = {
        1: Detail(fighters=(boot, twin, boyz), kills=(trodden, felled)),
        2: Detail(kills=(Kill(side=1, what="Reaver", titan=True),)),
    }
    entries = [(fought("Red Green", 5, "Blue", 1), details.get(place, Detail())) for place in range(3)]
    found = read(as_xlsx(Campaign(name="War"), entries))
    assert found.details == details


def test_a_sheet_typed_by_hand_names_its_units_as_a_battle_on_paper_does(read):
    kills = [
        ["Our kills"],
        ["LOST BY", "destroyed", "Date", "Titan", "Credit", "Number", "Weather"],
        ["waa", "Gork's Boot", "1 March 2026", True, "Old Grudge", 1.0, "Wet"],
        [None, None, "Total", None, None, 1],
    ]
    found = read(workbook(Battles=BATTLES, Kills=kills))
    boot, grudge = "paper/waa/gork's boot", "paper/blue/old grudge"
    assert found.details[0].kills == (
        Kill(side=0, what="Gork's Boot", titan=True, victim=boot, fatal=True, by=grudge),
    )
    assert [each.id for each in found.details[0].fighters] == [boot, grudge]
    assert "'Weather'" in found.notes[0] and "row 4" in found.notes[1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"Battle": "Rigde"}, "the file has no battle called 'Rigde' on 1 Mar 2026"),
        ({"Date": "2026-03-02", "Battle": "Twice"}, "the file has 2 battles called 'Twice'.*under Game"),
        ({"Game": 2}, "the file has no game 2"),
        ({"Date": "soon"}, "'soon' is not a date"),
        ({"Lost by": "Green"}, "Lost by is 'Green'; write Red or Blue"),
        ({"Lost by": None}, "Lost by is ''"),
        ({"Destroyed": None}, "Destroyed is missing"),
        ({"Number": "lots"}, "Number is 'lots'"),
        ({"Number": 0}, "Number is 0; it must be from 1 to 5,000"),
        ({"Titan": "maybe"}, "Titan is 'maybe'; write Yes or No"),
        ({"Credit": "W" * 201}, "Credit is past the limit of 200 characters"),
    ],
)
def test_a_bad_row_is_named(read, change, cause):
    kill = KILL | change
    with pytest.raises(BadInput, match=f"war.xlsx: sheet Kills: row 2: {cause}"):
        read(workbook(Battles=BATTLES, Kills=[list(kill), list(kill.values())]))


@pytest.mark.parametrize("heading", ["Date", "Destroyed", "Lost by"])
def test_a_sheet_of_kills_is_not_dropped_for_want_of_a_column(read, heading):
    kill = {name: cell for name, cell in KILL.items() if name != heading}
    with pytest.raises(BadInput, match=f"sheet Kills: row 1: no column is headed {heading}"):
        read(workbook(Battles=BATTLES, Kills=[list(kill), list(kill.values())]))


def test_the_battles_dates_settle_the_order_of_the_kills(read):
    battles = [BATTLES[0], ["01/03/2026", *BATTLES[1][1:]], ["25/03/2026", *BATTLES[2][1:]]]
    kill = KILL | {"Date": "01/03/2026"}
    assert list(read(workbook(Battles=battles, Kills=[list(kill), list(kill.values())])).details) == [0]
