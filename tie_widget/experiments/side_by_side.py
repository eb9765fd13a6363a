"""The experiment of Jayabharathy and Kanmani (2014): all policies on the same documents, in many orders."""

import os
import time
import warnings
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise, product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import adjusted_rand_score

from ..datasets import Stream
from ..datasets.dictionaries import WORDNET
from ..evaluate.classes import f_measure, purity
from ..evaluate.hierarchy import Parents
from ..policies import NAMED
from ..progress import track
from ..taxonomy import Taxonomy
from . import figures
from .cba import cba, synonyms_and_hypernyms
from .draws import Pool, check_counts, named
from .evolving import REGENERATE, Run
from .result import Result

CBA = "cba"
INSERTED = (50, 150, 300, 500)


class _Stage(NamedTuple):
    """A method's tree after some of the new documents."""

    parents: "Parents[int]"
    placed: np.ndarray
    seconds: float  # to get here from the base


def comparison(
    corpus: Any,
    *,
    classes: str | Iterable[Hashable],
    text: Any = None,
    policies: Any = None,
    generator: Any = "bisecting",
    base: int = 200,
    inserted: Sequence[int] = INSERTED,
    draws: int = 2,
    orders: int = 3,
    wordnet: str | os.PathLike[str] = WORDNET,
    random_state: int = 0,
    **options: Any,
) -> Result:
    """Insert the same documents into the same base with each policy, and score the trees against classes.

    Parameters
    ----------
    corpus : Stream, or anything that `Taxonomy.fit` takes
        Each draw takes its documents from the whole of it, at random.
    classes : str or iterable
        The column of known classes, or a class for each document.
    text : str or list of str, optional
        The column of texts, as for `fit`.
    policies : list or mapping, optional
        Names or objects, or a mapping from names of your own to them. Two more names stand for starting
        afresh: "regenerate", and "cba", which needs WordNet. By default, all of them.
    generator : str or Generator, default "bisecting"
        What builds the base's tree.
    base : int, default 200
        How many documents the first tree has.
    inserted : sequence of int, default (50, 150, 300, 500)
        The tree is scored when so many new documents have arrived in all.
    draws : int, default 2
        How often to repeat it all on another base and other new documents.
    orders : int, default 3
        In how many different orders each draw's new documents arrive.
    wordnet : path, optional
        The folder of WordNet's files. By default, where Debian's wordnet-base puts them.
    random_state : int, default 0
        The same seed gives the same draws.
    **options
        For `Taxonomy`, such as `language=` or `encoder=`.

    Returns
    -------
    Result
        By `policy` and `inserted`, with the figures "end", "course" and, for several orders, "order".

    Examples
    --------
    >>> from tie_widget import datasets
    >>> result = comparison(
    ...     datasets.lesson(), classes="subject", policies=["tie", "ica"], base=12, inserted=[6, 12], draws=1
    ... )
    >>> result.measures
    ['F', 'flat F', 'purity', 'nodes', 'seconds', 'F across orders (σ)', 'agreement of orders (ARI)']
    """
    check_counts(base=base, inserted=inserted, draws=draws, orders=orders)
    pool = Pool.of(corpus, text, classes=classes)
    ends = [base + count for count in sorted(set(inserted))]
    if pool.classes is None:
        raise ValueError("F-measure and purity need classes=: a column's name, or a class for each document.")
    methods = named(every_method(wordnet) if policies is None else policies)
    runs = []
    for (name, method), draw in track(list(product(methods.items(), range(draws))), "Comparing policies"):
        drawn = pool.draw(ends[-1], random_state, draw)
        start = Taxonomy(generator=generator, random_state=random_state + draw, **options)
        start.fit(pool.texts[drawn[:base]])
        if draw == 0:  # so that no timing includes loading a module or preparing a dictionary
            next(_stages(method, start, pool.texts[drawn], [base + 1], wordnet))
        last_runs, placements = [], []
        for order in range(orders):
            arrival = np.random.default_rng([random_state, draw, order]).permutation(len(drawn) - base)
            positions = np.concatenate([drawn[:base], drawn[base:][arrival]])
            stages = _stages(method, start, pool.texts[positions], ends, wordnet)
            for end, stage in zip(ends, stages, strict=True):
                run = {"policy": name, "inserted": end - base, "draw": draw, "order": order}
                runs.append(run | _measured(stage, pool.classes[positions[:end]]))
            # Only at the end have all orders seen the same documents.
            last_runs.append(runs[-1])
            placements.append(stage.placed[base:][arrival.argsort()])
        if orders > 1:
            across_orders = _across_orders(last_runs, placements)
            for run in last_runs:
                run.update(across_orders)
    return Result(pd.DataFrame(runs), ("policy", "inserted"), figures.of_policies)


