"""Write and read the zip as a whole, and never over work that would be lost."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from ...history.history import History, replayed
from ...tree.sentences import plural
from ...tree.tree import Tree
from ..atomic import replacing
from . import members, version_1
from .arrays import ArrayReader, ArrayWriter
from .documents import read_parts, write_parts
from .steps import read_setup, read_steps, write_setup, write_steps
from .wording import read_wording, reader, write_wording

FORMAT, VERSION = "tie_widget", 2
_ZIP_MARK, _FIRST_NAME = b"PK\x03\x04", slice(30, 43)  # where a zip has the name of its first member


@dataclass(frozen=True)
class Saved:
    history: History
    settings: dict[str, Any]  # as JSON
    keys: frozenset[str]  # of all the work that has led here, or been seen and set aside


class UnreadableError(ValueError):
    """The file is no saved taxonomy, or a damaged one, or one from a later release."""


def write(path: Path, saved: Saved, *, overwrite: bool) -> None:
    history, tree = saved.history, saved.history.tree
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "read_by": reader(),
        "settings": saved.settings,
        "setup": write_setup(tree.setup),
        "first": history.first,
        "position": history.position,
        "next_id": tree.next_id,
        "forgotten": tree.forgotten,
        "work": [step.key for step in history.steps],
        "seen": sorted(saved.keys),
    }
    with replacing(path) as file:
        if path.exists() and not overwrite:  # in here, where no other writer can come between
            _check_replaceable(path, saved.keys)
        with ZipFile(file, "w") as zipped:
            arrays = ArrayWriter()
            members.write_json(zipped, "manifest.json", manifest)
            members.write_json(zipped, "documents.json", write_parts(zipped, history.parts, arrays))
            write_wording(zipped, tree.wording)
            log = write_steps(history.steps, arrays)
            members.write_json(zipped, "log.json", log | {"arrays": arrays.write(zipped)})


def read(path: Path) -> Saved:
    with _opened(path) as (zipped, manifest):
        documents, log = members.read_json(zipped, "documents.json"), members.read_json(zipped, "log.json")
        if manifest["version"] == 1:
            version_1.upgrade(zipped, manifest, documents, log)
        arrays = ArrayReader(zipped, log["arrays"])
        parts = list(read_parts(zipped, documents, arrays))
        present = Tree(read_setup(manifest["setup"]))
        present.next_id, present.forgotten = manifest["next_id"], manifest["forgotten"]
        history = replayed(present, parts, read_steps(log, parts, arrays), manifest["position"])
        if manifest.get("read_by") == reader():
            history.tree.adopt(read_wording(zipped))
        return Saved(
            replace(history, first=manifest["first"]), manifest["settings"], frozenset(manifest["seen"])
        )


@contextmanager
def undamaged(path: Path) -> Iterator[None]:
    """Whatever fails while a file is decoded, its cause is the file."""
    try:
        yield
    except (UnreadableError, MemoryError):
        raise
    except Exception as error:  # zipfile alone raises seven kinds, NotImplementedError among them
        raise UnreadableError(f"{path} is truncated or damaged, and cannot be loaded ({error}).") from error


@contextmanager
def _opened(path: Path) -> Iterator[tuple[ZipFile, dict[str, Any]]]:
    other = UnreadableError(
        f"{path} is not a saved taxonomy. To build one from a file of documents, use fit."
    )
    with path.open("rb") as file:
        start = file.read(_FIRST_NAME.stop)  # it may have been cut short even before that
        if not (_ZIP_MARK.startswith(start[:4]) and b"manifest.json".startswith(start[_FIRST_NAME])):
            raise other
        with undamaged(path), ZipFile(file) as zipped:
            manifest = members.read_json(zipped, "manifest.json")
            if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
                raise other
            if manifest["version"] > VERSION:
                raise UnreadableError(
                    f"{path} was saved in a newer format (version {manifest['version']}; this reads "
                    f"up to {VERSION}). Upgrade tie_widget to open it."
                )
            for member in zipped.infolist():
                zipped.open(member).close()  # checks its name, which no checksum covers
            yield zipped, manifest


def _check_replaceable(path: Path, seen: frozenset[str]) -> None:
    if not path.stat().st_size:
        return
    try:
        with _opened(path) as (_, manifest):
            unseen = len(set(manifest["work"]) - seen)
    except UnreadableError as error:
        raise FileExistsError(f"{error} Pass overwrite=True to replace it.") from None
    if unseen:
        raise FileExistsError(
            f"{path} holds work that this taxonomy never saw ({plural(unseen, 'step')}). "
            "Go on from it with Taxonomy.load, save under another name, or pass overwrite=True."
        )
