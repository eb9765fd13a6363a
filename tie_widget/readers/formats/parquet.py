"""Parquet files, read by Arrow."""

from collections.abc import Collection
from pathlib import Path

import pyarrow as pa

SUFFIXES = (".parquet", ".pq")


def read_table(path: Path, wanted: Collection[str]) -> pa.Table:
    import pyarrow.parquet as pq

    with pq.ParquetFile(path) as file:
        return file.read()
