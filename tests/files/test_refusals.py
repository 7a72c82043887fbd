"""What Windows refuses. Elsewhere its refusals are acted out."""

import errno
import os
import sys
from pathlib import Path

import pytest

from flagboss.errors import BadInput
from flagboss.files import refusals, saving
from flagboss.files.decoding import read_bytes
from flagboss.files.saving import save_file, scratch_in
from flagboss.store.backups.archive import write_backup

IN_USE = "may be open in another program; close it there and try again"


@pytest.fixture
def pdf(tmp_path, monkeypatch):
    for module in (refusals, saving):
        monkeypatch.setattr(module, "WINDOWS", True)
    monkeypatch.setattr(saving, "PAUSES", (0, 0))
    (folder := tmp_path / "printed").mkdir()
    (file := folder / "army.pdf").write_bytes(b"old")
    return file


def deny(monkeypatch, method, times=99):
    """Makes a method of `Path` fail as Windows does. Returns the list of its tries."""
    tries, real = [], getattr(Path, method)

    def denied(path, *args, **options):
        tries.append(path)
        if len(tries) <= times:
            target = str(args[0]) if method == "replace" else None
            raise PermissionError(errno.EACCES, "Access is denied", str(path), None, target)
        return real(path, *args, **options)

    monkeypatch.setattr(Path, method, denied)
    return tries


def test_saving_over_an_open_file_says_to_close_it_and_changes_nothing(pdf, store, monkeypatch):
    deny(monkeypatch, "replace")
    with pytest.raises(BadInput, match=IN_USE):
        save_file(pdf, b"new")
    with pytest.raises(BadInput, match=IN_USE):
        write_backup(store.folder, pdf, store.clock())
    assert [each.read_bytes() for each in pdf.parent.iterdir()] == [b"old"]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses to replace an open file")
def test_a_file_that_is_really_open(pdf):
    with pdf.open("rb"), pytest.raises(BadInput, match=IN_USE):
        save_file(pdf, b"new")


def test_a_file_that_is_held_for_a_moment_is_saved(pdf, monkeypatch):
    deny(monkeypatch, "replace", times=2)
    save_file(pdf, b"new")
    assert pdf.read_bytes() == b"new"


def test_a_read_only_file_is_not_said_to_be_open(pdf, monkeypatch):
    deny(monkeypatch, "replace")
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    with pytest.raises(BadInput, match="it is read-only"):
        save_file(pdf, b"new")


def test_reading_tells_an_open_file_from_a_folder(pdf, monkeypatch):
    deny(monkeypatch, "open")
    with pytest.raises(BadInput, match=IN_USE):
        read_bytes(pdf)
    with pytest.raises(BadInput, match="Is a directory"):
        read_bytes(pdf.parent)


def test_a_folder_that_refuses_writes_is_tried_once(pdf, monkeypatch):
    tries = deny(monkeypatch, "mkdir")
    with pytest.raises(PermissionError), scratch_in(pdf.parent):
        pass
    assert len(tries) == 1


def test_a_scratch_folder_is_as_open_as_any_other(pdf):
    """On Windows, a file moved out of an owner-only folder stays owner-only."""
    with scratch_in(pdf.parent) as scratch:
        assert scratch.stat().st_mode == pdf.parent.stat().st_mode
