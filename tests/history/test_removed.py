"""Nothing that is written or sent has anything of a removed document."""

import base64
import copy
import gzip
import json
import pickle
import re
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.inputs.writing import TOPICS, texts
from tests.invariants import check, visible
from tests.view.browser import ask
from tie_widget import Taxonomy, batches
from tie_widget.namers import Title

SECRET = "zyxwort"
SUFFIXES = [".tie", ".html", ".xlsx", ".csv", ".json", ".md", ".ttl", ".rdf"]


def ordinary(count, start=0, topics=("fruit", "rail", "music")):
    ids = [f"d{row}" for row in range(start, start + count)]
    return pd.DataFrame({"id": ids, "text": texts(count, topics, seed=start), "who": "anyone"})


def secrets():
    words = ["door", "lamp", "sock", "bell", "rope"]
    return pd.DataFrame(
        {
            "id": [f"{SECRET}id{row}" for row in range(5)],
            "text": [f"{SECRET} quibble {SECRET} {word}" for word in words],
            "who": pd.Categorical([f"{SECRET}who"] * 5),
            f"{SECRET}column": 1,
        }
    )


def unpacked(path):
    """All that a file holds, as lower-case text."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as zipped:
            members = {name: zipped.read(name) for name in zipped.namelist()}
        tables = [pa.ipc.open_file(data).read_all() for name, data in members.items() if ".arrow" in name]
        return repr([members, [table.to_pydict() for table in tables]]).lower()
    content = path.read_text("utf-8")
    for packed in re.findall(r'id="archive">(.*?)</script>', content):
        content += gzip.decompress(base64.b64decode(packed)).decode()
    return content.lower()


def written(tax, path):
    if path.suffix == ".tie":
        tax.save(path, overwrite=True)
    else:
        tax.export(path, metadata=True, **({"since": 0} if path.suffix == ".xlsx" else {}))
    return unpacked(path)


def sent(tax):
    """The widget's state, and its answers about every step."""
    explorer = tax.explore()
    said = [{name: value for name, value in explorer.get_state().items() if name not in ("_esm", "_css")}]
    said.append(repr(explorer))
    for step in range(len(tax.history)):
        scene = ask(explorer, "scene", step=step)["answer"]
        said += [scene, ask(explorer, "story", step=step), ask(explorer, "shading", step=step, column="who")]
        said += [ask(explorer, "details", step=step, node=node) for node in scene["nodes"]["id"]]
        for subset in "all", "arrived":
            selection = {"step": step, "node": 0, "subset": subset, "query": "", "marked": False, "rows": []}
            for name in "documents", "table":
                said.append(ask(explorer, name, selection=selection, start=0, count=1000)["answer"])
    return json.dumps(said, default=str).lower()


def as_a_topic(policy):
    tax = Taxonomy(policy=policy).fit(ordinary(45), id="id")
    tax.add(secrets(), name="Week 1")
    tax.add(ordinary(12, 100), name="Week 2")
    return tax


def as_a_category(policy):
    tax = Taxonomy(policy=policy).fit(ordinary(45), id="id", categories=["Known"] * 45)
    tax.add(secrets(), categories=[(f"{SECRET}top", f"{SECRET}kind")] * 5)
    return tax


def as_a_merged_category(policy):
    tax = as_a_category(policy)
    tax.merge(["Known", f"{SECRET}top", f"{SECRET}kind"])
    return tax


def as_the_first_batch(policy):
    (first,) = batches(secrets(), by="who")
    tax = Taxonomy(policy=policy).fit(first, id="id", text="text")
    tax.add(ordinary(45))
    return tax


def first_words(topic):
    return " ".join(topic.texts(1)[0].split()[:3])


def as_a_category_that_others_were_routed_to(policy):
    tax = as_a_category(policy)
    tax.add(pd.DataFrame({"id": ["routed"], "text": ["door lamp sock bell rope"]}))
    return tax


def as_a_split_category(policy):
    tax = as_a_category(policy)
    tax.split(f"{SECRET}kind")
    return tax


