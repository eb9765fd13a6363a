"""An engine and its options, to a file and back."""

import warnings
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .. import generators, namers, policies
from ..evaluate.reference import Reference
from ..history.folding import without_past
from ..history.forgetting import without_removed
from ..io import saved
from ..io.saved import options as saved_options
from ..io.saved import values
from ..readers.batch import Columns
from ..vectors.encoders import OnnxEncoder
from .engine import Engine
from .settings import Settings
from .state import State

# What a file may name. No namer that sends anything is among them: only the user names a server.
_OURS = {
    *map(type, generators.NAMED.values()),
    *map(type, policies.NAMED.values()),
    OnnxEncoder,
    namers.Meaning,
    namers.Words,
}


def save(engine: Engine, path: Path, *, history: bool, overwrite: bool) -> None:
    state, settings = engine.state, engine.settings
    options = {**settings.options, "reference": None, "stop_words": sorted(settings.stop_words) or None}
    described = {
        "options": {name: saved_options.describe(option, _OURS) for name, option in options.items()},
        "columns": {name: values.encode(column) for name, column in asdict(state.columns).items()},
        "reference": settings.reference and asdict(settings.reference),
        "uid": state.uid,
        "sources": sorted(state.sources),
    }
    kept = without_removed(state.history)
    if kept is not state.history:  # a file has no use for the places of the words that are gone
        kept.tree.adopt(kept.tree.wording.only(kept.tree.rows()))
    content = saved.Saved(kept if history else without_past(kept), described, state.keys)
    saved.write(path, content, overwrite=overwrite)


def load(path: Path, given: Mapping[str, Any]) -> Engine:
    """`given` has the options that the user passes back, or None for each that the file is to supply."""
    content = saved.read(path)
    described = content.settings
    with saved.undamaged(path):
        columns = Columns(**{name: values.decode(column) for name, column in described["columns"].items()})
        state = State(
            content.history, columns, described["uid"], content.keys, frozenset(described["sources"])
        )
        options = {
            name: saved_options.restore(option, _OURS) for name, option in described["options"].items()
        }
        options["reference"] = described["reference"] and Reference(**described["reference"])
    options |= {name: option for name, option in given.items() if option is not None}

    if isinstance(options["namer"], saved_options.Own):
        warnings.warn(
            f"The topics were named by a {options['namer'].kind}, which a file does not hold. Their names "
            "stay, and new topics get plain ones, unless you pass it back: Taxonomy.load(path, namer=...).",
            stacklevel=3,
        )
        options["namer"] = "auto"
    for name, option in options.items():
        if isinstance(option, saved_options.Own):
            raise ValueError(
                f"This taxonomy was saved with your own {name}, a {option.kind}, which a file cannot hold. "
                f"Pass it back: Taxonomy.load(path, {name}=...)."
            )
    return Engine(state, Settings.of(options))
