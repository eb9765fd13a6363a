"""Write and read the zip as a whole, and never over work that would be lost."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import pyarrow as pa

from ...tree.history import History
from ...tree.tree import Tree
from ..atomic import replacing
from . import members
from .documents import read_parts, write_parts
from .steps import read_steps, write_steps

FORMAT, VERSION = "tie_widget", 1


@dataclass(frozen=True)
class Saved:
    history: History
    settings: dict[str, Any]  # as JSON
    keys: frozenset[str]  # of all the work that has led here, or been seen and set aside


def write(path: Path, saved: Saved, *, overwrite: bool) -> None:
    history, tree = saved.history, saved.history.tree
    undone = [step.part for step in history.steps[history.position + 1 :] if step.part is not None]
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "settings": saved.settings,
        "seed": tree.seed,
        "stop_words": sorted(tree.stop_words),
        "position": history.position,
        "next_id": tree.next_id,
        "forgotten": tree.forgotten,
        "work": [step.key for step in history.steps],
        "seen": sorted(saved.keys),
    }
    with replacing(path) as file:
        if path.exists() and not overwrite:
            _check_replaceable(path, saved.keys)
        with ZipFile(file, "w") as archive:
            members.write_json(archive, "manifest.json", manifest)
            write_parts(archive, [*tree.corpus.parts, *undone])
            write_steps(archive, history.steps)


def read(path: Path) -> Saved:
    with _opened(path) as (archive, manifest):
        parts = list(read_parts(archive))
        steps, position = tuple(read_steps(archive, parts)), manifest["position"]
        undone = sum(step.part is not None for step in steps[position + 1 :])
        tree = Tree(frozenset(manifest["stop_words"]), manifest["seed"])
        tree.replay(parts[: len(parts) - undone], steps[: position + 1])
        tree.next_id, tree.forgotten = manifest["next_id"], manifest["forgotten"]
        return Saved(History(steps, position, tree), manifest["settings"], frozenset(manifest["seen"]))


class _Unreadable(ValueError):
    pass


@contextmanager
def _opened(path: Path) -> Iterator[tuple[ZipFile, dict[str, Any]]]:
    other = _Unreadable(f"{path} is not a saved taxonomy. To build one from a file of documents, use fit.")
    with path.open("rb") as file:
        start = file.read(43)
        if len(start) == 43 and not (start.startswith(b"PK") and start.endswith(b"manifest.json")):
            raise other
        if not b"PK\x03\x04".startswith(start[:4]):
            raise other
        try:
            with ZipFile(file) as archive:
                manifest = members.read_json(archive, "manifest.json")
                if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
                    raise other
                if manifest["version"] > VERSION:
                    raise _Unreadable(
                        f"{path} was saved in a newer format (version {manifest['version']}; this reads "
                        f"up to {VERSION}). Upgrade tie_widget to open it."
                    )
                yield archive, manifest
        except _Unreadable:
            raise
        except (
            BadZipFile,
            EOFError,
            LookupError,
            TypeError,
            ValueError,
            zlib.error,
            pa.ArrowException,
        ) as error:
            raise _Unreadable(f"{path} is truncated or damaged, and cannot be loaded ({error}).") from error


def _check_replaceable(path: Path, seen: frozenset[str]) -> None:
    if not path.stat().st_size:
        return
    try:
        with _opened(path) as (_, manifest):
            unseen = len(set(manifest["work"]) - seen)
    except _Unreadable as error:
        raise FileExistsError(f"{error} Pass overwrite=True to replace it.") from None
    if unseen:
        raise FileExistsError(
            f"{path} holds work that this taxonomy never saw ({unseen} step{'s' * (unseen > 1)}). "
            "Go on from it with Taxonomy.load, save under another name, or pass overwrite=True."
        )