def as_a_slice_of_one_frame(policy):
    frame = pd.concat([ordinary(45), secrets()], ignore_index=True)
    frame = frame.assign(who=frame["who"].astype("category"), note=frame["text"].astype("string[pyarrow]"))
    frame = frame[["id", "text", "who", "note"]]
    tax = Taxonomy(policy=policy).fit(frame[:45], id="id", text="text")
    assert len(tax.metadata) == 45
    tax.add(frame[45:])
    return tax


def as_a_turkish_name(policy):
    tax = Taxonomy(policy=policy).fit(ordinary(45), id="id")
    tax.add(secrets().assign(text=secrets()["text"].str.replace(SECRET, f"İ{SECRET}")))
    return tax


def as_a_namers_title(policy):
    tax = Taxonomy(policy=policy, namer=first_words)
    tax.fit(pd.concat([secrets().assign(text=f"{SECRET} apple pear plum cherry"), ordinary(12)]), id="id")
    return tax


def as_a_stop_word(policy):
    tax = as_a_topic(policy)
    tax.set_params(stop_words=["quibble"]).regenerate()
    return tax


@pytest.mark.parametrize("policy", ["tie+", "tie"])
@pytest.mark.parametrize("made", [made for name, made in globals().items() if name.startswith("as_")])
def test_nothing_written_or_sent_has_a_trace(made, policy, tmp_path):
    tax = made(policy)
    assert SECRET in written(tax, tmp_path / "before.tie")
    before = visible(tax)
    tax.remove(secrets()["id"])

    outputs = {suffix: written(tax, tmp_path / f"after{suffix}") for suffix in SUFFIXES}
    outputs |= {"widget": sent(tax), "plot": tax.plot.growth().to_json().lower()}
    for name, output in outputs.items():
        assert not re.findall(f".{{0,60}}{SECRET}.{{0,30}}", output), name
    assert SECRET.encode() not in pickle.dumps(tax).lower()
    assert tax.nodes["size"].min() > 0
    assert not re.search(f"{SECRET}|quibble", str(tax.nodes.to_dict()).lower())
    tax.undo()
    assert visible(tax) == before


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_replaced_text_is_gone_too(suffix, tmp_path):
    corrected = ordinary(5)
    faulty = secrets()[["text", "who"]].assign(id=corrected["id"])
    tax = Taxonomy().fit(pd.concat([ordinary(45, 10), faulty]), id="id")
    tax.add(corrected, on_existing="update")
    assert SECRET not in written(tax, tmp_path / f"after{suffix}")
    assert SECRET not in sent(tax)


def test_the_rest_of_the_history_stays(tmp_path):
    tax = as_a_topic("tie+")
    tax.rename(1, "Mine")
    tax.remove(secrets()["id"])
    tax.add(ordinary(9, 200), name="Undone")
    tax.undo()
    tax.save(tmp_path / "work.tie")
    loaded = check(Taxonomy.load(tmp_path / "work.tie"))

    def told(taxonomy):
        return [(it.kind, it.name, it.added, it.n_nodes, it.quality) for it in taxonomy.history]

    assert told(loaded) == told(tax)
    assert loaded.documents.equals(tax.documents)
    assert loaded.nodes["name"].equals(tax.nodes["name"])
    for step in range(len(tax.history)):
        earlier = tax.at(step).documents.drop(secrets()["id"], errors="ignore")
        assert check(loaded.at(step)).documents.equals(earlier)
    assert loaded.history[2].operations["operator"].equals(tax.history[2].operations["operator"])
    assert loaded.redo().name == "Undone"


def test_a_document_whose_removal_was_undone_is_saved(tmp_path):
    tax = as_a_topic("tie+")
    tax.remove(secrets()["id"])
    tax.undo()
    tax.save(tmp_path / "work.tie")
    assert Taxonomy.load(tmp_path / "work.tie").documents.equals(tax.documents)


def test_a_pickle_predicts_as_the_original_and_a_deep_copy_can_undo():
    tax = as_a_topic("tie+")
    tax.remove([*secrets()["id"], "d0", "d1"])
    thawed = check(pickle.loads(pickle.dumps(tax)))
    assert thawed.nodes["cohesion"].equals(tax.nodes["cohesion"])
    probes = texts(40, list(TOPICS), seed=9)
    assert thawed.predict(probes).tolist() == tax.predict(probes).tolist()
    assert copy.deepcopy(tax).restore(1).search(SECRET)["text"].size == 5


