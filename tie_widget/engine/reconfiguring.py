"""Apply the options that have changed since the tree was made."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..curate.filing import refile
from ..history.traces import WORD
from ..text.wording import Wording
from ..tree import operators
from ..tree.sentences import Case
from ..tree.setup import Reading, Setup
from ..tree.tree import Tree
from .closing import Work
from .cues import encode_afresh
from .embedding import Embedder, encoded_afresh

CHANGED = Case("settings changed", "Applied the new {options}.")
READ_ANEW = Case("read anew", "Its documents are read with the new settings.")
OTHER_NAMER = Case("other namer", "It is named afresh by the new namer.")

_OPTIONS = {
    "stop_words": "stop_words",
    "language": "language",
    "seed": "random_state",
    "main_topics": "main_topics",
    "encoded": "encoder",
    "namer": "namer",
}


def for_batch(work: Work) -> None:
    """All but another encoder or namer, which would make a whole new tree or outline of it."""
    old = work.tree.setup
    setup = replace(work.settings.setup(old.seed), encoded=old.encoded, namer=old.namer)
    _apply(work, setup, _languages(work.tree, setup) if setup.language != old.language else None, None)


def for_rebuild(work: Work, embedder: Embedder) -> None:
    tree, encoder = work.tree, work.settings.encoder
    old, spoken = tree.setup, tree.corpus.parts[-1].languages
    setup = work.settings.setup(old.seed)

    languages = None
    if setup.language != old.language or (tree.has_removed and len(spoken) > 1):  # one may have left
        languages = _languages(tree, setup)
    embeddings: Sequence[np.ndarray | None] | None = None
    if encoder is not None and not embedder.fits(tree, encoder):
        embeddings = encoded_afresh(tree, encoder)
    elif encoder is None and old.encoded:
        embeddings = [None] * len(tree.corpus.parts)

    _apply(work, setup, None if languages == spoken else languages, embeddings)
    if embeddings is not None:
        encode_afresh(tree, encoder)
    refile(tree)  # a file of an earlier release may have set aside what is usable now
    if setup.namer != old.namer:
        for node in list(tree.nodes):
            operators.alter_label(tree, node, OTHER_NAMER.given(), rename=True)


def for_naming(work: Work) -> None:
    """Every topic is being named by the present namer, so a rebuild need not ask it all again."""
    old = work.tree.setup
    _apply(work, replace(old, namer=work.settings.setup(old.seed).namer), None, None)


def _apply(
    work: Work,
    setup: Setup,
    languages: tuple[str, ...] | None,
    embeddings: Sequence[np.ndarray | None] | None,
) -> None:
    """`languages` and `embeddings` are None where they stay as they are."""
    tree, old = work.tree, work.tree.setup
    changed = [option for field, option in _OPTIONS.items() if getattr(old, field) != getattr(setup, field)]
    readings = None
    if languages is not None or embeddings is not None:
        changed.append("language" if embeddings is None else "encoder")
        readings = [
            Reading(languages or part.languages, part.embeddings if embeddings is None else embeddings[at])
            for at, part in enumerate(tree.corpus.parts)
        ]
    if not changed:
        return
    reason = CHANGED.given(options=" and ".join(dict.fromkeys(changed)))
    reads_anew = readings is not None or setup.stop_words != old.stop_words
    words_before = _content_words(tree) if reads_anew else set()
    operators.reconfigure(tree, setup, readings, reason)
    work.notes.append(reason)
    if reads_anew:
        refile(tree)
        _relabel(tree, silenced=words_before - _content_words(tree))


def _relabel(tree: Tree, silenced: set[str]) -> None:
    for node, record in list(tree.nodes.items()):
        words = WORD.findall(" ".join(record.phrases).lower().replace("-", " "))
        operators.alter_label(tree, node, READ_ANEW.given(), rename=not silenced.isdisjoint(words))


def _content_words(tree: Tree) -> set[str]:
    return set(map(str.lower, tree.wording.vocabulary.words.keys()))


def _languages(tree: Tree, setup: Setup) -> tuple[str, ...]:
    if setup.language != "auto":
        return (setup.language,)
    texts = tree.corpus.texts(tree.rows()).combine_chunks()
    _, found = Wording().extended(texts, (), setup.stop_words, detect=True)
    return found
