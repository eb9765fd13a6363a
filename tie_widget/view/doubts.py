"""The least sure documents, as the explorer asks about them."""

from ..coding.categories import category_of
from ..engine import coding
from ..tree.node import OUTSIDE
from ..tree.tree import Tree
from .source import Json

AT_ONCE = 20  # documents between two trainings: fewer learn from each answer sooner, and wait more often
LONGEST_TEXT = 3_000  # characters


def doubts(tree: Tree, seen: list[int]) -> Json:
    """Some documents that were not `seen`, each with its likeliest categories; and all the categories."""
    rows, decisions = coding.least_sure(tree, AT_ONCE, without=seen)
    names, category = coding.category_names(tree), category_of(tree)
    if (category == OUTSIDE).all():
        names = names[names.index.isin(tree.holders())]
    documents = [
        {
            "row": row,
            "text": text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…",
            "likeliest": [int(node) for node in (first, second) if node in names.index],
            "confidence": float(confidence),
        }
        for row, text, first, second, confidence in zip(
            rows.tolist(),
            tree.corpus.texts(rows).to_pylist(),
            decisions.category,
            decisions.runner_up,
            decisions.confidence,
            strict=True,
        )
    ]
    return {
        "documents": documents,
        "categories": list(names.sort_values(key=lambda name: name.str.casefold()).items()),
    }
