"""Tells the rows of a spreadsheet that are new from those that a campaign already has."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from uuid import NAMESPACE_URL, uuid5

from flagboss.rules.campaign.records import Result
from flagboss.rules.core.words import same_name


def fingerprint(result: Result, scores: bool = True) -> str:
    """Blind to notes, and to which side is written first. Stored ids are made from its very spelling."""
    sides = sorted((sorted(map(same_name, side.names)), side.vp if scores else 0) for side in result.sides)
    return json.dumps([result.date.isoformat(), same_name(result.name), sides])


def stable_ids(rows: Iterable[Result], campaign: str) -> Iterator[str]:
    """Give each row the same id at every import and on every tablet, so a correction cannot bring it back."""
    seen = Counter[str]()
    for mark in map(fingerprint, rows):
        seen[mark] += 1
        yield str(uuid5(NAMESPACE_URL, f"flagboss:result/{campaign}/{mark}/{seen[mark]}"))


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
