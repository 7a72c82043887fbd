"""One TOML file of cards, read but not yet checked."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from flagboss.content.loading import toml
from flagboss.content.loading.namesakes import mark_namesakes
from flagboss.content.loading.retired import mark_version_1
from flagboss.content.model.mistakes import Mistake, did_you_mean, line_of
from flagboss.content.model.units import FIRE_MODES
from flagboss.errors import BadInput
from flagboss.files.decoding import decode, read_bytes
from flagboss.files.formats import kind_of

Entry = dict[str, Any]
Raw = dict[str, dict[str, Entry]]
"""Section, then id, then figure."""
VERSION = 2


@dataclass(frozen=True)
class CardFile:
    path: Path
    text: str
    sections: Raw
    source: Any = None
    """What the file says of every entry that names no source."""

    def refusal(self, mistake: Mistake) -> BadInput:
        return BadInput(f"{self.path}: line {line_of(self.text, mistake.place)}: {mistake.explained}")


def read_file(path: Path) -> CardFile:
    return parse(path, read_toml(path))


def read_toml(path: Path) -> str:
    """Reads a TOML file's text, without the fences and no-break spaces that a forum may have added."""
    data = read_bytes(path)
    suspect = b"\0" in data or data.lstrip().startswith((b"<", b"{", b"%"))
    if suspect and (kind := kind_of(data)):
        raise BadInput(f"{path}: this is {kind}; expected TOML, saved as plain text")
    text = unicodedata.normalize("NFC", decode(data)).replace("\xa0", " ")
    return re.sub(r"(?m)^```\w* *$", "", text) if "```" in text else text


def loaded(path: Path, text: str, players: bool = True) -> dict[str, Any]:
    try:
        return toml.loads(text, players)
    except ValueError as error:
        raise BadInput(f"{path}: {_bad_syntax(text, str(error))}") from error


def parse(path: Path, text: str, players: bool = True) -> CardFile:
    sections = loaded(path, text, players)
    version, source = sections.pop("version", 1), sections.pop("source", None)
    file = CardFile(path, text, sections, source)
    if str(version) not in map(str, range(1, VERSION + 1)):
        cause = f"this Flagboss reads up to version {VERSION}; a later one may read this file"
        raise file.refusal(Mistake(cause, "version"))
    for section, entries in sections.items():
        strays = (
            [key for key in entries if not isinstance(entries[key], dict)] if type(entries) is dict else [""]
        )
        for stray in strays:
            cause = "a figure belongs under a heading such as [units.ork-nobz]"
            if section == "name":
                cause += "; a scenario belongs in the data folder's scenarios"
            raise file.refusal(Mistake(cause, *filter(None, (section, stray))))
    if str(version) == "1":
        mark_version_1(sections.get("datacards", {}))
        mark_namesakes(sections)
    for weapon_id, weapon in sections.get("weapons", {}).items():
        if isinstance(mode := weapon.get("way"), str) and mode not in FIRE_MODES:
            if str(version) != "1":
                cause = f"'{mode[:40]}' is not a way to fire{did_you_mean(mode, FIRE_MODES)}"
                raise file.refusal(Mistake(cause, "weapons", weapon_id, "way"))
            # That is how version 1 fired it, and saying so lets the file be saved in a later version.
            weapon["way"] = "direct"
    return file


def unsourced(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: unsourced(each) for key, each in value.items() if key not in ("source", "sources")}
    return [unsourced(each) for each in value] if isinstance(value, list) else value


def _bad_syntax(text: str, error: str) -> str:
    found = re.fullmatch(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", error)
    if not found:
        return error
    lines = text.rstrip("\n").split("\n")
    number = min(int(found[2] or len(lines)), len(lines))
    cause, line = found[1][:1].lower() + found[1][1:], lines[number - 1]
    if re.search("[“”„]", line):
        cause += '; use straight quotes, as in "this"'
    elif re.match(r"\s*\[[^\]\"]*([^\x00-\x7f]|\w \w)", line):
        cause += "; an id is plain letters, digits and hyphens, or else goes in quotes"
    elif re.search(r"=\s*(\d+(\+|cm|[dD-]\d)|(?!true|false)[A-Za-z])", line):
        cause += '; text such as "4+" or "D6" goes in quotes'
    return f"line {number}: {cause}"
