"""Tribe text. This much is imported for every army file, so it stays small."""

import re

from flagboss.files.decoding import decode

HEAD = 4000
"""The `Game:` line may follow this many characters of title and comment."""


def is_tribe_text(data: bytes) -> bool:
    head = decode(data)[:HEAD].casefold()
    return "game" in head and bool(re.search(r"(?m)^[\W\d]*game\W+clan\W*war[sz]", head))
