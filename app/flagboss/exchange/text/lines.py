"""The lines of army text: quotes, comments, bullets, counts and prices."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from flagboss import limits
from flagboss.errors import BadInput

LINE_LENGTH = 20_000
MOST_LINES = 50_000
MOST_CHARACTERS = 1_000_000
"""Outside comments: 200 for each model of the largest army."""
HARD_SPACE = "\u00a0"
"""What a forum turns spaces into."""
QUOTED_OR_COMMENT = re.compile(
    r"""
    "(?P<straight>(?:\\.|[^"\\])*+)"
    | ["“”„«](?P<curly>[^"“”„«»]*+)["“”»]
    | (?<=\s)['‘](?P<single>[^:"]{1,400}?)['’](?=\s*(?:$|[:(\[\#]|[x×]\s?\d))
    | \#.*
    """,
    re.VERBOSE,
)
HELD = r"\0(\d+)\0"
"""Stands for a quoted name while the rest of its line is taken apart."""
ESCAPE = re.compile(r'\\(["\\n]|u[0-9a-f]{4})')
NEEDS_ESCAPE = re.compile(r"[\x00-\x1f\x7f-\xa0\u2028\u2029’]")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a]")
FORUM_TAG = re.compile(r"\[/?(?:[biu*]|li|list|size|colou?r|font|center)(?:=[^\]]{0,30})?\]", re.IGNORECASE)
BULLET = re.compile(r"^(?:[-–—*+=~_>•·◦▪▫■●○‣\u2043►→\uf0b7 ]|o (?=[A-Z\d])|\(?\d{1,3}[.)](?!\d))+")
MARGIN = f" \t{HARD_SPACE}.-–—*•·◦▪"
NUMBER = r"\d{1,3}(?:[,.' ]\d{3}){1,2}(?!\d)|\d{1,9}"
POINTS = r"(?:pts?|points?)\b\.?"
PRICE = re.compile(
    rf" ?(?:[(\[] ?(?:\+?(?:{NUMBER}) ?(?:{POINTS})?(?: each)?|free) ?[)\]]"
    rf"|(?:[-–—=@,:] ?)?(?<![\dx×])(?:\d{{1,3}}[,.]\d{{3}}|\d{{1,9}}) ?{POINTS}$)",
    re.IGNORECASE,
)
COUNTS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"^(\d+) ?[x×](?: |(?<!\d x))",
        r"^[x×] ?(\d+) ?",
        r" ?[(\[](?:[x×] ?(\d+)|(\d+) ?[x×])[)\]]$",
        r"(?: x| ?[×*]) ?(\d+)$",
        r" (\d+) ?[x×]$",
    )
)


@dataclass(frozen=True)
class Line:
    where: str
    """The file and the line's number."""
    text: str
    """With no comment or bullet, and each quoted name held out of the way."""
    quoted: tuple[tuple[str, str], ...]
    """Each name as meant, and as written."""
    raw: str

    @property
    def margin(self) -> str:
        """Its indentation and bullet. The longer, the deeper the line stands in the list."""
        return self.raw[: len(self.raw) - len(self.raw.lstrip(MARGIN))]

    def mistake(self, cause: str) -> BadInput:
        return BadInput(f"{self.where}: {cause}")

    def value(self, part: str, most: int = limits.NAME_LENGTH) -> str:
        """Part of the line as a name: what is inside the quotes, or all of it as written."""
        whole = re.fullmatch(HELD, part.strip())
        value = self.quoted[int(whole[1])][0] if whole else self.written(part.strip())
        if len(value) > most:
            raise self.mistake(f"'{value[:20]}…' is past the limit of {most} characters")
        return value

    def written(self, part: str) -> str:
        return re.sub(HELD, lambda held: self.quoted[int(held[1])][1], part)

    def shown(self, part: str) -> str:
        """A part of the line, made short and safe enough for a message."""
        written = "".join(c if c.isprintable() else "?" for c in self.written(part.strip())[:61])
        return f"'{written[:60]}…'" if len(written) > 60 else f"'{written}'"

    def names(self, part: str) -> tuple[str, list[str]]:
        """The part without its quoted names, and those names."""
        names = [self.value(held[0]) for held in re.finditer(HELD, part)]
        return " ".join(re.sub(HELD, " ", part).split()), names

    def count(self, part: str) -> tuple[str, int | None]:
        """The part without its `2x`, and the 2."""
        for pattern in COUNTS:
            if found := pattern.search(part):
                return pattern.sub("", part, 1).strip(), self.how_many(found[found.lastindex or 1])
        return part, None

    def how_many(self, digits: str) -> int:
        if len(digits) > 9 or int(digits) > limits.MODELS:
            raise self.mistake(f"past the limit of {limits.MODELS:,} models an army")
        if not int(digits):
            raise self.mistake("a count of 0; take it out, or put # before the line")
        return int(digits)

    def number(self, part: str, what: str) -> int:
        found = re.fullmatch(rf"({NUMBER}) ?(?:\+|{POINTS})?", self.value(part), re.IGNORECASE)
        if not found:
            raise self.mistake(f"{what} should be a whole number, not {self.shown(part)}")
        return int(re.sub(r"\D", "", found[1]))


def read_lines(text: str, where: str) -> Iterator[Line]:
    """The lines that say something."""
    lines = (parse_line(raw, line_place(where, number)) for number, raw in numbered_lines(text, where))
    return (line for line in lines if line.text)


def numbered_lines(text: str, where: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, as written. Refuses what is not text, or is past a limit."""
    lines = re.split(r"\r\n|[\r\n\u2028\u2029\x85]", text, maxsplit=MOST_LINES)
    if len(lines) > MOST_LINES:
        raise BadInput(f"{where}: past the limit of {MOST_LINES:,} lines".removeprefix(": "))
    said = 0
    for number, raw in enumerate(lines, 1):
        if not raw.strip():
            continue
        place = line_place(where, number)
        if "\0" in raw or re.search("[\ud800-\udfff]", raw):
            raise BadInput(f"{place}: this is not text; expected army text or a roster")
        if len(raw) > LINE_LENGTH:
            raise BadInput(f"{place}: past the limit of {LINE_LENGTH:,} characters a line")
        if (said := said + len(raw.partition("#")[0].strip())) > MOST_CHARACTERS:
            raise BadInput(f"{place}: past the limit of {MOST_CHARACTERS:,} characters a list")
        yield number, raw


def line_place(where: str, number: int) -> str:
    return f"{where}, line {number}".removeprefix(", ")


def unpriced(part: str) -> str:
    return PRICE.sub("", part).strip()


def quote(name: str) -> str:
    plain = name.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return '"' + NEEDS_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", plain) + '"'


def quote_if_needed(value: str, after_comma: bool = False) -> str:
    """Bare where it would read back the same."""
    awkward = r"""["“”„«»#\\*\[]|(^|\s)['‘]|^$""" + ("|," if after_comma else "")
    tidy = value.isprintable() and value == unicodedata.normalize("NFC", " ".join(value.split()))
    return value if tidy and not re.search(awkward, value) and unpriced(value) == value else quote(value)


def parse_line(raw: str, place: str) -> Line:
    raw = COLOUR_CODE.sub("", raw)
    quoted: list[tuple[str, str]] = []

    def hold(found: re.Match[str]) -> str:
        if found.lastgroup is None:
            return ""
        name = found[found.lastgroup].replace(HARD_SPACE, " ")
        # Forums and word processors curl apostrophes.
        name = name.replace("’", "'")
        name = ESCAPE.sub(_unescape, name) if found.lastgroup == "straight" else name.replace("‘", "'")
        quoted.append((name, found[0]))
        return f"\0{len(quoted) - 1}\0"

    text = INVISIBLE.sub("", QUOTED_OR_COMMENT.sub(hold, raw))
    text = FORUM_TAG.sub("", text).replace("**", "")
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    return Line(place, BULLET.sub("", text), tuple(quoted), raw)


def _unescape(found: re.Match[str]) -> str:
    code = found[1]
    if code.startswith("u"):
        number = int(code[1:], 16)
        return found[0] if 0xD800 <= number <= 0xDFFF else chr(number)
    return "\n" if code == "n" else code
