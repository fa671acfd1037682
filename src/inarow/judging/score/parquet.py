"""Reads answers from Parquet, a batch of rows at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import BinaryIO

from inarow.errors import InputError, printable
from inarow.judging.score.columns import Answer, Columns


@dataclass(frozen=True)
class ParquetRows:
    file: BinaryIO
    """Open, since pyarrow takes a name with a colon for a URI."""

    def answers(self, columns: Columns) -> Iterator[Answer]:
        try:
            from pyarrow import ArrowException, parquet
        except ImportError:
            raise InputError("Parquet needs pyarrow: pip install 'inarow[parquet]'") from None
        try:
            table = parquet.ParquetFile(self.file)
            header = table.schema_arrow.names
            places = columns.confirm(header, 1)
            used = [header[at] for at in sorted(places.used())]
            places = columns.find(used, 1)
            rows = count(1)
            for batch in table.iter_batches(columns=used):
                for cells in zip(*(batch[name].to_pylist() for name in used), strict=True):
                    yield places.answer(next(rows), cells)
        except (ArrowException, OSError, UnicodeError) as error:
            raise InputError(f"the file is not valid Parquet: {printable(str(error))}") from error
