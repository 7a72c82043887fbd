"""Turns a camera's file into a photo small enough to keep for years."""

import warnings
from io import BytesIO
from pathlib import Path

from PIL import ExifTags, Image

from flagboss.errors import BadInput
from flagboss.files.decoding import read_bytes
from flagboss.files.formats import PICTURE, kind_of
from flagboss.rules.campaign.records import Photo
from flagboss.rules.campaign.story import Picture

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
LONGEST_SIDE = 1600
"""Pixels: about 200 to the inch across a page."""
MOST_PIXELS = 64_000_000
"""To decode. A JPEG is decoded at a fraction of its size, so any camera's will do."""
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF orientation. Pillow's own helper also rewrites the metadata, and fails on any that is damaged."""


def read_photo(path: Path, result_id: str) -> Picture:
    """Upright, and without the camera's metadata, which would tell a forum where the player lives."""
    data, jpeg = read_bytes(path), BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=FORMATS) as image:
            if image.format not in ("JPEG", "MPO") and image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            small = _in_eight_bits(image)
            small.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = small.convert("RGBA")
            if (turn := TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))) is not None:
                upright = upright.transpose(turn)
    except Image.DecompressionBombError as error:
        raise BadInput(f"{path}: it has too many pixels to open") from error
    except Exception as error:
        # Each of Pillow's decoders fails in ways of its own.
        if (kind := kind_of(data)) not in ("", PICTURE):
            raise BadInput(f"{path}: this is {kind}; save the picture as JPEG or PNG") from error
        raise BadInput(f"{path}: not a whole JPEG, PNG, WebP, GIF, BMP or TIFF picture") from error
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    flat.save(jpeg, "JPEG", quality=85)
    return Picture(Photo(result=result_id, width=flat.width, height=flat.height), jpeg.getvalue())


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow would clip a scanner's 16-bit greys, and leave them all white."""
    if not image.mode.startswith("I"):
        return image
    return image.convert("I").point(lambda grey: grey / 257).convert("L")
