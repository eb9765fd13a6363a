import pyarrow as pa

from tie_widget.text.wording import Wording


def read(*batches, languages=("english",), ignored=()):
    wording = Wording()
    for texts in batches:
        wording, _ = wording.extended(pa.array(texts, pa.large_string()), languages, frozenset(ignored))
    return wording


def words_by_text(wording):
    tokens = wording.tokens[:]
    return [
        [wording.vocabulary.words[word] for word in tokens[[row]].indices] for row in range(tokens.shape[0])
    ]


def words(text, **options):
    return words_by_text(read([text], **options))[0]
