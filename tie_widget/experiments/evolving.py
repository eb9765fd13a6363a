"""The experiments of the TIE paper (Irfan et al. 2018, section 5). Its sizes are the defaults."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise, product
from typing import Any

import numpy as np
import pandas as pd

from ..evaluate.ratio import r_qt
from ..evaluate.reference import ReferenceSource
from ..generators import NAMED
from ..progress import track
from ..report.change import Change
from ..taxonomy import Taxonomy
from . import figures
from .draws import Pool, check_counts, named
from .result import Result

REGENERATE = "regenerate"
QUALITIES = (("LP", "HP"), ("LR", "HR"), ("LF", "HF"))  # the paper sums each pair for r_QT
WARM_UP = 50  # documents of a fit that is not timed, so that no timing includes loading a module

Run = dict[str, Any]  # a row of `Result.runs`
Fit = Callable[[np.ndarray], Taxonomy]


def evolution(
    corpus: Any,
    *,
    reference: ReferenceSource | None = None,
    text: Any = None,
    generators: Any = tuple(NAMED),
    policies: Any = ("tie", "tie+"),
    base: int = 200,
    batches: Sequence[int] = (20, 30, 40, 50, 60),
    draws: int = 5,
    random_state: int = 0,
    **options: Any,
) -> Result:
    """Evolve a tree batch by batch, and beside it build one from scratch after every batch.

    Parameters
    ----------
    corpus : Stream, or anything that `Taxonomy.fit` takes
        Each draw takes its documents from the whole of it, at random.
    reference : Reference, or anything that `metrics.load_reference` takes, optional
        For LP, LR, LF, HP, HR and HF; by default a `Stream`'s own. Without one, quality is held-out cohesion.
    text : str or list of str, optional
        The column of texts, as for `fit`.
    generators : list or mapping, default all of ours
        Names or objects, or a mapping from names of your own to them.
    policies : list or mapping, default ("tie", "tie+")
        Likewise.
    base : int, default 200
        How many documents the first tree has.
    batches : sequence of int, default (20, 30, 40, 50, 60)
        How many each batch brings.
    draws : int, default 5
        How often to repeat it all on other documents. Every method gets the same draws.
    random_state : int, default 0
        The same seed gives the same draws.
    **options
        For `Taxonomy`, such as `language=` or `encoder=`.

    Returns
    -------
    Result
        By `generator`, `method` (a policy, or "regenerate") and `documents`. A figure for each generator.

    Examples
    --------
    >>> from tie_widget import datasets
    >>> evolution(datasets.lesson(), generators="bisecting", base=12, batches=[6, 6], draws=1).measures
    ['LP', 'LR', 'LF', 'HP', 'HR', 'HF', 'r_QT (LP+HP)', 'r_QT (LR+HR)', 'r_QT (LF+HF)', 'seconds', ...]
    """
    check_counts(base=base, batches=batches, draws=draws)
    ends = list(accumulate(batches, initial=base))
    methods = named(policies)

    def run(texts: np.ndarray, fit: Fit) -> Iterator[Run]:
        for end in ends:
            yield {"method": REGENERATE} | _measured(fit(texts[:end]).history[0])
        for name, policy in methods.items():
            taxonomy = fit(texts[:base]).set_params(policy=policy)
            for start, end in pairwise(ends):
                yield {"method": name} | _measured(taxonomy.add(texts[start:end]))

    pool = Pool.of(corpus, text, reference=reference)
    runs = _repeat("Evolving and regenerating", run, pool, ends[-1], generators, draws, random_state, options)
    return Result(runs, ("generator", "method", "documents"), partial(figures.by_generator, lines="method"))


def linkages(
    corpus: Any,
    *,
    reference: ReferenceSource | None = None,
    text: Any = None,
    generators: Any = ("average", "complete", "single"),
    size: int = 200,
    draws: int = 5,
    random_state: int = 0,
    **options: Any,
) -> Result:
    """Build a tree on the same documents with each linkage, or with any other generators.

    Parameters
    ----------
    corpus : Stream, or anything that `Taxonomy.fit` takes
        Each draw takes its documents from the whole of it, at random.
    reference : Reference, or anything that `metrics.load_reference` takes, optional
        For LP, LR, LF, HP, HR and HF; by default a `Stream`'s own. Without one, quality is held-out cohesion.
    text : str or list of str, optional
        The column of texts, as for `fit`.
    generators : list or mapping, default ("average", "complete", "single")
        Names or objects, or a mapping from names of your own to them.
    size : int, default 200
        How many documents each tree has.
    draws : int, default 5
        How often to repeat it all on other documents. Every method gets the same draws.
    random_state : int, default 0
        The same seed gives the same draws.
    **options
        For `Taxonomy`, such as `language=` or `encoder=`.

    Returns
    -------
    Result
        By `generator`, with the figure "generators".

    Examples
    --------
    >>> from tie_widget import datasets
    >>> linkages(datasets.lesson(), size=20, draws=2).table.index.tolist()
    ['average', 'complete', 'single']
    """
    check_counts(size=size, draws=draws)

    def run(texts: np.ndarray, fit: Fit) -> Iterator[Run]:
        yield _measured(fit(texts).history[0])

    pool = Pool.of(corpus, text, reference=reference)
    runs = _repeat("Comparing linkages", run, pool, size, generators, draws, random_state, options)
    return Result(runs.drop(columns="documents"), ("generator",), figures.of_generators)


def sensitivity(
    corpus: Any,
    *,
    reference: ReferenceSource | None = None,
    text: Any = None,
    generators: Any = ("average", "bisecting"),
    policy: Any = "tie",
    bases: Sequence[int] = range(200, 351, 30),
    batches: Sequence[int] = range(30, 181, 30),
    draws: int = 5,
    random_state: int = 0,
    **options: Any,
) -> Result:
    """Add one batch to a base, to see whether a larger base or a larger batch does more harm.

    Parameters
    ----------
    corpus : Stream, or anything that `Taxonomy.fit` takes
        Each draw takes its documents from the whole of it, at random.
    reference : Reference, or anything that `metrics.load_reference` takes, optional
        For LP, LR, LF, HP, HR and HF; by default a `Stream`'s own. Without one, quality is held-out cohesion.
    text : str or list of str, optional
        The column of texts, as for `fit`.
    generators : list or mapping, default ("average", "bisecting")
        Names or objects, or a mapping from names of your own to them.
    policy : str or Policy, default "tie"
    bases : sequence of int, default 200 to 350 in steps of 30
        The sizes of base to try, each with the first of `batches`.
    batches : sequence of int, default 30 to 180 in steps of 30
        The sizes of batch to try, each with the first of `bases`.
    draws : int, default 5
        How often to repeat it all on other documents. Every method gets the same draws.
    random_state : int, default 0
        The same seed gives the same draws.
    **options
        For `Taxonomy`, such as `language=` or `encoder=`.

    Returns
    -------
    Result
        By `generator`, `varied` ("base" or "batch"), `base`, `batch` and `documents`. A figure for each
        generator.

    Examples
    --------
    >>> from tie_widget import datasets
    >>> result = sensitivity(datasets.lesson(), generators="average", bases=[12, 18], batches=[3, 9], draws=1)
    >>> result.runs[["varied", "base", "batch"]].values.tolist()
    [['base', 12, 3], ['base', 18, 3], ['batch', 12, 3], ['batch', 12, 9]]
    """
    check_counts(bases=bases, batches=batches, draws=draws)
    trials = [("base", base, batches[0]) for base in bases]
    trials += [("batch", bases[0], batch) for batch in batches]

    def run(texts: np.ndarray, fit: Fit) -> Iterator[Run]:
        for varied, base, batch in trials:
            change = fit(texts[:base]).set_params(policy=policy).add(texts[base : base + batch])
            yield {"varied": varied, "base": base, "batch": batch} | _measured(change)

    pool = Pool.of(corpus, text, reference=reference)
    size = max(base + batch for _, base, batch in trials)
    runs = _repeat("Varying base and batch", run, pool, size, generators, draws, random_state, options)
    by = "generator", "varied", "base", "batch", "documents"
    return Result(runs, by, partial(figures.by_generator, lines="varied"))


def _repeat(
    doing: str,
    run: Callable[[np.ndarray, Fit], Iterator[Run]],
    pool: Pool,
    size: int,
    generators: Any,
    draws: int,
    random_state: int,
    options: dict[str, Any],
) -> pd.DataFrame:
    """Call `run` for each generator and each draw of `size` texts. Every generator sees the same draws."""
    runs = []
    for (name, generator), draw in track(list(product(named(generators).items(), range(draws))), doing):
        texts = pool.texts[pool.draw(size, random_state, draw)]
        unfitted = partial(
            Taxonomy,
            generator=generator,
            reference=pool.reference,
            random_state=random_state + draw,
            **options,
        )
        fit = partial(_fitted, unfitted)
        if draw == 0:
            fit(texts[:WARM_UP])
        runs += [{"generator": name, "draw": draw} | measured for measured in run(texts, fit)]
    return pd.DataFrame(runs)


def _fitted(unfitted: Callable[[], Taxonomy], texts: np.ndarray) -> Taxonomy:
    return unfitted().fit(texts)


def _measured(change: Change) -> Run:
    scores = dict(change.scores)
    cohesion = scores.pop("cohesion")
    if scores:  # there is a reference
        qualities = {f"{one}+{other}": scores[one] + scores[other] for one, other in QUALITIES}
    else:
        qualities = {"cohesion": cohesion}
    ratios = {f"r_QT ({name})": r_qt(quality, change.seconds) for name, quality in qualities.items()}
    return {
        "documents": change.n_documents,
        **scores,
        **ratios,
        "seconds": change.seconds,
        "nodes": change.n_nodes,
        "held-out cohesion": cohesion,
    }
