"""Lexical and hierarchical precision and recall against a reference (Irfan et al. 2018, tables 2 and 3)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import pandas as pd
import pyarrow as pa
from scipy.sparse import csr_array

from ..text.languages import known_languages, resolve, stem, stop_words
from ..text.tokens import tokenize
from .hierarchy import Key, Parents, ancestor_matrix, incidence, parent_matrix
from .reference import Reference, ReferenceSource, as_labels, load_reference


@dataclass(frozen=True)
class _Labelled:
    """One of the two taxonomies. A term is a label as it is matched: a stem, or the stems of a phrase."""

    terms: dict[str, int]
    carried: csr_array  # node by term
    parents: csr_array  # node by node
    ancestors: csr_array

    def above(self, relation: csr_array, terms: list[str]) -> csr_array:
        """For each of `terms`, the terms on the parents (or ancestors) of the nodes that carry it."""
        return self.only(self.carried, terms).T @ relation @ self.carried

    def only(self, matrix: csr_array, terms: list[str]) -> csr_array:
        """The columns of these terms, in their order."""
        return matrix[:, [self.terms[term] for term in terms]]


def reference_scores(
    parents: "Parents[Key]",
    labels: "Mapping[Key, Sequence[str]] | pd.Series",
    reference: ReferenceSource,
    *,
    phrases: bool = False,
    languages: Sequence[str] = ("english",),
) -> dict[str, float]:
    """Score a tree's labels, and how they are arranged, against a reference taxonomy.

    These are the measures of Irfan, Khan, Rajpoot and Qamar (2018), doi:10.1631/FITEE.1700517.

    Parameters
    ----------
    parents : mapping or Series
        Each node's parent, and None for the root, such as `tax.nodes["parent"]`.
    labels : mapping or Series
        Each node's list of labels, such as `tax.nodes["labels"]`.
    reference : Reference, or anything that `load_reference` takes
    phrases : bool, default False
        Whether a label matches only as a whole. Otherwise each of its content words is a label of its own.
    languages : sequence of str, default ("english",)
        Whose stems and stop words are used in matching. The first picks among a reference's translations.

    Returns
    -------
    dict of str to float
        "LP" is the share of the tree's labels that the reference has, and "LR" the share of the reference's
        that the tree has. "HP" is the share of the shared labels' parents in the tree that are among their
        ancestors in the reference, and "HR" the same the other way round. "LF" and "HF" are the harmonic
        means of each pair. An empty denominator gives 0.

    Examples
    --------
    >>> parents, labels = {0: None, 1: 0}, {0: ["physics"], 1: ["lasers"]}
    >>> reference_scores(parents, labels, ["Physics/Optics/Laser", "Chemistry"])
    {'LP': 1.0, 'LR': 0.5, 'LF': 0.66..., 'HP': 1.0, 'HR': 0.0, 'HF': 0.0}
    """
    names = [languages] if isinstance(languages, str) else languages
    languages = tuple(resolve(name) for name in names)
    of_node = dict(labels.items())
    carried = [of_node.get(node, ()) for node, _ in parents.items()]
    computed = _labelled(carried, parent_matrix(parents), phrases, languages)
    given = _labelled_reference(load_reference(reference), phrases, languages)

    shared = [term for term in computed.terms if term in given.terms]
    lp = _share(len(shared), len(computed.terms))
    lr = _share(len(shared), len(given.terms))
    hp = _confirmed(computed, given, shared)
    hr = _confirmed(given, computed, shared)
    return {"LP": lp, "LR": lr, "LF": _harmonic(lp, lr), "HP": hp, "HR": hr, "HF": _harmonic(hp, hr)}


def _confirmed(one: _Labelled, other: _Labelled, shared: list[str]) -> float:
    """The share of the shared terms' parents in `one` that are among their ancestors in `other`."""
    parents = one.above(one.parents, shared)
    ancestors = other.above(other.ancestors, shared)
    return _share((one.only(parents, shared) * other.only(ancestors, shared)).nnz, parents.nnz)


@lru_cache(maxsize=4)  # a stream is scored against the same reference after every batch
def _labelled_reference(reference: Reference, phrases: bool, languages: tuple[str, ...]) -> _Labelled:
    main = known_languages()[languages[0]].code if languages else ""
    labels = reference.translations.get(main, reference.labels)
    return _labelled(labels, incidence(reference.parents, len(reference)), phrases, languages)


def _labelled(
    labels: Sequence[Sequence[str]], parents: csr_array, phrases: bool, languages: tuple[str, ...]
) -> _Labelled:
    by_node = [as_labels(of_node) for of_node in labels]
    stems = _stems(chain.from_iterable(by_node), languages)
    terms_of = {label: [" ".join(words)] if phrases and words else words for label, words in stems.items()}
    terms: dict[str, int] = {}
    rows = []
    for of_node in by_node:
        carried = [term for label in of_node for term in terms_of[label]]
        rows.append({terms.setdefault(term, len(terms)) for term in carried})
    return _Labelled(terms, incidence(rows, len(terms)), parents, ancestor_matrix(parents))


def _stems(labels: Iterable[str], languages: tuple[str, ...]) -> dict[str, list[str]]:
    """The stems of each label's content words, in order, cut up as the documents' texts are."""
    distinct = list(dict.fromkeys(labels))
    tokens = tokenize(pa.array(distinct, pa.large_string()))
    words = [word.lower() for word in tokens.words]
    stems = stem([word.replace("-", "") for word in words], languages)
    spelt = tokens.by_text
    bounds, stopped = spelt.indptr, stop_words(languages)
    return {
        label: [stems[at] for at in spelt.indices[start:end] if words[at] and words[at] not in stopped]
        for label, start, end in zip(distinct, bounds[:-1], bounds[1:], strict=True)
    }


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _harmonic(precision: float, recall: float) -> float:
    return _share(2 * precision * recall, precision + recall)
