"""The first level, after a fit on everything and after a stream.

python benchmarks/main_topics.py [corpus] [--classes field] [--seeds 3]

The stream follows the corpus's `batch` column; without one it is a fifth, then eight tenths.
"""

import numpy as np
import pandas as pd
from harness import arguments, load
from sklearn.metrics import adjusted_mutual_info_score

from tie_widget import Taxonomy


def first_level(tax: Taxonomy, classes: pd.Series) -> dict[str, float]:
    """`classes` is in the documents' order of arrival."""
    main_of = {}
    for node, row in tax.nodes.sort_values("depth").iterrows():
        main_of[node] = node if row["depth"] <= 1 else main_of[row["parent"]]
    shares = tax.nodes.query("depth == 1 and name != '(no usable words)'")["size"] / len(classes)
    return {
        "main topics": len(shares),
        "largest": shares.max(),
        "under 1%": (shares < 0.01).sum(),
        "AMI": adjusted_mutual_info_score(classes, tax.documents["node"].map(main_of)),
    }


def streamed(docs: pd.DataFrame, seed: int) -> Taxonomy:
    base, *batches = (batch["text"].tolist() for _, batch in docs.groupby("batch"))
    tax = Taxonomy(random_state=seed).fit(base)
    for batch in batches:
        tax.add(batch)
    return tax


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    args = parser.parse_args()
    docs = load(args)
    if "topic" not in docs:
        parser.error("this needs a column of known classes: name it with --classes")
    if "batch" not in docs:
        docs["batch"] = np.maximum(10 * np.arange(len(docs)) // len(docs) - 1, 0)
    arrived = docs.sort_values("batch", kind="stable")["topic"]
    seeds = range(args.seeds)
    runs = {
        "fit": [
            first_level(Taxonomy(random_state=seed).fit(docs["text"].tolist()), docs["topic"])
            for seed in seeds
        ],
        "stream": [first_level(streamed(docs, seed), arrived) for seed in seeds],
    }
    print(pd.DataFrame({when: pd.DataFrame(rows).mean() for when, rows in runs.items()}).round(3).to_string())
