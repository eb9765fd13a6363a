"""Each finding of the two papers, tested on results of our own.

A finding is a set of comparisons, each paired by draw. One counts only if the 95% interval of its mean
difference leaves out zero, so with a single draw nothing does.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from .evolving import REGENERATE
from .result import Result, columns_after

PAPERS_GENERATORS = ("average", "bisecting")
QUALITY = ("LF", "HF")
TIME = ("seconds",)
AS_TIMES = "{:.1f} to {:.1f} times"
AS_PERCENT = "{:.0%} to {:.0%}"


class Claim(NamedTuple):
    claim: str
    measured: str
    verdict: str


def tie_claims(evolution: Result, linkages: Result, sensitivity: Result) -> pd.DataFrame:
    """Test each finding of the TIE paper (Irfan et al. 2018) on the results of its three experiments.

    Parameters
    ----------
    evolution, linkages, sensitivity : Result
        What the functions of these names gave, with a reference and at least the paper's methods: the
        generators "average" and "bisecting", the policy "tie", and the three linkages.

    Returns
    -------
    DataFrame
        A row for each `claim`, with what was `measured`. The `verdict` is "holds", "partly (k of n)",
        "does not hold" or "no clear difference". With a single draw, nothing is clear.

    Examples
    --------
    >>> from tie_widget import datasets, experiments
    >>> lesson, generators = datasets.lesson(), ["average", "bisecting"]
    >>> claims = tie_claims(
    ...     experiments.evolution(lesson, generators=generators, base=12, batches=[6], draws=1),
    ...     experiments.linkages(lesson, size=12, draws=1),
    ...     experiments.sensitivity(lesson, bases=[12, 18], batches=[3, 9], draws=1),
    ... )
    >>> claims.loc[0, ["claim", "verdict"]].tolist()
    ['Evolving is faster than regenerating', 'no clear difference']
    """
    if "LF" not in evolution.runs:
        raise ValueError("The TIE paper's findings are about LF and HF, which need reference=.")
    after_base = evolution.runs[evolution.runs["documents"] > evolution.runs["documents"].min()]
    evolved = _by_draw(after_base, "method", "tie")
    rebuilt = _by_draw(after_base, "method", REGENERATE)
    both = pd.concat({"tie": evolved, REGENERATE: rebuilt}, axis=1).swaplevel(0, 1, axis=1)
    return _table(
        [
            *_on_evolving(evolved, rebuilt),
            Claim(
                "Lexical scores are above hierarchical ones", _means(both), _verdict(both["LF"] - both["HF"])
            ),
            *_on_linkages(linkages.runs),
            *_on_generators(both),
            *_on_sizes(sensitivity.runs),
        ]
    )


def dynamic_claims(comparison: Result) -> pd.DataFrame:
    """Test how Jayabharathy and Kanmani (2014) rank the methods, on the trees after the last insertion.

    Parameters
    ----------
    comparison : Result
        What `comparison` gave. A pair that the paper ranks is left out unless both were run.

    Returns
    -------
    DataFrame
        As from `tie_claims`. `measured` is how far the first method is ahead of the second on the paper's
        two measures, in percent.

    Examples
    --------
    >>> from tie_widget import datasets, experiments
    >>> result = experiments.comparison(
    ...     datasets.lesson(), classes="subject", policies=["tmardc", "ica"], base=12, inserted=[6], orders=1
    ... )
    >>> dynamic_claims(result)["claim"].tolist()
    ['tmardc is ahead of ica']
    """
    last = comparison.runs[comparison.runs["inserted"] == comparison.runs["inserted"].max()]
    scores = last.pivot_table(["flat F", "purity"], "draw", "policy").swaplevel(axis=1)
    present = list(last["policy"].unique())
    conceptual = [name for name in present if name.startswith(("ccmardc", "ccfica"))]
    pairs = [("tmardc", other) for other in ("shc", "eshc", "ica")]
    pairs += [(one, other) for other in ("cba", "tmardc") for one in conceptual]
    claims = []
    for one, other in pairs:
        if one in present and other in present:
            lead = scores[one].mean() / scores[other].mean() - 1
            measured = f"flat F {lead['flat F']:+.0%}, purity {lead['purity']:+.0%}"
            claims.append(
                Claim(f"{one} is ahead of {other}", measured, _verdict(scores[one] - scores[other]))
            )
    return _table(claims)


def _on_evolving(evolved: pd.DataFrame, rebuilt: pd.DataFrame) -> Iterator[Claim]:
    ratio = evolved / rebuilt
    speed = 1 / ratio["seconds"]
    yield _exceeds("Evolving is faster than regenerating", speed, 1, AS_TIMES)
    yield _exceeds("It is at least 2.8 times as fast", speed, 2.8, AS_TIMES)
    yield _exceeds("It keeps over 90% of regeneration's LF", ratio["LF"], 0.9, AS_PERCENT)
    yield _exceeds("It keeps over 80% of regeneration's HF", ratio["HF"], 0.8, AS_PERCENT)
    yield _ahead("Regenerating gives the better quality", rebuilt, evolved)
    yield _exceeds("Evolving has the higher r_QT at every batch", ratio.filter(like="r_QT"), 1, AS_TIMES)


def _on_linkages(runs: pd.DataFrame) -> Iterator[Claim]:
    lf = runs.pivot(index="draw", columns="generator", values="LF")
    for one, other in ("average", "complete"), ("complete", "single"):
        yield Claim(
            f"{one.capitalize()} linkage is ahead of {other}",
            f"LF {lf[one].mean():.3f} against {lf[other].mean():.3f}",
            _verdict((lf[one] - lf[other]).to_frame()),
        )


def _on_generators(by_draw: pd.DataFrame) -> Iterator[Claim]:
    average = by_draw.xs("average", axis=1, level="generator")
    bisecting = by_draw.xs("bisecting", axis=1, level="generator")
    yield _ahead("Average linkage is ahead of bisecting k-means", average, bisecting)
    yield _ahead("Average linkage takes longer than bisecting k-means", average, bisecting, TIME)


def _on_sizes(runs: pd.DataFrame) -> Iterator[Claim]:
    fewest, most = runs["documents"].min(), runs["documents"].max()
    growing_base = _by_draw(runs, "varied", "base")
    growing_batch = _by_draw(runs, "varied", "batch")
    small = growing_base.xs(fewest, axis=1, level="documents")
    large_base = growing_base.xs(most, axis=1, level="documents")
    large_batch = growing_batch.xs(most, axis=1, level="documents")
    yield _ahead("A small base evolves better than a large one", small, large_base)
    yield _ahead("A small batch evolves better than a large one", small, large_batch)
    yield _ahead("A large base does less harm than a large batch", large_base, large_batch)
    yield _ahead("A large batch costs more time than a large base", large_batch, large_base, TIME)


def _by_draw(runs: pd.DataFrame, column: str, value: str) -> pd.DataFrame:
    """The runs with this value: a row for each draw, and a column for each measure, generator and size."""
    own = runs[(runs[column] == value) & runs["generator"].isin(PAPERS_GENERATORS)]
    if own["generator"].nunique() < len(PAPERS_GENERATORS):
        raise ValueError(f"The findings need runs of {value!r} with the generators {PAPERS_GENERATORS}.")
    return own.pivot(index="draw", columns=["generator", "documents"], values=columns_after(own, "documents"))


def _ahead(claim: str, one: pd.DataFrame, other: pd.DataFrame, measures: Sequence[str] = QUALITY) -> Claim:
    """The claim that `one` is above `other` on all these measures."""
    measured = f"{_means(one, measures)} against {_means(other, measures)}"
    return Claim(claim, measured, _verdict((one - other)[list(measures)]))


def _exceeds(claim: str, ratios: pd.DataFrame, least: float, form: str) -> Claim:
    """The claim that every column is above `least`. `form` shows the lowest and the highest mean."""
    means = ratios.mean().replace(np.inf, np.nan)
    return Claim(claim, form.format(means.min(), means.max()), _verdict(ratios - least))


def _means(by_draw: pd.DataFrame, measures: Sequence[str] = QUALITY) -> str:
    return ", ".join(f"{name} {by_draw[name].mean(axis=None):.3f}" for name in measures)


def _verdict(leads: pd.DataFrame) -> str:
    """`leads` has a row for each draw and a column for each comparison; a finding says that all are positive.

    >>> _verdict(pd.DataFrame({"clear": [1.0, 1.1, 1.2], "noisy": [3.0, -2.0, 1.0]}))
    'partly (1 of 2)'
    """
    margin = stats.t.ppf(0.975, len(leads) - 1) * leads.sem()
    confirmed = np.count_nonzero(leads.mean() > margin)
    refuted = np.count_nonzero(leads.mean() < -margin)
    if confirmed == leads.shape[1]:
        return "holds"
    if confirmed:
        return f"partly ({confirmed} of {leads.shape[1]})"
    return "does not hold" if refuted else "no clear difference"


def _table(claims: Iterable[Claim]) -> pd.DataFrame:
    return pd.DataFrame(list(claims), columns=list(Claim._fields))
