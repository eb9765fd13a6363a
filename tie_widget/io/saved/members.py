"""The three kinds of file inside the zip. None of them can hold code."""

import json
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pyarrow as pa


def write_json(zipped: ZipFile, name: str, content: Any) -> None:
    zipped.writestr(name, json.dumps(content, separators=(",", ":")), ZIP_DEFLATED, compresslevel=1)


def read_json(zipped: ZipFile, name: str) -> Any:
    return json.loads(zipped.read(name))


def write_array(zipped: ZipFile, name: str, array: np.ndarray) -> None:
    with zipped.open(name, "w", force_zip64=True) as member:
        np.save(member, array, allow_pickle=False)


def read_array(zipped: ZipFile, name: str) -> np.ndarray:
    with zipped.open(name) as member:
        array = np.lib.format.read_array(member, allow_pickle=False)
        member.read()  # the checksum is tested only at the end
    return array


def write_table(zipped: ZipFile, name: str, table: pa.Table) -> None:
    options = pa.ipc.IpcWriteOptions(compression="zstd")
    with (
        zipped.open(name, "w", force_zip64=True) as member,
        pa.ipc.new_file(member, table.schema, options=options) as file,
    ):
        file.write_table(table)


def read_table(zipped: ZipFile, name: str) -> pa.Table:
    table = pa.ipc.open_file(zipped.read(name)).read_all()
    table.validate(full=True)
    return table
