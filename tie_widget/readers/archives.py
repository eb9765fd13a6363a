"""Compressed files and zip archives, unpacked into a temporary folder for as long as they are read."""

from __future__ import annotations

import os
import shutil
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from .formats import COMPRESSIONS, format_of
from .limits import MAX_TABLE_BYTES, check_size

_CHUNK_BYTES = 2**24


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


@contextmanager
def uncompressed(path: Path, limit: int) -> Iterator[Path]:
    """The file itself, or "a.csv" for "a.csv.gz". That may have at most `limit` bytes."""
    library = COMPRESSIONS.get(path.suffix.lower())
    if library is None:
        yield path
        return
    with TemporaryDirectory(prefix="tie-widget-") as folder:
        plain = Path(folder, path.stem)
        with import_module(library).open(path) as packed, plain.open("wb") as out:
            while chunk := packed.read(_CHUNK_BYTES):
                if out.tell() + len(chunk) > limit:
                    raise ValueError(f"unpacked, it is over the limit of {limit / 1e6:,.0f} MB")
                out.write(chunk)
        yield plain


def unzip(path: Path, folder: Path) -> None:
    """Files that no format reads, such as an archive's videos, are left empty."""
    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if members and all(is_zip(member.filename) for member in members):
            raise ValueError("it holds only other archives. Unpack it, and pass those")
        check_size(sum(member.file_size for member in members if format_of(member.filename)), MAX_TABLE_BYTES)
        for member in members:
            target = folder.joinpath(*filter(_stays_inside, member.filename.replace("\\", "/").split("/")))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.touch()
            if format_of(member.filename):
                with archive.open(member) as packed, target.open("wb") as out:
                    shutil.copyfileobj(packed, out)
            modified = time.mktime((*member.date_time, 0, 0, -1))
            os.utime(target, (modified, modified))


def _stays_inside(part: str) -> bool:
    return part != ".." and not Path(part).drive