def replay(
    stream: Stream,
    *,
    classes: str,
    policies: Any = tuple(NAMED),
    generator: Any = "bisecting",
    **options: Any,
) -> pd.DataFrame:
    """Take each policy once through a stream as it is, with its own base and batches.

    Nothing is drawn at random, so topics that turn up late in the stream do so here too.

    Parameters
    ----------
    stream : Stream
    classes : str
        Its column of known classes.
    policies : list or mapping, default all of ours
        As for `comparison`.
    generator : str or Generator, default "bisecting"
        What builds the base's tree.
    **options
        For `Taxonomy`, such as `language=` or `encoder=`.

    Returns
    -------
    DataFrame
        A row for each policy: how its tree ends, and the seconds that all its batches took.

    Examples
    --------
    >>> from tie_widget import datasets
    >>> replay(datasets.lesson(), classes="subject", policies=["shc", "ica"]).columns.tolist()
    ['policy', 'F', 'flat F', 'purity', 'nodes', 'seconds']
    """
    table = stream.documents.sort_values("batch", kind="stable")
    pool = Pool.of(table, "text", classes=classes)
    base, *ends = table.groupby("batch", observed=True).size().cumsum().tolist()
    if not ends:
        raise ValueError("The stream has no batch after its base.")
    start = Taxonomy(generator=generator, **options).fit(pool.texts[:base])
    runs = []
    for name, method in track(named(policies).items(), "Replaying the stream"):
        *_, last = _stages(method, start, pool.texts, ends, WORDNET)
        runs.append({"policy": name} | _measured(last, np.asarray(pool.classes)))
    return pd.DataFrame(runs)


def every_method(wordnet: str | os.PathLike[str] = WORDNET) -> list[str]:
    """The names of the policies, and of the ways to start afresh that can be run on this machine."""
    if Path(wordnet).is_dir():
        return [*NAMED, CBA, REGENERATE]
    warnings.warn(f"CBA is left out: WordNet (Debian's wordnet-base) is not in {wordnet}.", stacklevel=3)
    return [*NAMED, REGENERATE]


def _stages(
    method: Any, start: Taxonomy, texts: np.ndarray, ends: Sequence[int], wordnet: str | os.PathLike[str]
) -> Iterator[_Stage]:
    """The tree at each of `ends`. A static method gets there in one run, and a policy batch by batch."""
    if method == CBA:
        concepts = synonyms_and_hypernyms(Path(wordnet))
        leaves = len(set(start.labels_))
        for end in ends:
            began = time.perf_counter()
            outline = cba(texts[:end].tolist(), concepts, leaves, start.random_state or 0)
            parents = {node: parent if node else None for node, parent in enumerate(outline.parents)}
            yield _Stage(parents, outline.placed, time.perf_counter() - began)
    elif method == REGENERATE:
        for end in ends:
            fresh = clone(start).fit(texts[:end])
            yield _stage(fresh, fresh.history[0].seconds)
    else:
        taxonomy = start.at(0).set_params(policy=method)
        seconds = 0.0
        for begin, end in pairwise([len(start.labels_), *ends]):
            seconds += taxonomy.add(texts[begin:end]).seconds
            yield _stage(taxonomy, seconds)


def _stage(taxonomy: Taxonomy, seconds: float) -> _Stage:
    return _Stage(taxonomy.nodes["parent"], taxonomy.labels_, seconds)


def _across_orders(last_runs: list[Run], placements: list[np.ndarray]) -> Run:
    """How much the order mattered. For each order, `placements` has the nodes of the same documents."""
    agreements = [adjusted_rand_score(one, other) for one, other in combinations(placements, 2)]
    return {
        "F across orders (σ)": np.std([run["F"] for run in last_runs], ddof=1),
        "agreement of orders (ARI)": np.mean(agreements),
    }


def _measured(stage: _Stage, classes: np.ndarray) -> Run:
    return {
        "F": f_measure(classes, stage.placed, stage.parents),
        "flat F": f_measure(classes, stage.placed),
        "purity": purity(classes, stage.placed),
        "nodes": len(stage.parents),
        "seconds": stage.seconds,
    }
