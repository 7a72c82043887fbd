"""A backup's names on another system. Only on that system itself is its disk the real thing."""

import json
import sys
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flagboss.cli.main import main
from flagboss.content.loading.folder import set_in_use
from flagboss.store.backups import file_names
from flagboss.store.backups.archive import FILES, LABEL, write_backup
from flagboss.store.backups.file_names import fitted_names
from tests.tablet import everything, rezip

ON_WINDOWS = {
    "notes 12:30.txt": "notes 12_30.txt",
    "rules?.txt": "rules_ 2.txt",
    "rules_.txt": "rules_.txt",
    "Orks.txt": "Orks.txt",
    "orks.txt": "orks 2.txt",
    "aux.txt": "aux_.txt",
    "backups./x": "backups_/x",
    "C:/x": "C_/x",
    "Card-Sets": "Card-Sets 2",
    "card-sets/Why?.toml": "card-sets/Why_.toml",
}


def test_on_windows_odd_names_are_changed_and_named_and_the_rest_goes_on(
    store, home, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(file_names, "SYSTEM", "win32")
    write_backup(home, backup := tmp_path / "all.zip", store.clock())
    files = {FILES + name: f"# {name}" for name in ON_WINDOWS} | {f"{FILES}card-sets/in-use.txt": "Why?\n"}
    with ZipFile(backup) as archive:
        label = json.loads(archive.read(LABEL)) | {"files": len(files)}
    rezip(backup, files | {LABEL: json.dumps(label)})
    assert main(["restore", str(backup)]) == 0
    said, restored = capsys.readouterr().out, everything(home)[1]
    for old, new in ON_WINDOWS.items():
        assert restored[new] == f"# {old}".encode()
        assert (f"\n{old} is now {new}\n" in said) == (old != new)
    assert set_in_use(home).name == "Why_.toml"


@pytest.mark.parametrize(
    ("system", "names", "fitted"),
    [
        ("linux", list(ON_WINDOWS), list(ON_WINDOWS)),
        ("linux", ["cards", "cards/mine.toml"], ["cards 2", "cards/mine.toml"]),
        ("linux", ["ж" * 200 + ".txt"], ["ж" * 100 + ".txt"]),
        ("darwin", ["a:b", "A:B", "\xe4", "a\u0308"], ["a:b", "A:B 2", "\xe4", "a\u0308 2"]),
    ],
)
def test_other_systems_change_only_what_they_must(monkeypatch, system, names, fitted):
    monkeypatch.setattr(file_names, "SYSTEM", system)
    assert fitted_names(names) == fitted


PART = st.text("aA:?. 2", min_size=1, max_size=3).filter(lambda part: part not in (".", ".."))


@given(st.lists(st.lists(PART, min_size=1, max_size=2).map("/".join), max_size=12))
def test_every_file_gets_a_place_of_its_own_on_this_disk(tmp_path_factory, names):
    folder = tmp_path_factory.mktemp(sys.platform)
    for name in fitted_names(names):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch(exist_ok=False)
    assert sum(each.is_file() for each in folder.rglob("*")) == len(names)
