"""Words and their stems for the browser, which has no stemmer. It marks matches and searches by them."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..history.traces import Words, words_in_use
from ..text.cleaning import PREFIXES
from ..text.languages import stem, stop_words
from ..text.tokens import tokenize
from ..tree.search import Word, content_words, rarities, stems_of, weights
from ..tree.tree import Tree
from .source import Json

# A page knows a form that no document has by its ending: one of these, or of the corpus's commonest.
# More endings find rarer forms, but each is tried on every stem. So a small vocabulary gets more.
FEWEST_ENDINGS, TRIALS = 16, 200_000
USUAL_ENDINGS = [("", ""), ("s", ""), ("e", ""), ("es", ""), ("ed", ""), ("ing", ""), ("y", "i")]


def sought(tree: Tree, words: Sequence[Word], names: Iterable[str]) -> list[Json]:
    """A query's words, each with the forms that it has in the documents and in these names."""
    known = tree.wording.vocabulary.terms.find(word.stem for word in words if word.stem)
    forms = _forms(tree, np.isin(tree.wording.vocabulary.term_of, known), names)
    return [
        {"forms": forms.get(word.stem or "", []), "typed": word.typed if word.as_typed else None}
        for word in words
    ]


def lexicon(tree: Tree, names: Iterable[str], *, texts: bool) -> Json:
    """What a page searches by. Without `texts` it has only the words of the names."""
    languages = tree.corpus.parts[-1].languages
    listed = sorted(stop_words(languages))
    ignored = _ignored(tree) if texts else []
    forms = _forms(tree, np.full(len(tree.wording.vocabulary.words), texts), [*names, *ignored])
    forms = dict(sorted(forms.items()))  # the order of their first use would tell of the texts
    return {
        "stems": list(forms),
        "forms": list(forms.values()),
        "endings": _endings(forms, languages),
        "prefixes": PREFIXES,
        "functionWords": [sorted(set(listed) - set(kept)) for kept in content_words(tree, listed)],
        "ignored": [stems_of(tree, _words_in([phrase])) for phrase in ignored],
        "index": _index(tree, list(forms)) if texts else None,
    }


def _index(tree: Tree, stems: list[str]) -> Json:
    """For each stem, the documents that have it and its weight in each."""
    terms = np.array(tree.wording.vocabulary.terms.find(stems), int)
    known = np.unique(terms)  # the words that only a name has share the -1
    held = weights(tree, tree.rows(), known)[:, known.searchsorted(terms)]
    gaps = np.diff(held.indices, prepend=0)
    firsts = held.indptr[:-1][np.diff(held.indptr) > 0]
    gaps[firsts] = held.indices[firsts]
    return {
        "rarities": rarities(tree, terms.clip(min=0)).tolist(),
        "gaps": _joined(gaps, held.indptr),
        "weights": _joined(held.data, held.indptr),
    }


def _forms(tree: Tree, wanted: np.ndarray, names: Iterable[str]) -> dict[str, list[str]]:
    """By stem, the `wanted` words of the vocabulary that a document still has, and the words of the names."""
    vocabulary = tree.wording.vocabulary
    numbers = np.flatnonzero(wanted & words_in_use(tree) if tree.has_removed else wanted).tolist()
    words = [*(vocabulary.words[number] for number in numbers), *_words_in(names)]
    forms: dict[str, dict[str, None]] = {}
    for word, its_stem in zip(words, stems_of(tree, words), strict=True):
        is_acronym = word[:2].isupper()  # "LLMs" and "llms" have different stems
        forms.setdefault(its_stem, {})[word if is_acronym else word.lower()] = None
    return {its_stem: list(spellings) for its_stem, spellings in forms.items()}


def _words_in(texts: Iterable[str]) -> list[str]:
    tokens = tokenize(pa.array(texts, pa.large_string()))
    return [word for number in tokens.by_text.indices if (word := tokens.words[number])]


def _ignored(tree: Tree) -> list[str]:
    """The user's stop words, but for any that would tell of a removed document."""
    traces = Words(tree)
    phrases = sorted(tree.setup.stop_words)
    return [phrase for phrase in phrases if not (tree.has_removed and traces.in_text(phrase))]


def _endings(forms: dict[str, list[str]], languages: tuple[str, ...]) -> list[tuple[str, str, str]]:
    """The commonest ways in which a word ends where its stem does otherwise, as "y" does for "i".

    Each comes with a digit for every stem: 1 if the stemmer agrees that the word so made has that stem.
    """
    seen = Counter[tuple[str, str]]()
    for its_stem, words in forms.items():
        for word in map(str.lower, words):
            shared = len(its_stem)
            while not word.startswith(its_stem[:shared]):
                shared -= 1
            seen[word[shared:], its_stem[shared:]] += 1
    commonest = [pair for pair, _ in seen.most_common(max(FEWEST_ENDINGS, TRIALS // max(len(forms), 1)))]
    endings = []
    for typed, stemmed in dict.fromkeys([*USUAL_ENDINGS, *commonest]):
        fitting = [it for it in forms if it.endswith(stemmed)]
        made = stem([it.removesuffix(stemmed) + typed for it in fitting], languages)
        agreed = {it for it, found in zip(fitting, made, strict=True) if it == found}
        endings.append((typed, stemmed, "".join("1" if it in agreed else "0" for it in forms)))
    return endings


def _joined(numbers: np.ndarray, starts: np.ndarray) -> list[str]:
    """Each run of numbers as one string, which a page takes apart only if its word is asked for."""
    runs = pa.ListArray.from_arrays(starts, pa.array(numbers).cast(pa.string()))
    return pc.binary_join(runs, " ").to_pylist()
