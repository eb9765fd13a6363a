"""The demo corpus: the docstrings of the scientific packages that are installed with this one."""

import ast
import contextlib
import hashlib
import warnings
from collections.abc import Iterator
from importlib.metadata import distribution, version
from pathlib import Path

import numpy as np
import pandas as pd

from ..evaluate.reference import load_reference
from ..io.atomic import replacing
from ..progress import track
from .prose import prose
from .stream import Stream

BASE = {"NumPy": "numpy", "SciPy": "scipy"}  # a distribution, and the name by which it is imported
LATER = {"scikit-learn": "sklearn", "pandas": "pandas", "NLTK": "nltk"}
LEAST_WORDS = 30  # fewer gives more documents, with less in each to group them by

# Folders and modules that are not about the package's subject.
_TESTS = {"tests", "test", "testing", "_testing", "conftest"}
_BUILDS = {"distutils", "f2py", "_build_utils", "_pyinstaller"}
_BORROWED = {"_lib", "_external", "externals", "compat"}
_PLUMBING = {"_typing", "util", "utils", "_utils", "internals", "app", "draw"}
_SKIPPED = _TESTS | _BUILDS | _BORROWED | _PLUMBING
# Parts of a module's path that name no topic.
_STRUCTURAL = {"init", "core", "lib", "base", "api", "impl", "py", "common", "generic", "basic"}


def docstrings() -> Stream:
    """Over 3,000 short documents, with no download: the docstrings of five installed packages.

    The first call reads the packages' sources, which takes some seconds. The result is kept in the user's
    cache folder for as long as their versions stay the same.

    Returns
    -------
    Stream
        NumPy and SciPy are the base, and scikit-learn, pandas and NLTK arrive in two batches each. The
        columns are `id` (the object's full name), `text`, `name`, `package`, `module` and `batch`. The module
        paths are the reference.

    Examples
    --------
    >>> docstrings().documents.set_index("name").loc["CubicSpline", ["package", "module"]].tolist()
    ['SciPy', 'scipy.interpolate']
    """
    table = _cached()
    table["batch"] = 0
    names: list[str] = []
    for package in LATER:
        # The table is in order of module, so that each half brings topics of its own.
        halves = np.array_split(np.flatnonzero(table["package"] == package), 2)
        for numeral, rows in zip(["I", "II"], halves, strict=True):
            names.append(f"{package} {numeral}")
            table.loc[rows, "batch"] = len(names)
    reference = load_reference(table.pop("path").unique())
    return Stream(table, reference, names)


def _cached() -> pd.DataFrame:
    """The table, from a file that is named after all that it depends on: this code, and the versions."""
    from platformdirs import user_cache_path

    recipe = [Path(__file__).with_name(name).read_bytes() for name in ("demo.py", "prose.py")]
    key = hashlib.sha256(repr([recipe, *map(version, BASE | LATER)]).encode()).hexdigest()[:16]
    path = user_cache_path("tie_widget") / f"docstrings-{key}.parquet"
    with contextlib.suppress(OSError, ValueError):  # a cache that is absent or damaged is made again
        return pd.read_parquet(path)
    table = _collected()
    with contextlib.suppress(OSError):  # a home that cannot be written only costs the seconds again
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            table.to_parquet(file)
    return table


def _collected() -> pd.DataFrame:
    sources = [source for package, name in (BASE | LATER).items() for source in _sources(package, name)]
    rows = [
        {
            "id": ".".join([*(part for part in parts if part != "__init__"), name]),
            "text": text,
            "name": name,
            "package": package,
            "module": _subpackage(parts),
            "path": _reference_path(package, parts),
        }
        for package, parts, file in track(sources, "Reading docstrings")
        for name, text in _documented(file)
    ]
    return pd.DataFrame(rows).drop_duplicates("text").drop_duplicates("id", ignore_index=True)


def _sources(package: str, name: str) -> Iterator[tuple[str, tuple[str, ...], Path]]:
    """Each module's path, in parts, and its file. Nothing is imported."""
    folder = Path(str(distribution(package).locate_file(name)))
    for file in sorted(folder.rglob("*.py")):
        parts = file.relative_to(folder.parent).with_suffix("").parts
        if _SKIPPED.isdisjoint(parts):
            yield package, parts, file


def _subpackage(parts: tuple[str, ...]) -> str:
    """Such as scipy.interpolate. Most of pandas lies under `core`, so there it goes a level deeper."""
    depth = 3 if parts[1] == "core" else 2
    return ".".join(parts[:depth]).removesuffix(".__init__")


def _reference_path(package: str, parts: tuple[str, ...]) -> str:
    path = [package]
    for part in parts[1:]:
        if words := [word for word in part.split("_") if word and word not in _STRUCTURAL]:
            path.append(" ".join(words))
    return "/".join(path)


def _documented(file: Path) -> Iterator[tuple[str, str]]:
    """The public functions, classes and methods that have enough to say."""
    with warnings.catch_warnings(action="ignore"):  # of other people's escape sequences
        module = ast.parse(file.read_bytes())
    for name, definition in _definitions(module):
        text = prose(ast.get_docstring(definition) or "")
        if len(text.split()) >= LEAST_WORDS:
            yield name, text


def _definitions(module: ast.Module) -> Iterator[tuple[str, ast.FunctionDef | ast.ClassDef]]:
    for definition in _public(module):
        yield definition.name, definition
        if isinstance(definition, ast.ClassDef):
            for method in _public(definition):
                yield f"{definition.name}.{method.name}", method


def _public(scope: ast.Module | ast.ClassDef) -> list[ast.FunctionDef | ast.ClassDef]:
    defined = [node for node in scope.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    return [node for node in defined if not node.name.startswith("_")]
