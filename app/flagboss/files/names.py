"""File names that every system accepts."""

import re

FORBIDDEN = r'[\x00-\x1f\\/:*?"<>|]'
"""The letters that Windows refuses in a name, which include those that any other system does."""
DEVICE = re.compile(r"^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³])(?= *(\.|$))", re.IGNORECASE)
"""Names that Windows keeps for itself, whatever follows a full stop."""
STEM_BYTES = 200
"""A whole name may have 255, and a number or a photo's id may yet be added."""


def file_stem(title: str, longest: int = 80) -> str:
    """The nearest thing to a title that can name a file. It is empty if no letter of the title can."""
    words = " ".join(re.sub(FORBIDDEN, " ", title).split())
    return DEVICE.sub(r"\1_", shortened(words[:longest]).strip(". "))


def shortened(stem: str) -> str:
    """Cuts a stem to `STEM_BYTES`, between letters."""
    return stem.encode(errors="ignore")[:STEM_BYTES].decode(errors="ignore")
