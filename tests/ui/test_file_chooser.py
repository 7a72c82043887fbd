"""Linux's file chooser, by real touches. `test_file_dialog.py` shows that it keeps the database's locks."""

import os
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtTest import QTest

from flagboss.ui.choosing import folders
from flagboss.ui.home import HomeScreen
from flagboss.ui.kit import keyboard
from flagboss.ui.window.shell import Screen
from flagboss.views.nodes import Button, Column
from tests.finger import answering

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is the system's")
ARMIES = "Armies (*.txt *.rosz);;All files (*)"


@pytest.fixture(autouse=True)
def house(tmp_path, monkeypatch, shell):
    """The player's home folder. Each file is newer than the one before."""
    house = tmp_path / "ann"
    names = "Documents/Orks/Goffs.txt", "Documents/b.txt", "Documents/Z.ROSZ", "Documents/tax.pdf", ".profile"
    for age, name in enumerate(names):
        (house / name).parent.mkdir(parents=True, exist_ok=True)
        (house / name).write_text("Goff Clan")
        os.utime(house / name, (age, age))
    monkeypatch.setenv("HOME", str(house))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.setattr(folders.QStorageInfo, "mountedVolumes", list)
    shell.push(HomeScreen(shell))
    return house


@pytest.fixture
def opened(shell, finger):
    def opened(*steps):
        with answering(finger, *steps):
            return shell.ask_to_open("Open an army", ARMIES)

    return opened


@pytest.fixture
def saved(shell, finger):
    def saved(*steps):
        with answering(finger, "Documents", *steps):
            return shell.ask_to_save("Save the army", "b.txt", ARMIES)

    return saved


def rows(finger):
    tappable = finger.shell.current.page.view.tappable
    return [leaf.spoken() for leaf, _ in tappable if leaf.icon in ("file", "folder")]


def showing(*names):
    def check(finger):
        assert rows(finger) == list(names)

    return check


def saying(words):
    def check(finger):
        assert words in finger.text

    return check


def typing(text, box="File name"):
    return lambda finger: finger.type(box, text)


def test_one_tap_opens_a_folder_and_one_takes_a_file(opened, house, shell):
    assert opened("Documents", "Orks", "Goffs.txt") == house / "Documents/Orks/Goffs.txt"
    assert type(shell.current) is HomeScreen and shell.current.isVisible()


def test_it_starts_in_the_last_folder_used_if_that_is_still_there(opened, house):
    opened("Documents", "Orks", "Goffs.txt").unlink()
    assert opened(saying("Nothing to open here"), "Up to Documents", "Orks", "Up a folder", "Back") is None
    (house / "Documents/Orks").rmdir()
    opened(showing("Documents"), "Back")


def test_folders_lead_then_the_newest_files_and_the_rest_are_a_tap_away(opened, house):
    os.mkfifo(house / "Documents/pipe.txt")
    (house / "Documents/broken.txt").symlink_to("nowhere")
    steps = "Documents", showing("Orks", "Z.ROSZ", "b.txt"), "Show 1 other file", "tax.pdf"
    assert opened(*steps) == house / "Documents/tax.pdf"


def test_a_double_tap_on_a_folder_does_not_take_the_file_that_appears_there(opened):
    def double_tap(finger):
        finger.touch(point := finger.reach(finger.find("Orks")))
        finger.touch(point, after=80)

    assert opened("Documents", double_tap, showing("Goffs.txt"), "Back") is None


def test_a_full_folder_has_pages_and_a_search(opened, house):
    for number in range(300):
        (house / f"army {number}.txt").touch()
    steps = saying("1–40 of 301"), "Last page", typing("Y 217", "Search"), showing("army 217.txt"), "army"
    assert opened(*steps) == house / "army 217.txt"


def test_a_name_that_is_not_unicode_can_be_opened(opened, house):
    (file := house / os.fsdecode(b"Zw\xe4rge/D\xfbn.txt")).parent.mkdir()
    file.touch()
    assert opened("Zw\ufffdrge", "D\ufffdn.txt") == file


def test_a_folder_that_cannot_be_read_says_why(opened, house):
    (gone := house / "Gone").mkdir()
    opened(lambda _: gone.rmdir(), "Gone", saying("No such file or directory. Try another place"), "Back")


