"""A solution as the bytes of a file. docs/tables.md describes the format."""

import hashlib
import io
import json
import threading
import zipfile
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from inarow.engine.solvers.sweep.solution import Sheet, SheetKey, Solution
from inarow.engine.storage.troubles import DamagedError, UnusableError
from inarow.game.position import Position
from inarow.game.rules import Rules

VERSION = 1
HEADER = "header.json"
PARTS = ("rows", "columns", "scores")
DIGEST_LENGTH = 64


def encode(solution: Solution) -> bytes:
    header = {
        "version": VERSION,
        "rules": solution.root.rules.to_dict(),
        "halves": solution.halves,
        "symmetries": solution.symmetries.tolist(),
        "depth": solution.depth,
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(HEADER, "w") as member:
            member.write(json.dumps(header).encode())
        for key, sheet in solution.sheets.items():
            for part, array in zip(PARTS, sheet, strict=True):
                with archive.open(_member_name(key, part), "w") as member:
                    np.save(member, array, allow_pickle=False)
        archive.comment = bytes(DIGEST_LENGTH)
    body = buffer.getvalue()[:-DIGEST_LENGTH]
    return body + _digest(body)


def decode(start: Position, data: bytes) -> Solution:
    """Checks every byte first. Each sheet is unpacked when it is first read."""
    archive, header = _open(data)
    if header["version"] > VERSION:
        raise UnusableError(
            f"it has format version {header['version']}, and this release reads up to {VERSION}"
        )
    if _digest(data[:-DIGEST_LENGTH]) != data[-DIGEST_LENGTH:]:
        raise DamagedError("its checksum does not match")
    if Rules(**header["rules"]).key != start.rules.key:
        raise DamagedError("it holds another game than its name says")
    first, second = map(tuple, header["halves"])
    size = len(data) + sum(member.file_size for member in archive.infolist())
    symmetries, sheets = np.array(header["symmetries"]), _StoredSheets(data, archive)
    return Solution(start, (first, second), symmetries, header["depth"], sheets, size)


def _open(data: bytes) -> tuple[zipfile.ZipFile, dict[str, Any]]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        header = json.loads(archive.read(HEADER))
        return archive, header | {"version": int(header["version"])}
    except Exception as error:  # damaged bytes raise all kinds, from zipfile, zlib and json
        raise DamagedError("it is cut short or unreadable" if data else "it is empty") from error


def _digest(body: bytes) -> bytes:
    return hashlib.sha256(body).hexdigest().encode()


def _member_name(key: SheetKey, part: str) -> str:
    return "{}-{}-{}/{}.npy".format(*key, part)


class _StoredSheets(Mapping[SheetKey, Sheet]):
    def __init__(self, data: bytes, archive: zipfile.ZipFile) -> None:
        self._data, self._names = data, archive.namelist()
        # An open zip has a lock, which a forked child must not find held by another thread.
        self._per_thread = threading.local()
        self._per_thread.archive = archive
        self._unpacked: dict[SheetKey, Sheet] = {}

    def __getitem__(self, key: SheetKey) -> Sheet:
        if key not in self._unpacked:
            if not hasattr(self._per_thread, "archive"):
                self._per_thread.archive = zipfile.ZipFile(io.BytesIO(self._data))
            archive = self._per_thread.archive
            members = (io.BytesIO(archive.read(_member_name(key, part))) for part in PARTS)
            self._unpacked[key] = Sheet(*(np.load(m, allow_pickle=False) for m in members))
        return self._unpacked[key]

    def __iter__(self) -> Iterator[SheetKey]:
        for name in self._names:
            if name.endswith("/scores.npy"):
                yield SheetKey(*map(int, name.partition("/")[0].split("-")))

    def __len__(self) -> int:
        return len(self._names) // len(PARTS)
