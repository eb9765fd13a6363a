import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.text.reading import read, words
from tie_widget.text.tokens import HYPHENED, JOINED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The cats' X-ray, in 2024.", ["cats", "X-ray"]),
        ("deep-learning (non-linear) snake_case", ["deep", "learning", "non-linear", "snake", "case"]),
        (r"Schr\"odinger's $\alpha^2$ \emph{waves}", ["Schrodinger", "waves"]),
        ("mail me@example.org or https://example.org/page", ["mail"]),
        ("cafe\u0301 ﬁsh — don’t l’élection", ["café", "fish", "élection"]),
        ("<b>bold</b> &amp; 3D " + "x" * 50, ["bold", "3D"]),
    ],
)
def test_words_are_kept_as_written_and_noise_is_dropped(text, expected):
    assert words(text) == expected


def test_punctuation_and_stop_words_end_a_phrase():
    links = read(["black holes, white dwarfs of neutron-stars"]).tokens[:].data.tolist()
    assert links == [0, JOINED, 0, JOINED, 0, JOINED | HYPHENED]


def test_forms_of_a_word_are_one_term():
    vocabulary = read(["Network networks LLM LLMs"]).vocabulary
    assert vocabulary.term_of.tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("text", "ignored", "expected"),
    [
        ("Trains train rails", "train", ["rails"]),
        ("Customer services, bus service", "customer service", ["bus", "service"]),
        ("thanks in advance for the advance", "Thanks in advance!", ["advance"]),
        ("CAFÉ cafés tea", "cafe\u0301", ["tea"]),
        ("e-mail email post", "E-mail", ["post"]),
        ("LLMs LLM agents", "LLM", ["agents"]),
        ("Macy’s sale", "Macy's", ["sale"]),
        ("北京天气预报，天气很好", "天气预报", ["北京", "天气", "很好"]),
        ("ｶｰﾄﾞの請求", "ｶｰﾄﾞ", ["請求"]),
        ("red apples", "", ["red", "apples"]),
    ],
)
def test_the_users_stop_words_count_in_all_their_forms(text, ignored, expected):
    assert words(text, ignored=[ignored]) == expected


def test_a_stop_phrase_does_not_reach_from_one_text_into_the_next():
    assert read(["dear customer", "service ends"], ignored=["customer service"]).tokens[:].nnz == 4


FRAGMENTS = [*"abé'-_ .,\\$天\u00ad\n", " car ", " the ", " les ", " Die ", " und ", " AI ", " red wine "]


@given(
    st.lists(st.lists(st.sampled_from(FRAGMENTS)).map("".join) | st.text(max_size=8), max_size=6),
    st.integers(0, 6),
    st.sampled_from([("english",), ("french", "english", "german", "russian")]),
    st.sampled_from([(), ("red wine", "ab")]),
)
def test_texts_read_the_same_in_one_batch_or_two(texts, cut, languages, ignored):
    """Loading a file and redoing steps read many batches at once."""
    whole = read(texts, languages=languages, ignored=ignored)
    parted = read(texts[:cut], texts[cut:], languages=languages, ignored=ignored)
    assert whole.vocabulary.words.keys() == parted.vocabulary.words.keys()
    assert whole.vocabulary.terms.keys() == parted.vocabulary.terms.keys()
    assert whole.words_known.tolist() == parted.words_known.tolist()
    for array in "data", "indices", "indptr":
        assert getattr(whole.tokens[:], array).tolist() == getattr(parted.tokens[:], array).tolist()