def test_under_a_sliding_window_the_file_follows_the_documents_that_are_left(tmp_path):
    tax, sizes = Taxonomy().fit(ordinary(120, topics=list(TOPICS)), id="id"), []
    for week in range(2, 26):
        tax.add(ordinary(60, 60 * week, list(TOPICS)))
        tax.remove(tax.documents.index[:60])
        tax.save(tmp_path / "window.tie")
        sizes.append((tmp_path / "window.tie").stat().st_size)
    assert sizes[-1] < 1.5 * max(sizes[2:6])
    loaded = check(Taxonomy.load(tmp_path / "window.tie"))
    assert len(loaded.history) == len(tax.history)
    assert np.allclose(loaded.nodes["cohesion"], tax.nodes["cohesion"], atol=0.05)
    assert [len(check(loaded.at(step)).documents) for step in (0, 10, -2)] == [0, 0, 120]


@settings(max_examples=20)
@given(
    st.lists(
        st.tuples(st.sampled_from(["add", "remove", "regenerate", "undo"]), st.integers(0, 9)), max_size=7
    )
)
def test_no_word_of_a_removed_document_outlasts_any_sequence(tmp_path_factory, actions):
    """Each batch has a word of its own, frequent enough to name a topic."""

    def batch(number):
        frame = ordinary(12, 12 * number, [sorted(TOPICS)[number % len(TOPICS)]])
        return frame.assign(text=frame["text"] + f" {own[number]}" * 3)

    own = [f"{SECRET}{letter}x" for letter in "abcdefgh"]
    tax = Taxonomy().fit(batch(0), id="id")
    for number, (action, pick) in enumerate(actions, 1):
        if action == "add":
            tax.add(batch(number))
        elif action == "remove":
            tax.remove(tax.documents.query(f"batch == {pick % 3}").index)
        elif action == "regenerate":
            tax.regenerate()
        elif len(tax.history) > 1:
            tax.undo()
    ever = " ".join(text for step in range(len(tax.history)) for text in tax.at(step).documents["text"])
    gone = [word for word in own if word in ever and word not in " ".join(tax.documents["text"])]
    folder = tmp_path_factory.mktemp("sequence")
    output = written(tax, folder / "a.tie") + written(tax, folder / "a.html") + sent(tax)
    assert not [word for word in gone if word in output]
    assert check(Taxonomy.load(folder / "a.tie")).documents.equals(tax.documents)


def test_an_ordered_column_keeps_its_type(tmp_path):
    grades = pd.Categorical(["lo", "hi", "lo", "hi", "mid", "lo"], ["lo", "mid", "hi", "top"], ordered=True)
    frame = ordinary(6).assign(grade=grades)
    tax = Taxonomy().fit(frame[:4], id="id")
    tax.add(frame[4:])
    tax.remove("d5")
    tax.save(tmp_path / "work.tie")
    pd.testing.assert_frame_equal(Taxonomy.load(tmp_path / "work.tie").metadata, tax.metadata)


@pytest.mark.parametrize("policy", ["tie+", "tie"])
def test_an_emptied_taxonomy_with_embeddings_goes_on_after_loading(policy, tmp_path):
    tax = Taxonomy(policy=policy).fit(texts(4), embeddings=np.eye(4))
    tax.remove(range(4))
    tax.save(tmp_path / "work.tie")
    loaded = check(Taxonomy.load(tmp_path / "work.tie"))
    assert loaded.predict(texts(4), embeddings=np.eye(4)).tolist() == [0] * 4
    assert loaded.add(texts(4), embeddings=np.eye(4)).n_documents == 4


def test_a_namers_description_that_repeats_a_document_goes_with_it(tmp_path):
    tax = Taxonomy(namer=lambda topic: Title(topic.name, f"Such as: {topic.texts(1)[0]}"))
    tax.fit(ordinary(45), id="id")
    text = tax.nodes["description"].iloc[-1].removeprefix("Such as: ")
    assert text.lower() not in unpacked(tax.export(tmp_path / "bare.json", texts=False))
    tax.remove(tax.documents.query("text == @text").index)
    assert text.lower() not in written(tax, tmp_path / "work.tie")
