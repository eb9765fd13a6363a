"""Whatever the documents and their columns, the tables add up and the views can be drawn."""

import warnings

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.trends.themes import documents, word
from tie_widget import Taxonomy

KINDS = {
    "themed": lambda count, seed: documents(count, seed, {seed % 3: 3, 4: 1})["text"],
    "copies": lambda count, seed: [word(seed % 3, 0)] * count,
    "unrelated": lambda count, seed: [word(seed % 14, number) for number in range(count)],
    "wordless": lambda count, seed: ["the"] * count,
}
VALUES = [
    ["2025-01-05", "2025-03-20", "", None],
    [pd.Timestamp("2025-01-05", tz="UTC"), pd.Timestamp("2024-02-01", tz="UTC"), pd.NaT],
    [2024.0, 2025.0, np.nan],
    [True, False],
    ["a", "Week 10", "Week 2", None],
]
BATCHES = st.lists(st.tuples(st.sampled_from(list(KINDS)), st.integers(1, 45)), min_size=1, max_size=3)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(BATCHES, st.sampled_from(VALUES), st.sampled_from([None, "column"]), st.booleans())
def test_the_figures_agree_with_counts(tmp_path_factory, batches, values, by, removes):
    tax = Taxonomy()
    with warnings.catch_warnings(action="ignore"):  # of repeated batches, and of too few documents
        for seed, (kind, count) in enumerate(batches):
            column = [values[row % len(values)] for row in range(count)]
            tax.partial_fit({"text": list(KINDS[kind](count, seed)), "column": column}, text="text")
        if removes:
            tax.remove(tax.documents.index[len(tax.documents) // 2 + 1 :])
        trends = tax.trends(by)
    counts = tax.counts(by)
    assert counts.loc[0].sum() == len(tax.documents)
    assert any((counts[column][trends.index] == trends["count"]).all() for column in counts)
    assert trends.eval("0 <= low <= share <= high <= 1 and distinct <= count").all()
    assert ((trends["p"] < 0.05) == (trends["verdict"] != "steady")).all()
    assert "nan" not in tax.report(tmp_path_factory.mktemp("report") / "report.html", by).read_text("utf-8")
    assert len(tax.plot.trends(by).data) <= 12
    assert all(map(str, tax.history))
