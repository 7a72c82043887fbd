"""Army files of every kind, told apart by what is in them and not by their names."""

import re
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5

from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.exchange.report import Imported
from flagboss.exchange.text.reader import import_text
from flagboss.files.decoding import decode, read_bytes
from flagboss.files.formats import kind_of
from flagboss.paths import bundled
from flagboss.rules.epic.army import Army, Group, Pick
from flagboss.startup import late

SAMPLES = ("waa-grimfang", "karag-dun-stronghold")
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
FENCE = re.compile(r"^ *(```\w*|\[/?(code|quote)\]) *$", re.IGNORECASE | re.MULTILINE)
"""What a chat or a forum wraps a list in."""
# A list may start with a title such as <b>Da Boyz</b> or [Orks], so a bracket is not enough.
ROSTER = re.compile(
    r'\s*+(<[?!]|<(?![biu]>)[A-Za-z][\w:]*(\s+[\w:]+\s*=|\s*/?>\s*(<|$))|<roster|\{\s*("|\}|$)|\[\s*([\[\]{"]|\d+\s*[,\]]))'
    # JSON under a comment, which is then refused as JSON and not as an army list.
    r'|\s*+//[^\n]*+\s*+\{\s*"'
)


def read_army_file(path: Path, content: Content) -> Imported:
    return read_army_data(read_bytes(path), content, str(path))


def read_army_data(data: bytes, content: Content, where: str) -> Imported:
    """Reads army text or a roster. `where` names the file, or the clipboard, in a `BadInput`."""
    return preview_army_data(data, content, where).whole()


def preview_army_data(data: bytes, content: Content, where: str) -> Imported:
    """As `read_army_data`, but lines that cannot be read are left out and named in the report."""
    if kind := kind_of(data):
        raise BadInput(f"{where}: this is {kind}; expected army text or a .ros, .rosz or .json roster")
    # The roster modules are imported only for a roster, to keep army text quick.
    if data.startswith(ZIP):
        data = late.unzip(data, where)
    text = FENCE.sub("", decode(data).lstrip("\ufeff"))
    if ROSTER.match(text):
        return late.import_roster(text, content, where)
    return import_text(text, content, where)


def sample_armies(content: Content) -> tuple[Army, Army]:
    """The Orks, then the Squats. Their ids are the same on every tablet."""
    folder = bundled() / "resources" / "samples"
    texts = {name: (folder / f"{name}.txt").read_text(encoding="utf-8") for name in SAMPLES}
    orks, squats = (
        _stable(import_text(text, content, name).whole().army, name) for name, text in texts.items()
    )
    return orks, squats


def _stable(army: Army, sample: str) -> Army:
    def stable_id(name: str) -> str:
        return str(uuid5(NAMESPACE_URL, f"flagboss:sample/{sample}/{name}"))

    def stable(pick: Pick) -> Pick:
        machines = tuple(fit.model_copy(update={"id": stable_id(fit.name)}) for fit in pick.machines)
        return pick.model_copy(update={"machines": machines})

    groups = (
        Group(lead=group.lead and stable(group.lead), picks=tuple(map(stable, group.picks)))
        for group in army.groups
    )
    return army.model_copy(update={"id": stable_id(""), "groups": tuple(groups)})
