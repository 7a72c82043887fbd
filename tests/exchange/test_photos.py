import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageDraw
from PySide6.QtGui import QColorSpace

from flagboss.errors import BadInput
from flagboss.exchange.photos import read_photo

HEIC = Path(__file__).with_name("sideways.heic")
"""Stored 128 by 64, red then blue, and marked to be turned clockwise."""


def kept(file):
    return Image.open(BytesIO(read_photo(file, "battle").jpeg))


def profile(name):
    return QColorSpace(QColorSpace.NamedColorSpace[name]).iccProfile().data()


def test_a_photo_is_turned_upright_made_small_and_loses_its_metadata(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Somebody"
    Image.new("RGB", (4000, 2000)).save(tmp_path / "table.jpg", exif=exif)
    photo, jpeg = read_photo(tmp_path / "table.jpg", "battle")
    assert (photo.width, photo.height) == Image.open(BytesIO(jpeg)).size == (800, 1600)
    assert b"Somebody" not in jpeg


def test_what_is_transparent_becomes_white(tmp_path):
    Image.new("RGBA", (8, 8)).save(tmp_path / "map.png")
    assert kept(tmp_path / "map.png").getpixel((4, 4)) == (255,) * 3


def test_half_a_picture_is_refused(tmp_path):
    Image.effect_noise((200, 200), 50).save(file := tmp_path / "torn.jpg")
    file.write_bytes(file.read_bytes()[:2000])
    with pytest.raises(BadInput, match=r"torn\.jpg: not a whole JPEG"):
        read_photo(file, "battle")


def test_an_iphones_photo_is_turned_once_and_loses_its_metadata():
    photo = kept(HEIC)
    assert photo.size == (64, 128)
    assert photo.getpixel((32, 20)) == pytest.approx((255, 0, 0), abs=8)
    assert photo.getpixel((32, 108)) == pytest.approx((0, 0, 255), abs=8)
    assert b"Somebody" in HEIC.read_bytes()
    assert b"Somebody" not in read_photo(HEIC, "battle").jpeg


@pytest.mark.parametrize("length", [20, 300, -30])
def test_half_a_heic_photo_is_refused(tmp_path, length):
    (file := tmp_path / "torn.heic").write_bytes(HEIC.read_bytes()[:length])
    with pytest.raises(BadInput, match=r"torn\.heic: not a whole JPEG, HEIC"):
        read_photo(file, "battle")


def test_a_heic_photo_may_have_a_makers_notes_after_it(tmp_path):
    (file := tmp_path / "galaxy.heic").write_bytes(HEIC.read_bytes() + b"Image_UTC_Data SEFT")
    assert kept(file).size == (64, 128)


def test_a_heic_photo_with_a_long_box_size_is_read_only_if_whole(tmp_path):
    """An iPhone gives the size of its picture data in eight bytes."""
    heic = HEIC.read_bytes()
    box = heic.index(b"mdat") - 4
    index = heic[:box]
    for item in (box + 8, heic.index(b"Exif", box) - 4):
        index = index.replace(item.to_bytes(4), (item + 8).to_bytes(4))
    whole = index + b"\0\0\0\1mdat" + (len(heic) - box + 8).to_bytes(8) + heic[box + 8 :]
    (file := tmp_path / "iphone.heic").write_bytes(whole)
    assert kept(file).size == (64, 128)
    file.write_bytes(whole[:-1])
    with pytest.raises(BadInput, match="not a whole"):
        read_photo(file, "battle")


def test_other_photos_do_not_load_the_heic_decoder(tmp_path):
    Image.new("RGB", (8, 8)).save(file := tmp_path / "table.jpg")
    code = (
        "import sys, pathlib; from flagboss.exchange.photos import read_photo;"
        "read_photo(pathlib.Path(sys.argv[1]), ''); sys.exit('pillow_heif' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, file]).returncode == 0


@pytest.mark.parametrize(("mode", "name"), [("1", "map.tif"), ("1", "map.png"), ("P", "map.gif")])
def test_a_scan_keeps_every_thin_line(tmp_path, mode, name):
    scan, lines = Image.new("1", (4800, 60), 1), range(100, 4700, 100)
    for x in lines:
        ImageDraw.Draw(scan).line((x, 0, x, 60), 0)
    scan.convert(mode).save(tmp_path / name)
    photo = kept(tmp_path / name).convert("L")
    assert all(photo.getpixel((x // 3, 10)) < 215 for x in lines)


@pytest.mark.parametrize(("mode", "name"), [("RGB", "a.jpg"), ("RGBA", "a.png"), ("P", "a.png")])
def test_an_iphones_wide_colours_are_converted(tmp_path, mode, name):
    red = Image.new("RGB", (8, 8), (204, 51, 51)).convert(mode)
    red.save(tmp_path / name, icc_profile=profile("DisplayP3"))
    assert kept(tmp_path / name).getpixel((4, 4)) == pytest.approx((222, 24, 39), abs=4)


def test_what_is_transparent_stays_white_under_a_profile(tmp_path):
    Image.new("RGBA", (8, 8)).save(tmp_path / "map.png", icc_profile=profile("AdobeRgb"))
    assert kept(tmp_path / "map.png").getpixel((4, 4)) == (255,) * 3


@pytest.mark.parametrize("attached", [b"damaged", profile("AdobeRgb")], ids=["damaged", "not for greys"])
def test_a_profile_that_does_not_fit_is_ignored(tmp_path, attached):
    Image.new("L", (8, 8), 99).save(tmp_path / "grey.png", icc_profile=attached)
    assert kept(tmp_path / "grey.png").getpixel((4, 4)) == pytest.approx((99,) * 3, abs=1)
