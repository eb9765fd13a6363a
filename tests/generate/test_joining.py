import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tie_widget.generate.joining import joined_down_to


@given(st.integers(0, 1_000), st.integers(2, 8))
def test_the_pieces_of_one_topic_are_joined_before_any_two_topics(seed, topics):
    rng = np.random.default_rng(seed)
    topic_of = np.concatenate([np.arange(topics), rng.integers(topics, size=10)])
    sums = np.eye(topics)[topic_of] * rng.integers(1, 50, len(topic_of))[:, None]
    joined = joined_down_to(sums, topics)
    assert ((joined == joined[:, None]) == (topic_of == topic_of[:, None])).all()
