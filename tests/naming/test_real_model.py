"""The whole of it on a real server. docs/contributing.md says how to start one."""

import os

import pytest

from tests.inputs.writing import texts
from tie_widget import Taxonomy
from tie_widget.namers import Chat

pytestmark = [
    pytest.mark.llm,
    pytest.mark.skipif("TIE_CHAT_URL" not in os.environ, reason="TIE_CHAT_URL names no server"),
]

SUBJECTS = {
    "fruit": "fruit|orchard|harvest",
    "rail": "rail|train|transport",
    "music": "music",
    "sky": "astronom|space|celestial|planet|solar",
}


def test_a_real_model_says_what_each_topic_is_about():
    model = os.environ.get("TIE_CHAT_MODEL", "SmolLM2-360M-Instruct")
    namer = Chat(model, base_url=os.environ["TIE_CHAT_URL"], concurrency=2, timeout=300)
    tax = Taxonomy(namer=namer).fit(texts(18))
    change = tax.add(texts(6, ("sky",)))
    assert not any("no title" in repr(step) for step in tax.history), change
    topics = tax.nodes.loc[tax.labels_[[0, 1, 2, -1]]]
    for subject, topic in zip(SUBJECTS.values(), topics.itertuples(), strict=True):
        said = f"{topic.name} {topic.description}".lower()
        assert any(word in said for word in subject.split("|")), said