def test_a_stick_is_offered_while_it_is_plugged_in(opened, tmp_path, monkeypatch):
    (root := tmp_path / "media/CLUB").mkdir(parents=True)
    (root / "Squats.txt").touch()
    facts = {"rootPath": str(root), "name": "", "isReadOnly": False, "bytesAvailable": 3 * 2**30}
    stick = SimpleNamespace(**{name: lambda value=value: value for name, value in facts.items()})
    monkeypatch.setattr(folders, "STICKS", str(root.parent))

    def mounted(*volumes):
        def mount(finger):
            monkeypatch.setattr(folders.QStorageInfo, "mountedVolumes", lambda: volumes)
            finger.shell.current.look_for_sticks()

        return mount

    plugged = mounted(stick), saying("CLUB 3.0 GB free"), "CLUB", showing("Squats.txt")
    assert opened(*plugged, mounted(), showing("Documents"), *plugged, "Squats") == root / "Squats.txt"


@pytest.mark.parametrize(("typed", "name"), [(" Goffs v1.2", "Goffs v1.2.txt"), ("Mine.TXT", "Mine.TXT")])
def test_a_saved_name_gets_its_ending(saved, house, typed, name):
    assert saved(typing(typed), "Save here") == house / "Documents" / name


def test_enter_saves(saved, house):
    def enter(finger):
        QTest.keyClick(finger.shell.focusWidget(), Qt.Key.Key_Return)

    assert saved(typing("new"), enter) == house / "Documents/new.txt"


@pytest.mark.parametrize(
    ("answers", "name"),
    [(["Replace"], "b.txt"), (["Keep both"], "b (2).txt"), (["Cancel", "Orks", "Save here"], "Orks/b.txt")],
)
def test_it_asks_before_replacing_a_file(saved, house, answers, name):
    steps = typing("b"), "Save here", saying("‘b.txt’ is already here. Replace it?"), *answers
    assert saved(*steps) == house / "Documents" / name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("..", "Type a name first"),
        ("../up", "A name cannot have '/' in it"),
        ("ü" * 126, "That name is too long"),
        ("folder", "A folder here is called ‘folder.txt’"),
    ],
)
def test_a_name_that_cannot_be_used_says_why(saved, house, typed, cause):
    (house / "Documents/folder.txt").mkdir()
    assert saved(typing(typed), "Save here", saying(cause), "Back") is None


def test_a_folder_that_cannot_be_written_says_so(saved, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert saved("Save here", saying("Nothing can be saved in this folder"), "Back") is None


def test_a_new_folder_is_made_and_opened(saved, house):
    file = saved("New folder", typing("League", "The new folder"), "Make it", "Save here")
    assert file == house / "Documents/League/b.txt" and file.parent.is_dir()


@pytest.mark.parametrize("size", [(853, 480), (480, 853)])
def test_the_name_and_save_stay_above_the_keyboard(saved, shell, house, monkeypatch, size):
    def call_up_keyboard(finger):
        finger.touch(finger.reach(box := finger.text_box("File name")))
        monkeypatch.setattr(keyboard, "keyboard_rect", lambda: QRect(0, 220, *size))
        shell.refresh()
        assert box.hasFocus()
        assert box.mapTo(shell, box.rect().bottomLeft()).y() < 220
        assert finger.find("Save here").rect_in(shell).bottom() < 220

    shell.resize(*size)
    assert saved(call_up_keyboard, typing("new"), "Save here") == house / "Documents/new.txt"


def test_the_screen_that_asked_goes_on_as_it_was(shell, finger, house):
    class Asking(Screen):
        entered, file = 0, None

        def enter(self):
            self.entered += 1

        def body(self):
            return Column(Button(self.file.name if self.file else "Open", on_tap=self.ask))

        def ask(self):
            self.file = shell.ask_to_open("Open an army", ARMIES)

    shell.push(screen := Asking(shell))
    with answering(finger, "Documents", "b.txt"):
        finger.tap("Open")
    assert "b.txt" in finger.names and screen.entered == 1


def test_closing_the_window_chooses_nothing(opened):
    assert opened(lambda finger: finger.shell.close()) is None
