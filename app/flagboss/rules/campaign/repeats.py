"""Tells the rows of a spreadsheet that are new from those that a campaign already has."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from hashlib import sha1
from json.encoder import encode_basestring_ascii
from uuid import NAMESPACE_URL

from flagboss.rules.campaign.records import Result, same_name

_VARIANT = dict(zip("0123456789abcdef", "89ab" * 4, strict=True))


def fingerprint(result: Result, scores: bool = True) -> str:
    """Blind to notes, and to which side is written first. Stored ids are made from its very spelling."""
    one, other = result.sides
    first, second = _side(one.names, one.vp * scores), _side(other.names, other.vp * scores)
    if second < first:
        first, second = second, first
    name = encode_basestring_ascii(same_name(result.name))
    return f'["{result.date.isoformat()}", {name}, [{first[1]}, {second[1]}]]'


@lru_cache(maxsize=8192)
def _side(names: tuple[str, ...], vp: int) -> tuple[tuple[list[str], int], str]:
    side = sorted(map(same_name, names)), vp
    return side, json.dumps(side)


def stable_ids(rows: Iterable[Result], campaign: str) -> Iterator[str]:
    """A row gets the same id at every import and on every tablet, so a correction cannot bring it back."""
    seen: dict[str, int] = {}
    start = NAMESPACE_URL.bytes + f"flagboss:result/{campaign}/".encode()
    for mark in map(fingerprint, rows):
        seen[mark] = times = seen.get(mark, 0) + 1
        # This is `uuid5`, in a third of the time.
        h = sha1(start + f"{mark}/{times}".encode()).hexdigest()
        yield f"{h[:8]}-{h[8:12]}-5{h[13:16]}-{_VARIANT[h[16]]}{h[17:20]}-{h[20:32]}"


def already_filed(rows: Mapping[str, Result], filed: Iterable[Result]) -> dict[str, str]:
    """A row's id to its filed twin's. Each accounts for one row, so two like battles on one day stay two."""
    unclaimed: dict[str, list[str]] = {}
    for each in filed:
        unclaimed.setdefault(fingerprint(each), []).append(each.id)
    twins = ((row_id, unclaimed.get(fingerprint(row))) for row_id, row in rows.items() if unclaimed)
    return {row_id: alike.pop(0) for row_id, alike in twins if alike}


def lookalikes(new: Iterable[Result], filed: Iterable[Result]) -> list[Result]:
    """Those with the date, name and players of a filed battle: perhaps a score was corrected in the sheet."""
    marks = {fingerprint(each, scores=False) for each in filed}
    return [each for each in new if marks and fingerprint(each, scores=False) in marks]
