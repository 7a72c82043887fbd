"""Turns a camera's file into a photo small enough to keep for years."""

import sys
import warnings
from contextlib import suppress
from importlib import import_module
from io import BytesIO
from pathlib import Path

from PIL import ExifTags, Image, ImageCms

from flagboss.errors import BadInput
from flagboss.files.decoding import read_bytes
from flagboss.files.formats import HEIC, PICTURE, kind_of
from flagboss.rules.campaign.records import Photo
from flagboss.rules.campaign.story import Picture

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
HEIC_PLUGIN = "pi_heif" if getattr(sys, "frozen", False) else "pillow_heif"
"""The built app carries the edition with no GPL code, which has wheels for too few systems to be the rule."""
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
        with warnings.catch_warnings(action="ignore"), _opened(data) as image:
            if image.format not in ("JPEG", "MPO") and image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            small = _in_full_tones(image)
            small.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = _in_srgb(small, image.info.get("icc_profile"))
            if (turn := TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))) is not None:
                upright = upright.transpose(turn)
    except Image.DecompressionBombError as error:
        raise BadInput(f"{path}: it has too many pixels to open") from error
    except Exception as error:
        # Each of Pillow's decoders fails in ways of its own.
        if (kind := kind_of(data)) not in ("", PICTURE, HEIC):
            raise BadInput(f"{path}: this is {kind}; save the picture as JPEG or PNG") from error
        raise BadInput(f"{path}: not a whole JPEG, HEIC, PNG, WebP, GIF, BMP or TIFF picture") from error
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    flat.save(jpeg, "JPEG", quality=85)
    return Picture(Photo(result=result_id, width=flat.width, height=flat.height), jpeg.getvalue())


def _opened(data: bytes) -> Image.Image:
    if kind_of(data) != HEIC:
        return Image.open(BytesIO(data), formats=FORMATS)
    if _is_cut_short(data):
        raise EOFError
    import_module(HEIC_PLUGIN).register_heif_opener()
    return Image.open(BytesIO(data), formats=["HEIF"])


def _is_cut_short(heic: bytes) -> bool:
    """Whether the file ends inside its box of picture data. The decoder would make up the rest."""
    start = 0
    while (size := int.from_bytes(heic[start : start + 4])) and heic[start + 4 : start + 8] != b"mdat":
        start += size
    if size == 1:  # The real size follows the box's name.
        size = int.from_bytes(heic[start + 8 : start + 16])
    return start + size > len(heic)


def _in_full_tones(image: Image.Image) -> Image.Image:
    """Converts to eight bits a channel, the only form that Pillow shrinks well.

    It would drop the thin lines of a 1-bit or palette picture, and clip a scanner's 16-bit greys to white.
    """
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda grey: grey / 257).convert("L")
    if image.mode == "1":
        return image.convert("L")
    return image.convert("RGBA") if image.mode in ("P", "PA") else image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Converts to RGBA in the colours that a screen assumes. A profile that does not fit is ignored."""
    converted = image.convert("RGBA")
    if profile:
        colours = image.convert({"RGBA": "RGB", "LA": "L"}.get(image.mode, image.mode))
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            if true := ImageCms.profileToProfile(colours, BytesIO(profile), srgb, outputMode="RGB"):
                return Image.merge("RGBA", (*true.split(), converted.getchannel("A")))
    return converted
