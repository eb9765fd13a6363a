"""From 400 labelled rows and 3,000 without labels: how well are later rows coded, and what do answers gain?

python benchmarks/coding.py tickets-5k.parquet --encoder all-MiniLM-L6-v2
"""

import copy

import numpy as np
import pandas as pd
from harness import arguments, load

from tie_widget import Taxonomy

LABELLED, UNLABELLED, TESTED, BATCH = 400, 3000, 1000, 500
ROUNDS, ANSWERS = 5, 20


def answer(tax: Taxonomy, truth: pd.Series) -> None:
    """Assign these documents to their classes, as a person would."""
    for name, rows in truth.groupby(truth):
        categories = tax.nodes.query("pinned")["name"]
        if name in categories.to_numpy():
            tax.assign(rows.index, int(categories.eq(name).idxmax()))
        else:
            tax.make_topic(str(name), ids=rows.index, gather=False)


def one_draw(docs: pd.DataFrame, seed: int, encoder: str | None) -> dict[str, float]:
    """A tenth of the classes is kept out altogether, to stand for rows that fit no category."""
    rng, classes = np.random.default_rng(seed), np.sort(docs["topic"].unique())
    is_foreign = docs["topic"].isin(rng.choice(classes, max(1, len(classes) // 10), replace=False))
    known = docs[~is_foreign].sample(frac=1, random_state=seed).reset_index(drop=True)
    texts, truth, tested = known["text"], known["topic"], known[-TESTED:]
    end = min(LABELLED + UNLABELLED, len(known) - TESTED)

    def accuracy(tax: Taxonomy) -> float:
        return float((tax.classify(tested["text"])["category"] == tested["topic"]).mean())

    tax = Taxonomy(encoder=encoder).fit(texts[:LABELLED].tolist(), categories=truth[:LABELLED].tolist())
    before = accuracy(tax)
    for start in range(LABELLED, end, BATCH):
        tax.add(texts[start : min(start + BATCH, end)].tolist())
    coded = tax.classify(tested["text"])
    gaps = (coded["category"] == tested["topic"]) - coded["confidence"]

    by_chance, by_doubt = copy.copy(tax), copy.copy(tax)
    answer(by_chance, truth[LABELLED:end].sample(ROUNDS * ANSWERS, random_state=seed))
    for _ in range(ROUNDS):
        answer(by_doubt, truth[by_doubt.least_sure(ANSWERS).index])
    return {
        "before": before,
        "after": accuracy(tax),
        "cross-validated": tax.error_report().accuracy,
        "calibration error": gaps.groupby(pd.qcut(coded["confidence"].rank(method="first"), 5, labels=False))
        .mean()
        .abs()
        .mean(),
        "known refused": 1 - coded["fits"].mean(),
        "foreign refused": 1 - tax.classify(docs["text"][is_foreign][:TESTED])["fits"].mean(),
        "100 random answers": accuracy(by_chance),
        "100 least sure": accuracy(by_doubt),
    }


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--encoder", help="a model's name or folder")
    parser.add_argument("--draws", type=int, default=3)
    args = parser.parse_args()
    docs = load(args)
    draws = pd.DataFrame([one_draw(docs, seed, args.encoder) for seed in range(args.draws)])
    print(draws.mean().round(3).to_string())
