"""Opens catalogues and game systems, whether loose, zipped singly or in the repository's zip."""

import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from flagboss.errors import BadInput
from flagboss.files.decoding import decode
from flagboss.files.zips import ZIP_FAULTS, open_zip, read_entries

SUFFIXES = (".cat", ".catz", ".gst", ".gstz")
EXPECTED = "expected a BattleScribe catalogue (.cat, .catz), its game system (.gst, .gstz) or a zip of them"
MOST_ELEMENTS = 200_000
"""Twenty times as many as the largest real catalogue has."""
MOST_FILES = 100
TOP = re.compile(r"<(\w+:)?(catalogue|gameSystem)[\s>]")


@dataclass(frozen=True)
class Document:
    """One catalogue or game system. Its tags have no namespace."""

    where: str
    text: str
    root: Element

    @property
    def is_game_system(self) -> bool:
        return self.root.tag == "gameSystem"

    @property
    def id(self) -> str:
        return self.root.get("id", "")

    @property
    def name(self) -> str:
        return name_of(self.root)

    @property
    def revision(self) -> int:
        number = self.root.get("revision", "").strip()
        return int(number) if re.fullmatch(r"[0-9]{1,9}", number) else 0

    @property
    def game_system(self) -> str:
        """The id of the game system that a catalogue is written for."""
        return self.root.get("gameSystemId", "")


def name_of(element: Element) -> str:
    return " ".join(element.get("name", "").split())


def read_documents(data: bytes, where: str) -> list[Document]:
    """All that one file holds, told by its contents. Raises `BadInput`."""
    return [read_document(decode(each), name) for name, each in _unpacked(data, where)]


def holds_catalogues(data: bytes) -> bool:
    """A quick look that tells a dropped catalogue from an army or a roster."""
    if not data.startswith(b"PK"):
        return bool(TOP.search(data[:2000].replace(b"\0", b"").decode(errors="replace")))
    try:
        with open_zip(io.BytesIO(data), "") as archive:
            return any(map(_is_wanted, archive.namelist()))
    except (*ZIP_FAULTS, OSError, BadInput):
        return False


def read_document(text: str, where: str) -> Document:
    body = unicodedata.normalize("NFC", text).lstrip("\ufeff \t\n")
    if not body.startswith("<"):
        raise BadInput(f"{where}: {'this is not XML' if body else 'the file is empty'}; {EXPECTED}")
    if body.count("<") - body.count("</") > MOST_ELEMENTS:
        raise BadInput(f"{where}: past the limit of {MOST_ELEMENTS:,} entries")
    try:
        root: Element = fromstring(body)
    except ParseError as error:
        cause = str(error).partition(":")[0]
        raise BadInput(f"{where}, line {error.position[0]}: broken XML ({cause})") from error
    except DefusedXmlException as error:
        raise BadInput(f"{where}: it declares XML entities, which no catalogue needs") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag == "roster":
        raise BadInput(f"{where}: this is a roster, not a catalogue; open it as an army")
    if root.tag == "html":
        raise BadInput(f"{where}: this is a web page; download the raw file, or the repository's zip")
    if root.tag not in ("catalogue", "gameSystem"):
        raise BadInput(f"{where}: this XML is something else; {EXPECTED}")
    if not root.get("id") or not name_of(root):
        raise BadInput(f"{where}: it has no {'name' if root.get('id') else 'id'}")
    return Document(where, body, root)


def _unpacked(data: bytes, where: str, zips_deep: int = 2) -> Iterator[tuple[str, bytes]]:
    """A repository's zip may hold .catz files, which are zips themselves."""
    if not data.startswith(b"PK") or not zips_deep:
        yield where, data
        return
    try:
        with open_zip(io.BytesIO(data), where) as archive:
            entries = archive.infolist()
            wanted = [each for each in entries if _is_wanted(each.filename)]
            if len(wanted) > (MOST_FILES if zips_deep > 1 else 1):
                raise BadInput(f"{where}: the zip holds too many catalogues ({len(wanted)})")
            if not wanted and len(entries) != 1:
                raise BadInput(f"{where}: the zip holds no .cat or .gst file")
            files = read_entries(archive, wanted or entries, where)
    except (*ZIP_FAULTS, OSError) as error:
        raise BadInput(f"{where}: the zip is damaged or cut short ({error})") from error
    for name, inner in files.items():
        place = f"{where}, {name.rpartition('/')[2]}" if len(files) > 1 else where
        yield from _unpacked(inner, place, zips_deep - 1)


def _is_wanted(name: str) -> bool:
    """Not what macOS adds to a zip, nor the editor's copies of old revisions."""
    parts = name.lower().replace("\\", "/").split("/")
    litter = any(part.startswith((".", "__macosx")) or part == "backups" for part in parts)
    return parts[-1].endswith(SUFFIXES) and not litter
