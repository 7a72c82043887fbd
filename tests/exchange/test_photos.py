from io import BytesIO

import pytest
from PIL import ExifTags, Image

from flagboss.errors import BadInput
from flagboss.exchange.photos import read_photo


def test_a_photo_is_turned_upright_made_small_and_loses_its_metadata(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Somebody"
    Image.new("RGB", (4000, 2000)).save(tmp_path / "table.jpg", exif=exif)
    photo, jpeg = read_photo(tmp_path / "table.jpg", "battle")
    assert (photo.width, photo.height) == Image.open(BytesIO(jpeg)).size == (800, 1600)
    assert b"Somebody" not in jpeg


def test_what_is_transparent_becomes_white(tmp_path):
    Image.new("RGBA", (8, 8)).save(tmp_path / "map.png")
    assert Image.open(BytesIO(read_photo(tmp_path / "map.png", "battle").jpeg)).getpixel((4, 4)) == (255,) * 3


def test_half_a_picture_is_refused(tmp_path):
    Image.effect_noise((200, 200), 50).save(file := tmp_path / "torn.jpg")
    file.write_bytes(file.read_bytes()[:2000])
    with pytest.raises(BadInput, match=r"torn\.jpg: not a whole JPEG"):
        read_photo(file, "battle")
