"""Answers to the browser's questions about one history. None of them changes anything."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pyarrow.compute as pc

from ..curate.intake import rows_of
from ..history import traces
from ..history.censoring import Censor
from ..history.history import History
from ..tree.node import ROOT
from ..tree.placements import STANDINGS
from ..tree.search import Found, search
from ..tree.tree import NO_ROWS, Tree
from . import metadata
from .census import census, tally
from .details import arrivals, details, dots
from .growth import growth
from .lexicon import sought
from .scene import scene
from .selection import Selection
from .source import Json
from .story import story
from .trends import curves, trends

NAMES = (
    "scene",
    "story",
    "details",
    "documents",
    "document",
    "find",
    "shading",
    "growth",
    "table",
    "trends",
    "curves",
)
EXCERPT = 2000  # the browser shows two lines of it, from where a search matches
ARRIVALS = ("arrived", *STANDINGS)
LONGEST_TEXT = 100_000
KEPT_TREES = 3


class Lookups:
    """Each of NAMES is a method. `marked` has the ids that a selection means when it is `marked`.

    No answer has anything of a removed document, not even at a step from before its removal. Without
    `quotes`, none has a description that is taken from a text. The trees of `history` and `at` are
    censored; what is read from their steps must go through `censor`.
    """

    def __init__(self, history: History, marked: Sequence[Hashable] = (), *, quotes: bool = True) -> None:
        self.original = history
        self.censor = Censor(history)
        self.history = self._shown(history)
        self.marked = marked
        self._quotes = quotes
        self._survives = traces.surviving(history)
        self._visited: dict[int, tuple[History, History]] = {}  # each as it was, and as it is shown
        # Turning a page asks the same again.
        self._found = lru_cache(1)(_with_every_word)
        self._typical = lru_cache(1)(_by_similarity)

    def answer(self, name: str, ask: Json) -> Any:
        """Answer a look-up as the browser words it."""
        if "selection" in ask:
            ask = ask | {"selection": Selection(**ask["selection"])}
        return getattr(self, name)(**ask)

    def ids(self, selection: Selection) -> list[Hashable]:
        """The ids of the selected documents. An empty selection has none, though it is listed as the root."""
        if selection.node is not None or selection.query or selection.rows:
            return self.at(selection.step).tree.corpus.ids(self.rows(selection))
        return list(self.marked) if selection.marked else []

    def at(self, step: int) -> History:
        """The history at a step, reached from the nearest that is at hand, as scrubbing goes step by step."""
        at_hand = {**self._visited, self.original.position: (self.original, self.history)}
        nearest = min(at_hand, key=lambda position: abs(position - step))
        original, shown = at_hand[nearest]
        if nearest != step:
            original = original.at(step)
            shown = self._shown(original)
            self._visited[step] = original, shown
            if len(self._visited) > KEPT_TREES:
                del self._visited[max(self._visited, key=lambda kept: abs(kept - step))]
        return shown

    def _shown(self, history: History) -> History:
        return replace(history, tree=self.censor.tree(history.tree))

    def summary(self) -> list[str]:
        """The sentences on the last step, without its news: the picture is not to wait for that test."""
        before = census(self.history.steps, self.history.position - 1).nodes
        [step] = self.censor.steps([self.history.last], before)
        return list(map(str, step.summary))

    def rows(self, selection: Selection) -> np.ndarray:
        """The ticked documents; or else the node's subset, among any that were found or marked."""
        tree = self.at(selection.step).tree
        if selection.rows:
            rows = _among(np.array(selection.rows, np.int32), tree.rows())  # some may have come later
        elif selection.marked:
            rows = _among(rows_of(tree, list(self.marked)), self._subset(selection))
        elif selection.query:
            rows = _among(self._search(selection).rows, self._subset(selection))
        else:
            rows = self._subset(selection)
        return rows[self._survives[rows]]

    def _search(self, selection: Selection) -> Found:
        """An earlier step shows only documents that the present has too, so one search serves them all."""
        return self._found(self.at(max(selection.step, self.history.position)).tree, selection.query)

    def _sought(self, selection: Selection) -> list[Json]:
        if not selection.query:
            return []
        names = [record.name for record in self.at(selection.step).tree.nodes.values()]
        return sought(self.history.tree, self._search(selection).words, names)

    def typical(self, step: int, node: int) -> np.ndarray:
        """The rows under a node, the most like its centroid first."""
        rows = self._typical(self.at(step).tree, node)
        return rows[self._survives[rows]]

    def first_fresh(self, at: int) -> int:
        """The first of the rows that a step's batch brought; past the last row if it brought none."""
        step = self.history.steps[at]
        brought = len(step.part or ()) if step.kind == "add" else 0
        return len(self.at(at).tree.corpus) - brought

    def _subset(self, selection: Selection) -> np.ndarray:
        if selection.subset in ARRIVALS:
            rows, _ = self._arrived(selection)
            return rows
        tree, node = self.at(selection.step).tree, selection.under
        rows = tree.rows(node) if node in tree.nodes else NO_ROWS
        if selection.subset == "own":
            return rows[tree.placed[rows] == node]
        return rows if selection.subset == "all" else rows[rows >= self.first_fresh(selection.step)]

    def _arrived(self, selection: Selection) -> tuple[np.ndarray, np.ndarray]:
        """The rows that were closest to the node or, if none was, to one under it; and their placements.

        The farthest come first.
        """
        step, node = self.history.steps[selection.step], selection.under
        placements = step.placements
        if placements is None:
            return NO_ROWS, NO_ROWS
        found = arrivals(step, node)
        if not len(found):
            before = census(self.history.steps, selection.step - 1)
            under = [other for other in before.nodes if node in (ROOT, *before.lineage(other))]
            found = np.flatnonzero(np.isin(placements.closest, under))
        if selection.subset in STANDINGS:
            found = found[placements.standing[found] == STANDINGS.index(selection.subset)]
        found = found[np.argsort(placements.similarity[found], kind="stable")]
        return placements.rows[found], found

    def scene(self, step: int) -> Json:
        return scene(self.at(step), self.censor)

    def story(self, step: int) -> Json:
        return story(self.at(step), self.censor)

    def details(self, step: int, node: int) -> Json:
        after = self.at(step).tree
        before = partial(self._tree_at, max(step - 1, 0))
        return details(node, self.history.steps[step], after, before, quotes=self._quotes)

    def _tree_at(self, step: int) -> Tree:
        return self.at(step).tree

    def shading(self, step: int, column: str) -> Json:
        tree = self.at(step).tree
        name = metadata.columns(self.history.tree).get(column)
        return metadata.shading(tree, name, among=self._survives[: len(tree.corpus)])

    def growth(self) -> list[Json]:
        return growth(self.history)

    def trends(self, step: int) -> Json:
        return trends(self.at(step))

    def curves(self, step: int, nodes: list[int]) -> Json:
        return curves(self.at(step), nodes, self._survives)

    def find(self, selection: Selection) -> Json:
        rows = self.rows(selection)
        counts = tally(self.at(selection.step).tree.placed[rows])
        return {"total": len(rows), "counts": counts, "sought": self._sought(selection)}

    def documents(self, selection: Selection, start: int, count: int) -> Json:
        tree, rows = self.at(selection.step).tree, self.rows(selection)
        placements = self.history.steps[selection.step].placements
        first_fresh = self.first_fresh(selection.step)
        judged: dict[int, Json] = {}
        if selection.subset in ARRIVALS and placements is not None:
            arrived, positions = self._arrived(selection)
            shown = np.isin(arrived, rows[start : start + count])
            judged = dict(zip(arrived[shown].tolist(), dots(placements, positions[shown]), strict=True))
        elif len(rows) and not (selection.query or selection.marked or selection.rows):
            rows = _among(self.typical(selection.step, selection.under), rows)
        page = rows[start : start + count]
        excerpts = pc.utf8_slice_codeunits(tree.corpus.texts(page), 0, EXCERPT).to_pylist()
        documents = [
            {
                "row": row,
                "id": str(id),
                "excerpt": text,
                "node": int(tree.placed[row]),
                "fresh": row >= first_fresh,
                "judged": judged.get(row),
            }
            for row, id, text in zip(page.tolist(), tree.corpus.ids(page), excerpts, strict=True)
        ]
        return {"total": len(rows), "documents": documents, "sought": self._sought(selection)}

    def document(self, step: int, row: int) -> Json:
        if not self._survives[row]:
            raise ValueError("This document has been removed.")
        corpus = self.at(step).tree.corpus
        text = corpus.texts(np.array([row]))[0].as_py()
        if len(text) > LONGEST_TEXT:
            text = f"{text[:LONGEST_TEXT]}… (and {len(text) - LONGEST_TEXT:,} more characters)"
        cells = {str(name): metadata.plain(column)[0] for name, column in corpus.metadata.take([row]).items()}
        return {
            "text": text,
            "fields": [[name, str(cell)] for name, cell in cells.items() if cell is not None],
        }

    def table(self, selection: Selection, start: int, count: int) -> Json:
        tree, rows = self.at(selection.step).tree, self.rows(selection)
        page = rows[start : start + count]
        homes = tree.placed[page].tolist()
        names = [
            name for name in metadata.columns(self.history.tree).values() if name in tree.corpus.metadata
        ]
        fields = tree.corpus.metadata.take(page)[names]
        columns = [
            [str(id) for id in tree.corpus.ids(page)],
            homes,
            [tree.nodes[node].name for node in homes],
            tree.corpus.texts(page).to_pylist(),
            *(metadata.plain(column) for _, column in fields.items()),
        ]
        header = ["id", "node", "topic", "text", *map(str, names)]
        return {"total": len(rows), "header": header, "rows": list(zip(*columns, strict=True))}


def _with_every_word(tree: Tree, query: str) -> Found:
    """Partial matches would light the whole tree."""
    return search(tree, query, every_term=True)


def _among(ordered: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return ordered[np.isin(ordered, rows)]


def _by_similarity(tree: Tree, node: int) -> np.ndarray:
    if not len(rows := tree.rows(node)):
        return rows
    [similarities] = tree.stats.similarities([node], [rows])
    return rows[np.argsort(-similarities, kind="stable")]
