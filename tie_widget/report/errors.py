"""How often coding is wrong."""

import math

import numpy as np
import pandas as pd

from ..tree.sentences import plural
from .news import percent

SHARES_CHECKED = np.arange(0, 100, 5) / 100
SHARE_QUOTED = 0.2
CONFUSIONS_QUOTED = 3
NO_CATEGORY = "(none)"


class ErrorReport:
    """How well documents with known labels were coded. `Taxonomy.error_report` makes one.

    It prints as a few plain sentences. `Taxonomy.plot.errors(report)` draws it.

    Attributes
    ----------
    accuracy : float
        The share of the documents that got their own label.
    interval : (float, float)
        Wilson's 95% interval for that share.
    categories : DataFrame
        By category, the worst recall first: the `documents` that have the label, how many were `coded` so,
        `precision` (the share of those that is right; NaN if there are none) and `recall` (the share of its
        documents that were found).
    confusions : DataFrame
        The commonest first: a `label`, the `category` that was given instead, and how many `documents`.
    checking : DataFrame
        By the share of documents that a person checks, the least sure first: the confidence `threshold` under
        which they lie, the `accuracy` of those that are not checked, and the `overall` accuracy once the
        checked ones have been put right.
    documents : DataFrame
        By id: `text`, `label`, `category`, `confidence`, and whether it is `right`.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> tax = Taxonomy().fit(["red apples", "late trains"], categories=["Fruit", "Rail"])
    >>> report = tax.error_report(["ripe apples", "apple trains late"], categories=["Fruit", "Fruit"])
    >>> report.accuracy, report.confusions.values.tolist()
    (0.5, [['Fruit', 'Rail', 1]])
    """

    def __init__(
        self,
        documents: pd.DataFrame,
        *,
        cross_validated: bool,
        learnt: int = 0,
        unknown: int = 0,
        assigned: int = 0,
    ) -> None:
        from scipy.stats import binomtest

        self.documents = documents
        self._cross_validated = cross_validated
        self._learnt, self._unknown, self._assigned = learnt, unknown, assigned
        right = documents["right"]
        self.accuracy = float(right.mean())
        interval = binomtest(int(right.sum()), len(right)).proportion_ci(method="wilson")
        self.interval = float(interval.low), float(interval.high)
        self.categories = _by_category(documents)
        self.confusions = _confusions(documents)
        self.checking = _checking(documents)

    def __repr__(self) -> str:
        tested = plural(len(self.documents), "labelled document")
        accuracy, low, high = map(percent, (self.accuracy, *self.interval))
        how = ", each coded without its own label" if self._cross_validated else ""
        lines = [f"{accuracy} right (95% interval {low} to {high}) on {tested}{how}."]
        if len(self.confusions):
            checked = self.checking.loc[SHARE_QUOTED]
            lines.append(
                f"If a person checks the least sure {SHARE_QUOTED:.0%} (confidence under "
                f"{checked['threshold']:.2f}), the rest are {percent(checked['accuracy'])} right."
            )
            commonest = self.confusions.head(CONFUSIONS_QUOTED).to_numpy()
            mistakes = (
                f"“{label}” coded as “{category}” ({count:,})" for label, category, count in commonest
            )
            lines.append(f"Commonest mistakes: {'; '.join(mistakes)}.")
        if self._cross_validated and (lone := int((self.categories["documents"] == 1).sum())):
            lines.append(f"Categories with only one label, which cannot be found without it: {lone:,}.")
        if self._unknown:
            lines.append(f"Counted as wrong: {plural(self._unknown, 'document')} of unknown categories.")
        if self._assigned:
            lines.append(
                f"Not tested, as no fair sample: {plural(self._assigned, 'document')} that you assigned."
            )
        if self._learnt:
            lines.append(f"Left out: {plural(self._learnt, 'document')} that the taxonomy has learnt from.")
        return "\n".join(lines)


def _by_category(documents: pd.DataFrame) -> pd.DataFrame:
    labelled = documents.groupby("label")["right"]
    coded = documents.groupby("category")["right"]
    table = pd.DataFrame(
        {
            "documents": labelled.size(),
            "coded": coded.size(),
            "precision": coded.mean(),
            "recall": labelled.mean(),
        }
    )
    counts = ["documents", "coded"]
    table[counts] = table[counts].fillna(0).astype(int)
    return table.rename_axis("category").sort_values(["recall", "documents"], ascending=[True, False])


def _confusions(documents: pd.DataFrame) -> pd.DataFrame:
    wrong = documents.loc[~documents["right"], ["label", "category"]].fillna(NO_CATEGORY)
    counts = wrong.groupby(["label", "category"]).size().sort_values(ascending=False, kind="stable")
    return counts.reset_index(name="documents")


def _checking(documents: pd.DataFrame) -> pd.DataFrame:
    ranked = documents.sort_values("confidence", kind="stable")
    rows = []
    for share in SHARES_CHECKED:
        rest = ranked.iloc[math.floor(share * len(ranked) + 1e-9) :]
        wrong = (~rest["right"]).sum()
        rows.append((rest["confidence"].iloc[0], rest["right"].mean(), 1 - wrong / len(ranked)))
    return pd.DataFrame(rows, pd.Index(SHARES_CHECKED, name="checked"), ["threshold", "accuracy", "overall"])
