"""Tells the rows of a spreadsheet that are new from those that a campaign already has."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from uuid import NAMESPACE_URL, uuid5

from flagboss.rules.campaign.records import Result, same_name


def fingerprint(result: Result, scores: bool = True) -> str:
    """Blind to notes, and to which side is written first."""
    sides = sorted((sorted(map(same_name, side.names)), side.vp * scores) for side in result.sides)
    return json.dumps([result.date.isoformat(), same_name(result.name), sides])


def identified(rows: Iterable[Result], campaign: str) -> list[Result]:
    """A row gets the same id at every import and on every tablet, so a correction cannot bring it back."""
    seen = Counter[str]()
    results = []
    for row in rows:
        seen[mark := fingerprint(row)] += 1
        stable = uuid5(NAMESPACE_URL, f"flagboss:result/{campaign}/{mark}/{seen[mark]}")
        results.append(row.model_copy(update={"id": str(stable), "campaign": campaign}))
    return results


def only_new(rows: Sequence[Result], filed: Iterable[Result], known_ids: Collection[str]) -> list[Result]:
    """Each filed result accounts for one row, so two like battles on one day stay two."""
    ids = {row.id for row in rows}
    unclaimed = Counter(fingerprint(each) for each in filed if each.id not in ids)
    new = []
    for row in rows:
        if row.id not in known_ids:
            if unclaimed and unclaimed[mark := fingerprint(row)]:
                unclaimed[mark] -= 1
            else:
                new.append(row)
    return new


def lookalikes(new: Iterable[Result], filed: Iterable[Result]) -> list[Result]:
    """Those with the date, name and players of a filed battle: perhaps a score was corrected in the sheet."""
    marks = {fingerprint(each, scores=False) for each in filed}
    return [each for each in new if marks and fingerprint(each, scores=False) in marks]
