"""How each kind of record is read, checked, described and written."""

import json
from collections.abc import Mapping
from datetime import datetime
from random import Random
from typing import Any, ClassVar

from pydantic import TypeAdapter
from sqlalchemy import delete, func, insert
from sqlmodel import Session, SQLModel, col, select

from flagboss import limits
from flagboss.rules.campaign.records import Campaign, Detail, Photo, Result
from flagboss.rules.clan_wars.tribe import Tribe
from flagboss.rules.core.play import Play, Rules
from flagboss.rules.core.steps import Step, every_step
from flagboss.rules.core.words import listed, many
from flagboss.rules.epic.army import Army
from flagboss.store import schema
from flagboss.store.battles import battle_name, listing, read_step
from flagboss.store.deleted.deletions import note_deleted
from flagboss.store.records import stored_json
from flagboss.store.sharing.shared_file import Body, KindName, digest_of

Blobs = dict[str, bytes]
Games = Mapping[str, Rules[Any]]


class Kind:
    """How one kind of record is sent and received.

    A body is a row's columns, less those that only this tablet cares about.
    """

    table: ClassVar[type[SQLModel]]
    local: ClassVar[set[str]] = {"id", "revision", "changed", "deleted", "sequence"}
    compared: ClassVar[tuple[str, ...]] = ()
    """What counts as a change, besides `data`."""

    def row(self, session: Session, record_id: str) -> Any:
        return session.get(self.table, record_id)

    def read(self, session: Session, row: Any, blobs: Blobs) -> Body:
        return {name: getattr(row, name) for name in self.table.model_fields if name not in self.local}

    def digest(self, body: Body) -> str:
        """Ids are left out, so that a result typed in on two tablets can be the same result."""
        try:
            data = json.loads(body.get("data", "{}")) | {"id": "", "result": ""}
        except (ValueError, TypeError):
            data = str(body["data"])
        return digest_of(json.dumps([data, *(body[each] for each in self.compared)], sort_keys=True).encode())

    def checked(self, record_id: str, body: Body, blobs: Mapping[str, bytes], games: Games) -> Body:
        """The body as it is to be stored. Raises one of `UNREADABLE` for what the app could not open."""
        if unknown := body.keys() - (self.table.model_fields.keys() - self.local):
            raise ValueError(f"{min(unknown)}: not a known part of a record")
        row = self.table.model_validate(body | {"id": record_id, "changed": ""})
        if json.loads(body["data"])["id"] != record_id:
            raise ValueError("it has two different ids")
        self.describe(body)
        return row.model_dump(exclude=self.local)

    def describe(self, body: Body) -> tuple[str, str]:
        """Its name, and enough to tell two versions apart."""
        raise NotImplementedError

    def parts(self, body: Body) -> list[str]:
        """A record's parts in words, for naming what one version has and another lacks."""
        return []

    def can_keep_both(self, body: Body) -> bool:
        return False

    def joined(self, mine: Body, theirs: Body) -> Body | None:
        """One version with the changes of both, if they do not contradict each other."""
        return None

    def moved(self, body: Body, record_id: str) -> Body:
        """The same record under another id."""
        return body | {"data": json.dumps(json.loads(body["data"]) | {"id": record_id})}

    def write(
        self, session: Session, record_id: str, body: Body, blobs: Mapping[str, bytes], now: str
    ) -> None:
        old = self.row(session, record_id)
        kept = {"revision": old.revision + 1, "deleted": old.deleted} if old else {}
        if body.get("deleted") and old and not old.deleted:
            file: Any = session.connection().connection.driver_connection
            note_deleted(file, str(self.table.__tablename__), [record_id], now)
        ours = {"id": record_id, "changed": now} | self.placed(session, body, old)
        session.merge(self.table(**kept | ours | body))
        session.flush()

    def placed(self, session: Session, body: Body, old: Any) -> Body:
        """The columns that give an arriving record its place in this tablet's list."""
        if not issubclass(self.table, schema.RecordRow):
            return {}
        return {"sequence": (session.exec(select(func.max(self.table.sequence))).one() or 0) + 1}


class Armies(Kind):
    table = schema.ArmyRow

    def describe(self, body: Body) -> tuple[str, str]:
        army = Army.model_validate_json(body["data"])
        names = (name for fit in army.machines() for name in (fit.name, fit.kaptin))
        if max(map(len, (army.name, *names, *(pick.name for pick in army.picks())))) > limits.NAME_LENGTH:
            raise ValueError(f"a name in it is longer than the limit of {limits.NAME_LENGTH} characters")
        cards = sum(1 for _ in army.picks())
        if max(cards, sum(1 + len(fit.cars) for fit in army.machines())) > limits.MODELS:
            raise ValueError(f"it has more than the limit of {limits.MODELS:,} models")
        named = listed([fit.name for fit in army.machines() if fit.name])
        return army.name or "Unnamed army", _line(
            many(cards, "card"), army.limit and f"{army.limit:,} limit", named
        )

    def parts(self, body: Body) -> list[str]:
        army = Army.model_validate_json(body["data"])
        ids = [pick.card for pick in army.picks()]
        ids += [each for fit in army.machines() for each in (*fit.weapons.values(), *fit.cars)]
        return [each.replace("-", " ").title() for each in ids]

    def can_keep_both(self, body: Body) -> bool:
        return True


