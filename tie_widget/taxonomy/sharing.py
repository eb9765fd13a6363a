"""Save, load and export."""

from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

from .. import generators, policies
from ..curate.flattening import flattened
from ..evaluate.reference import Reference
from ..io import saved as archive
from ..io.saved import settings, values
from ..readers.batch import Columns
from ..tree.history import History
from ..tree.log import Step
from ..vectors.encoders import OnnxEncoder
from .reading import Reading
from .state import Fitted

_OURS = {type(option) for option in (*generators.NAMED.values(), *policies.NAMED.values())} | {OnnxEncoder}


class Sharing(Reading):
    def save(self, path: str | PathLike[str], *, history: bool = True, overwrite: bool = False) -> None:
        """Write one file, all of it or none. A file with work that this taxonomy never saw needs `overwrite`.

        With `history=False` the file has no earlier steps, and no trace of removed documents.

        >>> from tie_widget import Taxonomy
        >>> Taxonomy().fit(["red apples", "late trains"]).save("week.tie")
        >>> Taxonomy.load("week.tie").documents["text"].tolist()
        ['red apples', 'late trains']
        """
        state = self._fitted
        options = self.get_params(deep=False) | {
            "reference": None,
            "stop_words": sorted(self._tree.stop_words) or None,
        }
        described = {
            "options": {name: settings.describe(option, _OURS) for name, option in options.items()},
            "columns": {name: values.encode(column) for name, column in asdict(state.columns).items()},
            "reference": state.reference and asdict(state.reference),
            "uid": state.uid,
        }
        keys = state.seen | {step.key for step in state.history.steps}
        saved = archive.Saved(state.history if history else _without_past(state.history), described, keys)
        archive.write(Path(path).expanduser(), saved, overwrite=overwrite)

    @classmethod
    def load(
        cls, path: str | PathLike[str], *, encoder: Any = None, policy: Any = None, generator: Any = None
    ) -> Self:
        """Open a saved taxonomy. No code in the file is run, so objects of your own must be passed back."""
        saved = archive.read(Path(path).expanduser())
        given, described = {"encoder": encoder, "policy": policy, "generator": generator}, saved.settings
        options = {
            name: settings.restore(name, option, _OURS, given.get(name))
            for name, option in described["options"].items()
        }
        reference = described["reference"] and Reference(**described["reference"])
        columns = Columns(**{name: values.decode(column) for name, column in described["columns"].items()})
        options["reference"] = reference
        taxonomy = cls(**options)
        taxonomy._become(Fitted(saved.history, columns, reference, described["uid"], saved.keys))
        return taxonomy

    @property
    def _has_removed(self) -> bool:
        return self._tree.size() < len(self._tree.corpus)

    def export(self, path: str | PathLike[str], **options: Any) -> Any:
        """Write the taxonomy for people without Python, by the path's suffix. See docs/exports.md.

        `.html` is the explorer; `.ttl` and `.rdf` are SKOS; `.json` and `.md` are the tree; `.csv` and
        `.xlsx` have a row for each document. `texts=`, `metadata=` and `history=` say what goes in.
        """
        if Path(path).suffix.lower() in (".html", ".htm"):
            from ..view.page import write_page

            return write_page(self, path, **options)
        from ..io.exports import export

        return export(self, path, **options)


def _without_past(history: History) -> History:
    last = history.done[-1]
    tree, operations = flattened(history.tree)
    summary = (
        f"Loaded a tree of {last.size:,} documents in {last.nodes:,} nodes, saved without its history.",
    )
    step = Step("fit", operations, seconds=history.steps[0].seconds, quality=last.quality, key=last.key)
    return History(
        (
            replace(
                step, size=last.size, nodes=last.nodes, misshapen=history.steps[0].misshapen, summary=summary
            ),
        ),
        0,
        tree,
    )
