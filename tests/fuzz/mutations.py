"""Seeded ways to spoil a file. Each takes its bytes and gives new ones."""

import copy
import io
import json
import re
import sqlite3
import tomllib
import zipfile
from contextlib import closing, suppress
from hashlib import sha256

import tomlkit

SCRAPS = [
    *"\"'“”‘’#:,;|()[]{}<>&=+-−*.\\/%\t\n\r\0\x1b\x85\xa0\u2028\u202e\ufeff\u0301İßǆ²½٣①😀",
    *("0", "-1", "7", "99", "5001", "9" * 30, "9" * 5000, "1e999", "nan", "0x", "2x ", " x3", "4999x "),
    *("D0", "0D6", "101D6", "D99999999", "D6+99", "2D6-12", "0+", "9+", "1-99999999", "6-1", "none"),
    *("x" * 300, " " * 300, "<b>", "&#0;", "\\ud800", "\\u0000", "../", "0001-01-01", "9999-12-31"),
]
VALUES = [None, True, False, 0, -1, 1, 2, 7, 99, 5001, 10**9, 2**70, 0.5, 1e300, "", [], {}, [[]], [{}], [""]]
ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac_roman")
JSON_COLUMNS = [(table, "data") for table in ("army", "campaign", "result", "photo", "setup", "step")]
JSON_COLUMNS += [("battle", "summary"), ("result", "detail"), ("content_copy", "data")]


def damage(data, rng):
    """As a disk or a download would."""
    at = rng.choice([rng.randrange(len(data) + 1), rng.randrange(64), max(len(data) - rng.randrange(200), 0)])
    end = at + rng.choice([1, 1, 2, 4, 50])
    middle = rng.choice([b"", rng.randbytes(end - at), b"\xff" * (end - at), bytes(end - at)])
    return data[:at] if rng.random() < 0.1 else data[:at] + middle + data[end:]


def mistype(data, rng):
    """As a person would."""
    text = data.decode(errors="replace")
    for _ in range(rng.choice([1, 1, 2, 4])):
        parts = re.findall(rng.choice([r"\w+|\W", r"\w+|\W", r".*\n|.+"]), text) or [""]
        figures = [place for place, part in enumerate(parts) if part.isdigit()]
        at = rng.choice(figures) if figures and rng.random() < 0.3 else rng.randrange(len(parts))
        scrap, other = rng.choice(SCRAPS), rng.choice(parts)
        parts[at] = rng.choice(["", scrap, scrap, other, parts[at] + scrap, parts[at] + other, parts[at] * 2])
        text = "".join(parts)
    return text.encode(rng.choice(ENCODINGS) if rng.random() < 0.1 else "utf-8", "replace")


def _slots(tree):
    for key in list(tree) if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from _slots(tree[key])


def reshape(tree, rng, values=VALUES):
    """Changes, drops or copies one value of a tree in place, even inside JSON that is held as text."""
    if not (slots := list(_slots(tree))):
        return tree
    nested = [(holder, key) for holder, key in slots if str(holder[key])[:2] == '{"']
    if nested and rng.random() < 0.7:
        holder, key = rng.choice(nested)
        holder[key] = reshape_json(holder[key], rng).decode()
        return tree
    holder, key = rng.choice(slots)
    alike = [each[place] for each, place in slots if type(each[place]) is type(holder[key])]
    if rng.random() < 0.15:
        del holder[key]
    else:
        holder[key] = copy.deepcopy(rng.choice(rng.choice([values, SCRAPS, alike])))
    return tree


def reshape_json(data, rng):
    return json.dumps(reshape(json.loads(data), rng)).encode()


def reshape_toml(data, rng):
    return tomlkit.dumps(reshape(tomllib.loads(data.decode()), rng, VALUES[1:])).encode()


def entries_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(entries, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in entries.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return file.getvalue()


def inside_zip(spoil, ending=""):
    """Spoils one entry, and leaves the zip itself sound."""

    def spoilt(data, rng):
        entries = entries_of(data)
        name = rng.choice([each for each in entries if each.endswith(ending)])
        return packed(entries | {name: spoil(entries[name], rng)})

    return spoilt


def inside_blob(spoil):
    """Spoils a shared file's log or cards, and renames the blob so that its digest is still right."""

    def spoilt(data, rng):
        entries = entries_of(data)
        name = rng.choice([each for each in entries if "/" in each and entries[each].startswith(b"{")])
        blob = spoil(entries.pop(name), rng)
        old, new = name.removeprefix("blobs/"), sha256(blob).hexdigest()
        records = entries["records.json"].replace(old.encode(), new.encode())
        return packed(entries | {f"blobs/{new}": blob, "records.json": records})

    return spoilt


def reshape_row(data, rng):
    """Still a sound database, with one row's JSON changed."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        database.deserialize(data)
        table, column = rng.choice(JSON_COLUMNS)
        row, text = rng.choice(database.execute(f"SELECT rowid, {column} FROM {table}").fetchall())
        spoilt = reshape_json(text, rng).decode()
        database.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (spoilt, row))
        return database.serialize()


def repack(data, rng):
    """With another method, and perhaps an entry renamed or the packed bytes damaged."""
    entries = entries_of(data)
    with suppress(IndexError):
        name = rng.choice(list(entries)[1:])
        folder = name.rpartition("/")[0]
        names = [name, f"{folder}/../../out", f"/{name}", f"{folder}/{'x' * 300}", f"{folder}/flagboss.db"]
        entries[rng.choice(names)] = entries.pop(name)
    data = packed(entries, rng.choice([zipfile.ZIP_STORED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]))
    return damage(data, rng) if rng.random() < 0.6 else data