class Tribes(Kind):
    table = schema.TribeRow

    def describe(self, body: Body) -> tuple[str, str]:
        tribe = Tribe.model_validate_json(body["data"])
        if len(tribe.members) > limits.MODELS:
            raise ValueError(f"it has more than the limit of {limits.MODELS:,} models")
        purse = f"{tribe.purse.waagh} Waagh and {tribe.purse.teef} Teef"
        return tribe.title, _line(many(len(tribe.members), "model"), many(tribe.fights, "fight"), purse)


class Campaigns(Kind):
    table = schema.CampaignRow

    def describe(self, body: Body) -> tuple[str, str]:
        campaign = Campaign.model_validate_json(body["data"])
        points = (
            f"{campaign.points.win} for a win, {campaign.points.draw} a draw, {campaign.points.loss} a loss"
        )
        return campaign.name, _line(listed([each.name for each in campaign.players]), points, campaign.notes)

    def parts(self, body: Body) -> list[str]:
        options = Campaign.model_validate_json(body["data"]).options
        changed = options.model_dump(exclude_defaults=True, exclude={"territories"})
        rules = (name.replace("_", " ").capitalize() for name in changed)
        return [*rules, *(each.name for each in options.territories)]


class Results(Kind):
    table = schema.ResultRow
    # A result struck from a campaign must go from the other tablet's standings too.
    local = Kind.local - {"deleted"}
    compared = ("detail", "deleted")

    def checked(self, record_id: str, body: Body, blobs: Mapping[str, bytes], games: Games) -> Body:
        result = Result.model_validate_json(body["data"])
        indexed = {"campaign": result.campaign, "date": result.date.isoformat(), "finished": result.finished}
        if body.get("from_log") and not isinstance(json.loads(body["from_log"]), dict):
            raise ValueError("from_log: not a result")
        return super().checked(record_id, body | indexed, blobs, games)

    def describe(self, body: Body) -> tuple[str, str]:
        result = Result.model_validate_json(body["data"])
        kills = sum(kill.count for kill in Detail.model_validate_json(body["detail"]).kills)
        when = f"{result.date.day} {result.date:%b %Y}"
        about = _line(when, result.verdict, result.place, kills and many(kills, "kill"), result.notes)
        return result.title, "Deleted" if body["deleted"] else about

    def can_keep_both(self, body: Body) -> bool:
        return not body["deleted"] and not Result.model_validate_json(body["data"]).logged

    def parts(self, body: Body) -> list[str]:
        aftermaths = Result.model_validate_json(body["data"]).aftermaths
        return [decision.title for each in aftermaths for decision in each.decisions]

    def joined(self, mine: Body, theirs: Body) -> Body | None:
        """Each player may settle their own army's aftermath on their own tablet."""
        if self.digest(mine | {"data": theirs["data"]}) != self.digest(theirs):
            return None
        both = Result.model_validate_json(theirs["data"]).joined(Result.model_validate_json(mine["data"]))
        return theirs | {"data": stored_json(both)} if both else None


class Photos(Kind):
    """Shares photos. In a body, `jpeg` names a blob; it is empty for a photo that was deleted."""

    table = schema.PhotoRow
    local = Results.local
    compared = ("deleted",)

    def read(self, session: Session, row: Any, blobs: Blobs) -> Body:
        jpeg = "" if row.deleted else digest_of(row.jpeg)
        blobs.update({jpeg: row.jpeg} if jpeg else {})
        return super().read(session, row, blobs) | {"jpeg": jpeg}

    def checked(self, record_id: str, body: Body, blobs: Mapping[str, bytes], games: Games) -> Body:
        if not body["deleted"] and not blobs.get(body["jpeg"], b"").startswith(b"\xff\xd8"):
            raise ValueError("its picture is missing, or is not a JPEG")
        return super().checked(record_id, body | {"jpeg": b""}, blobs, games) | {"jpeg": body["jpeg"]}

    def describe(self, body: Body) -> tuple[str, str]:
        photo = Photo.model_validate_json(body["data"])
        return photo.caption or "A photo", "Deleted" if body["deleted"] else f"{photo.width} × {photo.height}"

    def write(
        self, session: Session, record_id: str, body: Body, blobs: Mapping[str, bytes], now: str
    ) -> None:
        old = self.row(session, record_id)
        kept = old.jpeg if old else b""
        jpeg = kept if body["deleted"] else blobs[body["jpeg"]]
        super().write(session, record_id, body | {"jpeg": jpeg}, blobs, now)


