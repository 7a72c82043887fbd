"""Names a file by how it starts, for a player who has picked the wrong one."""

import re

BACKUP, SENT, WORKBOOK = "a Flagboss backup", "a file sent from Flagboss", "a workbook"
PICTURE, HEIC = "a picture", "a HEIC photo"
HEAD = 4096
"""A zip names its first few entries within this many bytes."""
STARTS = {
    rb"PK.{28}flagboss-backup\.json": BACKUP,
    rb"PK.{28}flagboss-shared\.json": SENT,
    rb"PK\x03\x04(.*PK\x03\x04)?.{26}xl/": WORKBOOK,
    rb"PK\x03\x04(.*PK\x03\x04)?.{26}word/": "a Word document",
    rb"PK.{28}mimetypeapplication/vnd\.oasis": "an OpenDocument file",
    rb"\xd0\xcf\x11\xe0": "an old .xls or .doc, or a file with a password",
    rb"SQLite format": "a database",
    rb"\xff\xd8\xff|\x89PNG": PICTURE,
    rb".{4}ftyp(hei[cxms]|hev[cx]|mif1|msf1)": HEIC,
    rb"\s*%PDF": "a PDF",
    rb"\s*\{\\rtf": "rich text",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)": "a web page",
}


def kind_of(data: bytes) -> str:
    """Names the kind of file that these bytes begin. Empty for plain text, and if it cannot tell."""
    return next((kind for start, kind in STARTS.items() if re.match(start, data[:HEAD], re.DOTALL)), "")
