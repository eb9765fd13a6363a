"""One step of a taxonomy's history, as people see it."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..evaluate.ratio import r_qt
from ..generate.generator import Generator
from ..history.history import History
from ..tree.edits import Move
from ..tree.log import Step
from ..tree.placements import STANDINGS
from .advice import ADVISED_AFTER, advice, rebuild_advised
from .news import with_news

_OPERATIONS = ["operator", "node", "name", "reason", "others", "documents", "case", "figures"]
_JUDGEMENT = ["closest", "similarity", "standing", "cohesion", "deviation"]


class Change:
    """What a fit, a batch or a correction did. It prints as a few plain sentences.

    For a batch, they first say which topics are really new, rising or falling, as `Taxonomy.trends` does, and
    then how the tree was reorganised.

    `Taxonomy.add` and the corrections return one, and `Taxonomy.history` lists them all.

    Attributes
    ----------
    step : int or None
        Its number, as `at` and `restore` take it; None if nothing changed.
    kind : str
        The method that made it: "fit", "add", "rename" and so on.
    name : str or None
        The batch's name.
    added, skipped : int
        The documents that arrived, and the rows that were already there.
    unread : dict
        The files that could not be read, and why.
    n_documents, n_nodes : int
        The size of the tree afterwards.
    seconds : float
        The wall time that it took, less the scoring.
    scores : dict
        Held-out "cohesion"; with a reference, also LP, LR, LF, HP, HR and HF.
    drift : float
        The share of documents that have come or gone since the tree was last built.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> texts = ["red apples", "green apples", "ripe apples", "fast trains", "late trains", "old trains"]
    >>> tax = Taxonomy().fit(texts)
    >>> change = tax.add(["sweet apples"], name="Monday")
    >>> change.step, change.name, change.added
    (1, 'Monday', 1)
    """

    def __init__(self, record: Step, position: int | None, history: History, generator: Generator) -> None:
        """`history` has the record among the steps that are done, unless that changed nothing."""
        self._record, self._corpus = record, history.tree.corpus
        self._history = replace(history, tree=history.tree.without_figures())
        self._generator = generator
        self.step = None if position is None else history.first + position
        self.kind = record.kind
        self.name = record.name
        self.added = record.added
        self.skipped = record.skipped
        self.unread = dict(record.unread)
        self.n_documents = record.size
        self.n_nodes = record.nodes
        self.seconds = record.seconds
        self.scores = dict(record.quality)
        self.drift = record.drift

    @property
    def rebuild_advised(self) -> bool:
        """Whether `regenerate` is likely to give a clearly better tree.

        Returns
        -------
        bool
            It goes by a trial on a sample of the documents, which is made when this is first asked for.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> Taxonomy().fit(["red apples", "late trains"]).add(["ripe apples"]).rebuild_advised
        False
        """
        return rebuild_advised(self._afterwards(), self._generator)

    @property
    def quality_name(self) -> str:
        """The measure that `quality` and `r_qt` go by.

        Returns
        -------
        str
            "LF+HF" with a reference, and else "held-out cohesion".

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> Taxonomy().fit(["red apples", "late trains"]).history[0].quality_name
        'held-out cohesion'
        """
        return "LF+HF" if "LF" in self.scores else "held-out cohesion"

    @property
    def quality(self) -> float:
        """How good the tree was afterwards, by the measure that `quality_name` names.

        Returns
        -------
        float
            Higher is better. Finer trees score higher, so compare trees of about the same `n_nodes`.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> round(Taxonomy().fit(["red apples", "red apples"]).history[0].quality, 2)
        1.0
        """
        return self.scores["LF"] + self.scores["HF"] if "LF" in self.scores else self.scores["cohesion"]

    @property
    def r_qt(self) -> float:
        """The quality-time ratio.

        Returns
        -------
        float
            `quality` for each minute of run time.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> fit = Taxonomy().fit(["red apples", "red apples"]).history[0]
        >>> round(fit.r_qt * fit.seconds / 60, 2)
        1.0
        """
        return r_qt(self.quality, self.seconds)

    @property
    def operations(self) -> pd.DataFrame:
        """The operators that acted, in order.

        Returns
        -------
        DataFrame
            `operator`; its `node` and that node's `name`; the `reason` as a sentence; the `others` (nodes)
            and `documents` that it involved; and the reason as data: its `case`, and a dict of `figures`.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> tax.rename("Rail", "Trains").operations.loc[0, ["operator", "case", "figures"]].tolist()
        ['rename', 'renamed', {'old': 'Rail', 'new': 'Trains'}]
        """
        rows = [
            (
                operation.operator.value,
                operation.node,
                self._record.names.get(operation.node),
                operation.explanation,
                list(operation.others),
                self._corpus.ids(operation.rows),
                operation.reason.case.name,
                dict(operation.reason.figures),
            )
            for operation in self._record.operations
        ]
        return pd.DataFrame(rows, columns=_OPERATIONS)

    @property
    def placements(self) -> pd.DataFrame:
        """Where each document that arrived went, and why.

        Returns
        -------
        DataFrame
            By document id: the `closest` node, the `similarity` to it, the `standing` there (far, within or
            close), that node's `cohesion` and `deviation`, and the `node` that it ended in. A document that
            was not routed (in a fit, with a category, or without usable words) has only the last.

        Examples
        --------
        >>> from tie_widget import Taxonomy
        >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
        >>> tax.add(["night trains"]).placements["node"].to_dict()
        {2: 2}
        """
        record = self._record
        ids = record.part.ids if record.part else []
        moves = [edit for edit in record.edits() if isinstance(edit, Move) and len(edit.rows)]
        first = max((int(move.rows.max()) + 1 for move in moves), default=0) - len(ids)  # they are the last
        final = np.zeros(len(ids), np.int64)
        for move in moves:
            new = move.rows >= first
            final[move.rows[new] - first] = move.after[new]

        table = pd.DataFrame(columns=_JUDGEMENT)
        if (routed := record.placements) is not None:
            standing = np.take(STANDINGS, routed.standing)
            values = routed.closest, routed.similarity, standing, routed.cohesion, routed.deviation
            table = pd.DataFrame(dict(zip(_JUDGEMENT, values, strict=True)), index=routed.rows - first)
        table = table.reindex(range(len(ids))).astype({"closest": "Int64", "similarity": float})
        return table.assign(node=final).set_axis(pd.Index(ids, name="id"))

    @cached_property
    def _summary(self) -> list[str]:
        record = self._record
        if record.kind not in ADVISED_AFTER or record not in self._history.done:
            return list(map(str, record.summary))
        history = self._afterwards()
        return [*with_news(record.summary, history), *advice(history, self._generator)]

    def _afterwards(self) -> History:
        """The history at this step; for one that changed nothing, as it stood."""
        history = self._history
        return history.at(history.done.index(self._record)) if self._record in history.done else history

    def __repr__(self) -> str:
        return "\n".join(self._summary)


class Changes(list[Change]):
    """A list of changes that prints as a line for each."""

    def __repr__(self) -> str:
        return "\n".join(
            f"{change.step}. {str(change._record.summary[0]).splitlines()[0]}" for change in self
        )
