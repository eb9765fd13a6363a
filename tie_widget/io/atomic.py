"""Writing a file so that it is either all new or as it was, by one writer at a time."""

import hashlib
import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

OPEN_FILES = Path("/proc/self/fd")  # where Linux lists them, the unnamed ones too


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a draft that takes the place of `path` only if the block ends without an error.

    Other threads and processes wait until then, so what the block finds at `path` is what it replaces.
    The lock may cover the whole folder: do not put one such block inside another.

    >>> with replacing("note.txt") as file:
    ...     _ = file.write(b"done")
    >>> Path("note.txt").read_text()
    'done'
    """
    target = Path(path).expanduser().resolve()  # through a link, so that the link stays one
    if target.is_dir():
        raise IsADirectoryError(f"Cannot write {path}: it is a folder.")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"Cannot write {path}: there is no folder {target.parent}.")
    with _locked(target):
        for stale in target.parent.glob(f"{_hidden_stem(target)}-*.part"):  # of a writer that was killed
            stale.unlink(missing_ok=True)
        # Beside the target, since a rename is atomic only within one file system.
        draft = target.with_name(f"{_hidden_stem(target)}-{uuid.uuid4().hex}.part")
        try:
            with _drafting(draft, target) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _hidden_stem(target: Path) -> str:
    """How the names of a target's drafts begin. Its own name may be too long to add to."""
    return "." + hashlib.sha256(os.fsencode(target.name.lower())).hexdigest()[:16]


@contextmanager
def _locked(target: Path) -> Iterator[None]:
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(target.with_name(f"{_hidden_stem(target)}.lock")):
            yield
    else:
        import fcntl

        # Here a library's lock file would stay behind. The folder is there already, and a killed process
        # gives up its lock.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            with suppress(OSError):  # some network drives have no locks, and must still be written to
                fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            with suppress(OSError):  # closing is not enough if a process was forked meanwhile
                fcntl.flock(folder, fcntl.LOCK_UN)
            os.close(folder)


@contextmanager
def _drafting(draft: Path, target: Path) -> Iterator[BinaryIO]:
    """A new file, which is at `draft` after the block. Until then it has no name, if the system allows."""
    unnamed = _open_unnamed(draft.parent)
    with unnamed or draft.open("xb") as file:
        place = OPEN_FILES / str(file.fileno()) if unnamed else draft
        if target.exists():
            shutil.copymode(target, place)  # before any content, so that a private file is never readable
        yield file
        if unnamed:
            os.link(place, draft, src_dir_fd=file.fileno())  # without a dir_fd, Python won't follow `place`


def _open_unnamed(folder: Path) -> BinaryIO | None:
    """A file that vanishes with the process. Only Linux has them, and not on every file system."""
    if sys.platform == "linux" and OPEN_FILES.is_dir():
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None