class Battles(Kind):
    """Shares battles. A body also has the set-up and the steps, and its `content` names a blob."""

    table = schema.BattleRow

    def read(self, session: Session, row: Any, blobs: Blobs) -> Body:
        setup, content = session.get(schema.SetupRow, row.id), session.get(schema.ContentCopy, row.content)
        blobs.update({row.content: content.data.encode()} if content else {})
        log = select(schema.StepRow.data).where(schema.StepRow.battle == row.id)
        steps = list(session.exec(log.order_by(col(schema.StepRow.number))))
        return super().read(session, row, blobs) | {"setup": setup.data if setup else "", "steps": steps}

    def digest(self, body: Body) -> str:
        facts = [body["game"], body["content"], body["setup"], body["steps"][: body["cursor"]]]
        return digest_of(json.dumps(facts, default=str).encode())

    def checked(self, record_id: str, body: Body, blobs: Mapping[str, bytes], games: Games) -> Body:
        row = self._row(record_id, body)
        if row.content not in blobs:
            raise ValueError("its cards are missing")
        content, setup, steps = blobs[row.content].decode(), body["setup"], list(body["steps"])
        if not all(isinstance(each, str) for each in (setup, *steps)) or not 0 <= row.cursor <= len(steps):
            raise ValueError("a step is missing from its log")
        stored = [json.loads(each) for each in steps]
        if not all(isinstance(each, dict) and "label" in each for each in stored):
            raise ValueError("a step of its log cannot be read")
        if rules := games.get(row.game):
            log = [read_step(each, rules) for each in stored]
            _check_types(list(every_step(log)))
            play = Play(rules, rules.opening(content, setup), Random(), None, log, row.cursor)
            row.summary = json.dumps(rules.summary(play.state))
        if listing(row).damaged or not datetime.fromisoformat(row.started).tzinfo:
            raise ValueError("its summary or its dates cannot be read")
        return row.model_dump(exclude=self.local) | {"setup": setup, "steps": steps}

    def describe(self, body: Body) -> tuple[str, str]:
        battle = listing(self._row("", body))
        summary, when = battle.summary, battle.played.astimezone()
        return battle_name(battle), _line(
            "Finished" if summary["finished"] else f"Turn {summary['turn']}" if summary["turn"] else "Set-up",
            f"{' – '.join(map(str, summary['vp']))} VP",
            f"last played {when.day} {when:%b %Y, %H:%M}",
        )

    def parts(self, body: Body) -> list[str]:
        return [str(json.loads(each)["label"]) for each in body["steps"][: body["cursor"]]]

    def can_keep_both(self, body: Body) -> bool:
        return True

    def moved(self, body: Body, record_id: str) -> Body:
        return body

    def write(
        self, session: Session, record_id: str, body: Body, blobs: Mapping[str, bytes], now: str
    ) -> None:
        session.merge(schema.ContentCopy(digest=body["content"], data=blobs[body["content"]].decode()))
        session.flush()
        super().write(session, record_id, body, blobs, now)
        session.merge(schema.SetupRow(battle=record_id, data=body["setup"]))
        connection = session.connection()
        connection.execute(delete(schema.StepRow).where(col(schema.StepRow.battle) == record_id))
        if steps := [
            {"battle": record_id, "number": n, "data": data} for n, data in enumerate(body["steps"])
        ]:
            connection.execute(insert(schema.StepRow), steps)

    def placed(self, session: Session, body: Body, old: Any) -> Body:
        """Among those played at the same time, so that a season's logs do not displace tonight's battle."""
        earlier = select(func.max(schema.BattleRow.sequence)).where(schema.BattleRow.played <= body["played"])
        return {"sequence": max(session.exec(earlier).one() or 0, old.sequence if old else 0)}

    def _row(self, record_id: str, body: Body) -> schema.BattleRow:
        return schema.BattleRow.model_validate(body | {"id": record_id})


def _check_types(log: list[Step]) -> None:
    """A fold takes text for a number without complaint, and the screen would fail on it later."""
    kinds = {type(event) for step in log for event in step.events}
    adapters = {kind: TypeAdapter(kind) for kind in kinds}
    for number, step in enumerate(log, 1):
        sound = all(isinstance(each, str) for each in (step.label, *step.undone))
        for event in step.events:
            typed = adapters[type(event)].validate_python(vars(event))
            sound &= typed == event or json.dumps(vars(typed)) == json.dumps(vars(event))
        if not sound:
            raise ValueError(f"step {number} of its log cannot be read")


def _line(*parts: object) -> str:
    return " · ".join(" ".join(str(part).split()) for part in parts if part)


KINDS: Mapping[KindName, Kind] = {
    "army": Armies(),
    "campaign": Campaigns(),
    "result": Results(),
    "photo": Photos(),
    "battle": Battles(),
    "tribe": Tribes(),
}
