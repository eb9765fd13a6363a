"""Hold `Change.rebuild_advised` against the loss that a rebuild makes good, after each batch of a stream.

python benchmarks/advice.py [corpus]

The loss is the share of a fresh fit's F-measure that the evolved tree lacks. There are two streams: the
corpus as it is, and one in which the classes arrive one after another, with some overlap.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from harness import arguments, f_measure, load

from tie_widget import Taxonomy
from tie_widget.policies import Placements, Policy, Tree, operators

FITS = 2
OVERLAP = 0.4  # of the drifting stream, over which each class is spread


class Nearest(Policy):
    """Only ever assigns to the nearest leaf."""

    def evolve(self, tree: Tree, rows: np.ndarray) -> Placements:
        placements = self.place(tree, rows)
        for node, at in placements.by_node():
            operators.merge_doc(tree, node, rows[at], "The nearest leaf.")
        return placements


def drifting(docs: pd.DataFrame) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    classes, names = pd.factorize(docs["topic"])
    return docs.iloc[np.argsort(rng.random(len(names))[classes] + OVERLAP * rng.random(len(docs)))]


def cases(docs: pd.DataFrame) -> Iterator[tuple[float, bool]]:
    """After each batch under each policy: the loss, and the advice."""
    texts, classes = docs["text"].tolist(), docs["topic"].reset_index(drop=True)
    base, *ends = np.linspace(len(docs) // 3, len(docs), 9).astype(int).tolist()
    evolving = [Taxonomy(policy=policy).fit(texts[:base]) for policy in ("tie+", "tie", Nearest())]
    for end in ends:
        fits = (Taxonomy(random_state=seed).fit(texts[:end]) for seed in range(FITS))
        fresh = float(np.mean([f_measure(fit, classes[:end]) for fit in fits]))
        for tax in evolving:
            change = tax.add(texts[len(tax.labels_) : end])
            yield 1 - f_measure(tax, classes[:end]) / fresh, change.rebuild_advised


if __name__ == "__main__":
    docs = load(arguments(__doc__).parse_args())
    found = pd.DataFrame([*cases(docs), *cases(drifting(docs))], columns=["loss", "advised"])
    bands = pd.cut(found["loss"], [-np.inf, 0.05, 0.1, 0.15, 1])
    print(found.groupby(bands, observed=False)["advised"].agg(cases="size", advised="sum"))
