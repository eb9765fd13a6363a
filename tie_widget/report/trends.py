"""A comparison as a table, with a row for every topic."""

import numpy as np
import pandas as pd

from ..tree.node import ROOT
from ..tree.tree import Tree
from ..trends.findings import Comparison
from ..trends.periods import Periods
from ..trends.shares import as_shares, counts, shares
from . import news
from .quoting import quotes, representative, typical_by_node
from .tables import SEPARATOR, paths

FEW_EXPECTED = 5  # a topic with fewer documents than this, seen and expected, can show next to nothing


def trends(tree: Tree, comparison: Comparison) -> pd.DataFrame:
    """The findings first, and then the other topics by their surplus."""
    sides = comparison.sides
    period = shares(tree, _as_one_period(sides.rows))
    usual = as_shares(counts(tree, _as_one_period(sides.others)))[0]
    table = pd.DataFrame(
        {
            "name": {node: record.name for node, record in tree.nodes.items()},
            "verdict": "steady",
            "count": period.count[0],
            "expected": usual * len(sides.rows),
            "share": period.share[0],
            "low": period.low[0],
            "high": period.high[0],
            "usual": usual,
            "p": 1.0 if comparison.tested else np.nan,
            "distinct": period.distinct[0],
        }
    ).drop(ROOT)
    for finding in comparison.findings:
        table.loc[finding.node, ["verdict", "p"]] = finding.verdict, finding.p
    if comparison.runner_up is not None:
        table.loc[comparison.runner_up.node, "p"] = comparison.runner_up.p

    found = [finding.node for finding in comparison.findings]
    by_surplus = (table["expected"] - table["count"]).sort_values(kind="stable").index
    table = table.loc[[*found, *(node for node in by_surplus if node not in found)]].rename_axis("node")
    path_of = paths(tree)
    table = table.assign(
        note=_notes(tree, comparison, table),
        path=[SEPARATOR.join(path_of[node]) for node in table.index],
        of=sides.name,
    ).join(_examples(tree, comparison))
    table.attrs["summary"] = " ".join(map(str, news.sentences(tree, comparison)))
    return table


def _as_one_period(rows: np.ndarray) -> Periods:
    return Periods(rows, np.zeros(len(rows), int), pd.RangeIndex(1), in_time=False)


def _examples(tree: Tree, comparison: Comparison) -> pd.DataFrame:
    """For each node, quotes from the period, and their ids."""
    period = comparison.sides.rows
    by_node = typical_by_node(tree, period)
    for finding in comparison.findings:
        by_node[finding.node] = representative(tree, finding, period).tolist()
    quoted = np.array(sorted({row for rows in by_node.values() for row in rows}), np.int32)
    columns = {}
    for name, values in ("examples", quotes(tree, quoted)), ("example_ids", tree.corpus.ids(quoted)):
        value_of = dict(zip(quoted.tolist(), values, strict=True))
        columns[name] = {node: [value_of[row] for row in rows] for node, rows in by_node.items()}
    return pd.DataFrame(columns)


def _notes(tree: Tree, comparison: Comparison, table: pd.DataFrame) -> pd.Series:
    """Why a topic is steady, where its counts may suggest otherwise."""
    notes = pd.Series("", table.index, object)
    too_few = table[["count", "expected"]].max(axis=1) < FEW_EXPECTED
    notes[too_few | (not comparison.tested)] = "too few to tell"
    notes[table["count"] >= 2 * table["distinct"] + FEW_EXPECTED] = "mostly copies, which count once"
    for finding in reversed(comparison.findings):
        name = tree.nodes[finding.node].name
        notes[list(tree.lineage(finding.node))[1:-1]] = f"holds “{name}”, which is {finding.verdict}"
        notes[tree.subtree(finding.node)[1:]] = f"part of “{name}”, which is {finding.verdict}"
    return notes.where(table["verdict"] == "steady", "")
