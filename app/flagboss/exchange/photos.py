"""Turns a camera's file into a photo small enough to keep for years."""

import warnings
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from flagboss.content.text import read_bytes
from flagboss.errors import BadInput
from flagboss.rules.campaign.records import Photo
from flagboss.rules.campaign.story import Picture

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
LONGEST_SIDE = 1600
"""Pixels: about 200 to the inch across a page."""


def read_photo(path: Path, result_id: str) -> Picture:
    """Upright, and without the camera's metadata, which would tell a forum where the player lives."""
    data, jpeg = read_bytes(path), BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=FORMATS) as image:
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise BadInput(f"{path}: it has too many pixels to open") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise BadInput(f"{path}: not a whole JPEG, PNG, WebP, GIF, BMP or TIFF picture") from error
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    flat.save(jpeg, "JPEG", quality=85)
    return Picture(Photo(result=result_id, width=flat.width, height=flat.height), jpeg.getvalue())
