"""Opens a file of answers as its name says."""

import gzip
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from inarow.errors import InputError
from inarow.judging.score.parquet import ParquetRows


@contextmanager
def opened(answers: object) -> Iterator[object]:
    """What `read_answers` takes. Anything but a path is passed on as it is."""
    if not isinstance(answers, str | os.PathLike):
        yield answers
        return
    name = os.fsdecode(answers).lower()
    try:
        if name.endswith(".parquet"):
            with open(answers, "rb") as file:
                yield ParquetRows(file)
        else:
            opener = gzip.open if name.endswith(".gz") else open
            with opener(answers, "rt", encoding="utf-8-sig", errors="replace", newline="") as text:
                yield text
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{answers} can't be read: {cause}") from error
