"""The documents in a saved file: texts, ids, embeddings, and metadata with its types."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any
from zipfile import ZipFile

import pandas as pd
import pyarrow as pa

from ...corpus.store import Part
from . import members, values
from .arrays import ArrayReader, ArrayWriter


def write_parts(zipped: ZipFile, parts: Sequence[Part], arrays: ArrayWriter) -> list[dict[str, Any]]:
    """Write the texts and the metadata, and return the rest as JSON."""
    texts = pa.chunked_array([part.texts for part in parts])
    members.write_table(zipped, "texts.arrow", pa.table({"text": texts}))
    runs = []
    # Batches whose columns have the same types share a file.
    for at, (_, alike) in enumerate(groupby(parts, key=_schema)):
        run = list(alike)
        frame = pd.concat([part.metadata for part in run], ignore_index=True)
        batches = [
            {
                "ids": part.ids,
                "languages": part.languages,
                "name": part.name,
                "number": part.batch,
                "embeddings": arrays.place(part.embeddings),
            }
            for part in run
        ]
        runs.append({"batches": batches, "columns": _write_frame(zipped, f"metadata/{at}.arrow", frame)})
    return runs


def read_parts(zipped: ZipFile, runs: list[dict[str, Any]], arrays: ArrayReader) -> Iterator[Part]:
    texts = members.read_table(zipped, "texts.arrow")["text"]
    for at, run in enumerate(runs):
        total = sum(len(batch["ids"]) for batch in run["batches"])
        frame = _read_frame(zipped, f"metadata/{at}.arrow", run["columns"], total)
        start = 0
        for batch in run["batches"]:
            count = len(batch["ids"])
            yield Part(
                texts=texts[:count].combine_chunks(),
                ids=batch["ids"],
                metadata=frame[start : start + count].reset_index(drop=True),
                embeddings=arrays.optional(batch["embeddings"]),
                languages=tuple(batch["languages"]),
                name=batch["name"],
                batch=batch["number"],
            )
            texts = texts[count:]
            start += count


def _schema(part: Part) -> list[tuple[Any, str, Any]]:
    return [(name, repr(kind), kind) for name, kind in part.metadata.dtypes.items()]


def _write_frame(zipped: ZipFile, member: str, frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Arrow keeps pandas' own types. Python objects may be anything, so each becomes JSON."""
    columns, stored = [], {}
    for at, (name, column) in enumerate(frame.items()):
        described: dict[str, Any] = {"name": values.encode(name), "json": column.dtype == object}
        try:
            if described["json"]:
                column = pd.Series([json.dumps(values.encode(cell)) for cell in column], dtype=object)
            elif isinstance(column.dtype, pd.CategoricalDtype):
                kinds = pd.DataFrame({"category": column.cat.categories})
                described["categories"] = _write_frame(zipped, f"{member}.{at}", kinds)
                described |= {"count": len(kinds), "ordered": bool(column.cat.ordered)}
                column = column.cat.codes
            pa.array(column.iloc[:1])
        except (TypeError, pa.ArrowException) as error:
            raise ValueError(
                f"The metadata column {name!r} cannot be saved: {error}. Make it text or numbers."
            ) from error
        stored[str(at)] = column
        columns.append(described | {"arrow": isinstance(column.dtype, pd.ArrowDtype)})
    if columns:
        members.write_table(zipped, member, pa.Table.from_pandas(pd.DataFrame(stored), preserve_index=False))
    return columns


def _read_frame(zipped: ZipFile, member: str, columns: list[dict[str, Any]], rows: int) -> pd.DataFrame:
    frame = pd.DataFrame(index=pd.RangeIndex(rows))
    table = members.read_table(zipped, member) if columns else pa.table({})
    for at, described in enumerate(columns):
        column: Any = table.select([at])
        if described["json"]:
            column = pd.Series(
                [values.decode(json.loads(cell)) for cell in column[0].to_pylist()], dtype=object
            )
        else:
            column = column.to_pandas(types_mapper=pd.ArrowDtype if described["arrow"] else None).iloc[:, 0]
        if "categories" in described:
            listed = _read_frame(zipped, f"{member}.{at}", described["categories"], described["count"])
            kinds = listed["category"]
            column = pd.Categorical.from_codes(
                column, pd.Index(kinds, dtype=kinds.dtype).rename(None), described["ordered"]
            )
        frame.insert(at, values.decode(described["name"]), column, allow_duplicates=True)
    return frame
