"""The three kinds of file inside the zip. None of them can hold code."""

import json
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pyarrow as pa


def write_json(archive: ZipFile, name: str, content: Any) -> None:
    archive.writestr(name, json.dumps(content, separators=(",", ":")), ZIP_DEFLATED, compresslevel=1)


def read_json(archive: ZipFile, name: str) -> Any:
    return json.loads(archive.read(name))


def write_array(archive: ZipFile, name: str, array: np.ndarray) -> None:
    with archive.open(name, "w", force_zip64=True) as member:
        np.save(member, array, allow_pickle=False)


def read_array(archive: ZipFile, name: str) -> np.ndarray:
    with archive.open(name) as member:
        return np.lib.format.read_array(member, allow_pickle=False)


def write_table(archive: ZipFile, name: str, table: pa.Table) -> None:
    options = pa.ipc.IpcWriteOptions(compression="zstd")
    with (
        archive.open(name, "w", force_zip64=True) as member,
        pa.ipc.new_file(member, table.schema, options=options) as file,
    ):
        file.write_table(table)


def read_table(archive: ZipFile, name: str) -> pa.Table:
    table = pa.ipc.open_file(archive.read(name)).read_all()
    table.validate(full=True)
    return table
