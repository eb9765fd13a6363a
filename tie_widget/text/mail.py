"""Finding the trappings of mail: headers, "Re:", the line that introduces a quotation, and signatures.

The `email` package takes 7 times as long, misses quoted headers, and takes the title "BERT: …" for a header.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_HEADERS = (
    "From|To|Cc|CC|Bcc|Date|Sent|Sender|Reply-To|Return-Path|Received|Delivered-To|References|In-Reply-To"
    "|Importance|Organization|Lines|Distribution|Newsgroups|Followup-To|Path|Xref|Von|An|Gesendet|Datum"
)
_FAMILIES = "Message-|Content-|MIME-|Mime-|NNTP-|Nntp-|X-"
_PREFIXES = "Subject|Betreff|Keywords|Summary|Re|RE|Fwd|FW|Fw|AW|WG"  # what follows these is the topic
_PREFIX_LENGTHS = np.unique([len(prefix) for prefix in _PREFIXES.split("|")])
_FIELD = rf"^(?:{_HEADERS}|{_PREFIXES}|(?:{_FAMILIES})[\w-]+): "
_LEADING_PREFIXES = rf"^(?:(?:{_PREFIXES}): +)+"
_WHO_WROTE = r"(?:\W*(?:On|Am) .*|.*[@)>].*|\W*(?:\S+ )?(?:\S+ )?(?:\S+ )?)"  # a date, an address or a name
_QUOTING = (
    r"^(?:\W*In article <|--+ ?(?:Original|Forwarded) [Mm]essage ?-|Sent from my \S+(?: \S+)?\s*$"
    rf"|{_WHO_WROTE}(?:writes|wrote|schrieb.*):\s*$)"
)
_SHORTEST, _LONGEST = 5, 300  # bytes. A longer line is a paragraph, whatever it starts or ends with.
_APART = 3  # lines between two headers of one block
_SIGNATURE_LINES, _SIGNATURE_BYTES = 12, 900  # at most. What is longer is more of the message

# The first two bytes that make a line worth matching. So does a colon at its end.
_OPENS = np.zeros((256, 256), bool)
for _opening in f"{_HEADERS}|{_FAMILIES}|{_PREFIXES}|In article|--".encode().split(b"|"):
    _OPENS[_opening[0], _opening[1]] = True


def mail(data: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Where in `data`, the texts' bytes, each such passage starts and ends: an array of pairs."""
    edges = np.concatenate([offsets, np.flatnonzero(data == ord("\n")) + 1])
    edges.sort(kind="stable")
    buffers = [None, pa.py_buffer(edges), pa.py_buffer(data)]
    lines = pa.Array.from_buffers(pa.large_binary(), len(edges) - 1, buffers)
    return np.vstack(
        [_headings(lines, edges, offsets, _suspects(data, edges)), _signatures(lines, edges, offsets)]
    )


def _signatures(lines: pa.Array, edges: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The few lines that end a text after "-- " (RFC 3676). Editors often drop that space."""
    brief = np.flatnonzero(np.diff(edges) <= len("-- \r\n"))
    marks = brief[_matching(lines.take(brief), r"^-- ?\r?\n$")]
    starts = edges[marks]
    text = offsets.searchsorted(starts, side="right") - 1
    before, ends = starts - offsets[text], offsets[text + 1]
    is_brief = (edges.searchsorted(ends) - marks <= _SIGNATURE_LINES) & (ends - starts <= _SIGNATURE_BYTES)
    # Without the space it may be a rule under a heading, and then most of the text comes after it.
    is_sure = _matching(lines.take(marks), "^-- ") & (before > 0)
    return np.column_stack([starts, ends])[is_brief & (is_sure | (before > ends - starts))]


def _headings(
    lines: pa.Array, edges: np.ndarray, offsets: np.ndarray, line_numbers: np.ndarray
) -> np.ndarray:
    """Of these lines, the headers and introductions whole, and the prefixes of a subject."""
    starts = edges[line_numbers]
    lengths = edges[line_numbers + 1] - starts
    lines = lines.take(line_numbers)

    goes_whole = _matching(lines, _QUOTING)
    prefix_lengths = np.zeros(len(lines), np.int64)
    if len(fields := np.flatnonzero(_matching(lines, _FIELD))):
        topics = pc.replace_substring_regex(lines.take(fields), _LEADING_PREFIXES, "")
        prefix_lengths[fields] = lengths[fields] - pc.binary_length(topics).to_numpy()
        texts = np.searchsorted(offsets, starts[fields], side="right")
        goes_whole[fields] |= _in_block(texts, line_numbers[fields]) & (prefix_lengths[fields] == 0)
    dropped = np.where(goes_whole & (lengths <= _LONGEST), lengths, prefix_lengths)
    return np.column_stack([starts, starts + dropped])[dropped > 0]


def _suspects(data: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """The numbers of the lines that are worth matching. `edges` has where each line starts."""

    def byte_at(positions: np.ndarray) -> np.ndarray:
        return data.take(positions, mode="clip")

    starts, ends, lengths = edges[:-1], edges[1:], np.diff(edges)
    suspect = _OPENS[byte_at(starts), byte_at(starts + 1)]
    for ending in ":", ":\n", ":\r\n":
        suspect |= byte_at(ends - len(ending)) == ord(":")
    numbers = np.flatnonzero(suspect & (lengths >= _SHORTEST))
    prefixed = (byte_at(starts[numbers, None] + _PREFIX_LENGTHS) == ord(":")).any(axis=1)
    return numbers[prefixed | (lengths[numbers] <= _LONGEST)]


def _in_block(texts: np.ndarray, line_numbers: np.ndarray) -> np.ndarray:
    """Which headers have another close by. One alone may be a title, such as "Path: a new planner"."""
    near_next = (np.diff(texts) == 0) & (np.diff(line_numbers) <= _APART)
    return np.append(near_next, False) | np.append(False, near_next)


def _matching(lines: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(lines, pattern).to_numpy(zero_copy_only=False)
