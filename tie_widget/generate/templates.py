"""Find clusters of one template, such as alerts that differ only in a host's or a user's name."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from ..corpus.ragged import Ragged
from ..vectors.space import COLUMNS
from . import tuning


def template_kinship(vectors: csr_array | Ragged, members: Sequence[np.ndarray]) -> np.ndarray:
    """What to add to the kinship of each two clusters, which have these rows.

    Kinship cannot see a template. A name is rare and so weighs much, and what most of a corpus says is taken
    for its mean.
    """
    samples = [rows[:: len(rows) // tuning.TEMPLATE_SAMPLE + 1] for rows in members]
    same = _same_template(vectors[np.concatenate(samples)], list(map(len, samples)))
    is_template = same.diagonal()
    # Where nearly all are templates, two rare ones would seem kin, merely as both are unlike the common one.
    other = is_template & is_template[:, None] & ~same
    return tuning.TEMPLATE_SAY * same - tuning.OTHER_TEMPLATE * is_template.mean() * other


def _same_template(vectors: csr_array, sizes: Sequence[int]) -> np.ndarray:
    """For each two clusters, whether most of a document's words are ones that nearly all of theirs have.

    `vectors` has a few documents of each cluster in turn, and `sizes` says how many.
    """
    cluster = np.repeat(np.arange(len(sizes)), sizes).repeat(np.diff(vectors.indptr))
    is_word = vectors.indices < COLUMNS
    cells, documents = np.unique(cluster[is_word] * COLUMNS + vectors.indices[is_word], return_counts=True)
    clusters, terms = np.divmod(cells, COLUMNS)
    read = np.maximum(sizes, 2)  # one document alone shows no template
    is_fixed = documents >= tuning.FIXED_SHARE * read[clusters]
    entries = np.ones(is_fixed.sum()), (clusters[is_fixed], terms[is_fixed])
    fixed = csr_array(entries, shape=(len(sizes), COLUMNS))
    in_both = (fixed @ fixed.T).toarray()
    length = np.bincount(clusters, documents, len(sizes)) / read
    enough = np.maximum(tuning.TEMPLATE_SHARE * length, tuning.TEMPLATE_TERMS)
    return (in_both >= enough) & (in_both >= enough[:, None])
