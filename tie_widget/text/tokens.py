"""Cut texts into words. Texts are split on spaces, and each distinct piece is cleaned only once."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_letters, digits

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from .boilerplate import without_boilerplate
from .cleaning import KEPT_HYPHEN, cleaned
from .scripts import LONGEST_WORD

JOINED = 1  # a word directly follows the one kept before it, so that both may form a phrase
HYPHENED = 2  # a hyphen ties it to the word before it, kept or not

_PUNCTUATION, _HYPHEN, _WORD = range(3)
_KIND_OF_BYTE = np.full(256, _PUNCTUATION, np.uint8)
_KIND_OF_BYTE[list(b" -_")] = _HYPHEN
_KIND_OF_BYTE[[*f"{ascii_letters}{digits}'{KEPT_HYPHEN}".encode(), *range(128, 256)]] = _WORD


@dataclass(frozen=True)
class Tokens:
    """The words of some texts, as written and in order. Punctuation counts as a word, a blank: ""."""

    spellings: pa.Array  # in order of first appearance, and distinct but for the blanks
    pieces: csr_array  # the words of each distinct piece
    stream: np.ndarray  # the texts' pieces
    starts: np.ndarray  # where each text starts in the stream

    @cached_property
    def words(self) -> list[str]:
        return self.spellings.to_pylist()

    @cached_property
    def by_text(self) -> csr_array:
        """A row for each text, with an entry for each of its words in turn. Its value may be HYPHENED."""
        by_piece = self.pieces[self.stream]
        entries = by_piece.data, by_piece.indices, by_piece.indptr[self.starts]
        return csr_array(entries, shape=(len(self.starts) - 1, len(self.spellings)))

    def counts(self) -> np.ndarray:
        """How often each word occurs."""
        uses = np.bincount(self.stream, minlength=self.pieces.shape[0]).repeat(np.diff(self.pieces.indptr))
        return np.bincount(self.pieces.indices, uses, len(self.spellings)).astype(int)

    def without_spellings(self, dropped: np.ndarray) -> Tokens:
        """With blanks for the spellings that `dropped` marks, wherever they occur."""
        return replace(self, spellings=pc.if_else(dropped, "", self.spellings))

    def without_occurrences(self, positions: np.ndarray) -> Tokens:
        """With blanks for the words at these positions in `by_text`. Each text is then one piece."""
        written = self.by_text
        words = written.indices.copy()
        words[positions] = len(self.spellings)
        # A word now first appears where it is first kept.
        kept = pa.array(words).dictionary_encode()
        with_blank = pa.concat_arrays([self.spellings, pa.array([""], self.spellings.type)])
        spellings, texts = with_blank.take(kept.dictionary), written.shape[0]
        pieces = csr_array((written.data, kept.indices.to_numpy(), written.indptr), (texts, len(spellings)))
        return Tokens(spellings, pieces, np.arange(texts, dtype=np.int32), np.arange(texts + 1))

    def numbered(self, numbers: np.ndarray, width: int) -> csr_array:
        """Each text's words by their `numbers`, without those numbered -1.

        An entry's value has the bits JOINED and HYPHENED.
        """
        written = self.by_text
        words = numbers.take(written.indices)
        kept = words >= 0
        follows_kept = np.concatenate([[False], kept])
        follows_kept[written.indptr] = False
        positions = np.flatnonzero(kept)
        links = follows_kept[positions] * np.int8(JOINED) | written.data[positions]
        starts = np.searchsorted(positions, written.indptr).astype(np.int32)
        return csr_array((links, words[positions], starts), shape=(written.shape[0], width))


def tokenize(texts: pa.Array) -> Tokens:
    """
    >>> tokenize(pa.array(["Deep-learning, for X-ray data"])).words
    ['Deep', 'learning', '', 'for', 'X-ray', 'data']
    """
    split = pc.ascii_split_whitespace(without_boilerplate(texts))
    pieces = split.flatten().dictionary_encode()
    runs, follows_hyphen, piece_starts = _runs(cleaned(pieces.dictionary))
    distinct_runs = runs.dictionary_encode()
    words = _whole_words(distinct_runs.dictionary).dictionary_encode()
    links = follows_hyphen * np.int8(HYPHENED)
    entries = links, words.indices.take(distinct_runs.indices).to_numpy(), piece_starts
    by_piece = csr_array(entries, shape=(len(pieces.dictionary), len(words.dictionary)))
    return Tokens(words.dictionary, by_piece, pieces.indices.to_numpy(), split.offsets.to_numpy())


def _runs(pieces: pa.Array) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """The runs of word characters and of punctuation; which follow a hyphen; and where each piece's start.

    The runs are cut from the pieces' own bytes, so no string is copied or matched.
    """
    if not len(pieces):
        return pieces, np.zeros(0, bool), np.zeros(1, np.int32)
    pieces = pc.if_else(pc.equal(pieces, ""), ".", pieces).cast(pa.large_string())  # so that each has a run
    _, offset_buffer, data = pieces.buffers()
    offsets = np.frombuffer(offset_buffer, np.int64, len(pieces) + 1)
    kinds = _KIND_OF_BYTE.take(np.frombuffer(data, np.uint8, offsets[-1]))
    piece_edge = np.zeros(len(kinds) + 1, bool)
    piece_edge[offsets] = True
    run_edge = piece_edge.copy()
    run_edge[1:-1] |= kinds[1:] != kinds[:-1]
    edges = np.flatnonzero(run_edge)
    runs = pa.LargeStringArray.from_buffers(len(edges) - 1, pa.py_buffer(edges), data)

    # A single hyphen inside a piece joins its words, and is no run itself.
    opens_piece = piece_edge[edges[:-1]]
    is_hyphen = (kinds[edges[:-1]] == _HYPHEN) & (np.diff(edges) == 1) & ~opens_piece
    follows_hyphen = np.append(False, is_hyphen[:-1]) & ~opens_piece
    kept = ~is_hyphen
    piece_starts = np.append(np.flatnonzero(opens_piece[kept]), kept.sum())
    return runs.filter(kept), follows_hyphen[kept], piece_starts.astype(np.int32)


def _whole_words(runs: pa.Array) -> pa.Array:
    """Blank out punctuation, numbers, lone letters, and runs too long to be words."""
    words = pc.ascii_trim(pc.replace_substring(runs, KEPT_HYPHEN, "-"), "'")
    lettered = pc.utf8_is_alpha(words).to_numpy(zero_copy_only=False)
    others = words.filter(~lettered)  # only these few are worth a pattern
    has_letter = pc.match_substring_regex(others, "[A-Za-z]|[^ -~]")
    lettered[~lettered] = pc.and_not(has_letter, pc.utf8_is_numeric(others))
    lengths = pc.utf8_length(words).to_numpy()
    # One character is a word in Chinese, Japanese or Korean, whose characters take three bytes.
    long_enough = (lengths > 1) | (pc.binary_length(words).to_numpy() >= 3)
    return pc.if_else(lettered & long_enough & (lengths <= LONGEST_WORD), words, "")
