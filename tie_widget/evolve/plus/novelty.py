"""Notice when documents bring a vocabulary of their own, as another language does."""

import numpy as np

from ...tree.tree import Tree
from . import tuning


def unweighed_share(tree: Tree) -> float:
    """The share of all words that are of terms which the weights take for rare, and which no longer are.

    It is 0 unless the batch itself is rich in such terms, so that a usual batch costs only its own size.
    """
    tokens, term_of = tree.wording.tokens, tree.wording.vocabulary.term_of
    weighed = len(tree.space.ranks)  # terms are numbered as they arrive
    in_batch = term_of[tokens[slice(tree.corpus.starts[-2], len(tokens))].indices]
    if np.count_nonzero(in_batch >= weighed) <= tuning.UNUSUAL_BATCH * len(in_batch):
        return 0.0
    since = term_of[tokens[slice(tree.basis.rows, len(tokens))].indices]
    uses = np.bincount(since[since >= weighed] - weighed)
    return float(
        uses[uses >= tuning.RECURRING].sum() / tokens.lengths(tree.rows()).sum().clip(min=len(since))
    )
