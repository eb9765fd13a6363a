import datetime as dt
import io
import json
import random
import re
import zipfile
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from tests.inputs.writing import texts
from tests.invariants import assert_same, assert_same_change, check
from tie_widget import Taxonomy
from tie_widget.generators import Bisecting
from tie_widget.io.saved import container
from tie_widget.policies import TiePlus


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.tie"


@pytest.fixture
def tax():
    tax = Taxonomy().fit(texts(60))
    tax.add(texts(20, ["sky"]), name="Week 1")
    return tax


def reloaded(tax, path, **options):
    tax.save(path, **options)
    return Taxonomy.load(path)


def test_a_file_of_format_1_opens_and_goes_on():
    """Written by this test's first release. Never write it again: it stands for what users have saved."""
    tax = check(Taxonomy.load(Path(__file__).with_name("format-1.tie")))
    assert [change.kind for change in tax.history] == ["fit", "add", "rename", "assign", "remove"]
    assert (len(tax.documents), tax.nodes["name"][tax.documents["node"]["d0"]]) == (41, "Mine")
    assert tax.metadata["day"]["d1"] == pd.Timestamp("2024-01-02")
    assert tax.redo().kind == "pin"
    tax.add(pd.DataFrame({"key": ["new"], "body": ["apple pear"]}))
    assert len(check(tax.restore(0)).documents) == 30


def test_settings_and_embeddings_come_back(path):
    options = {
        "generator": Bisecting(leaves=4),
        "policy": TiePlus(review=0.2),
        "stop_words": ["apple"],
        "random_state": 3,
    }
    vectors = np.random.default_rng(0).normal(size=(40, 6))
    tax = Taxonomy(reference=["food/pear"], **options).fit(texts(30), embeddings=vectors[:30])
    loaded = reloaded(tax, path)
    assert options.items() <= loaded.get_params().items()
    changes = [each.add(texts(10, seed=1), embeddings=vectors[30:]) for each in (tax, loaded)]
    assert_same_change(*changes)
    assert changes[0].scores == changes[1].scores


def test_metadata_keeps_its_types(path):
    frame = pd.DataFrame(
        {
            "text": ["apple", "train"],
            "when": pd.to_datetime(["2024-01-01", None]).tz_localize("Europe/Paris"),
            "month": pd.period_range("2024-01", periods=2, freq="M"),
            "count": pd.array([1, None], "Int16"),
            "grade": pd.Categorical(["b", "a"], ["b", "a", "c"], ordered=True),
            "mixed": [Decimal("1.10"), {"tags": ("x", dt.date(2024, 1, 1))}],
            "note": pd.array(["007", None], "string"),
            "word": ["a", None],
            "arrow": pd.array([1.5, None], pd.ArrowDtype(pa.float32())),
            7: [True, False],
        }
    )
    tax = Taxonomy().fit(frame, text="text")
    tax.add(pd.DataFrame({"text": ["pear"], "extra": [1]}))
    loaded = reloaded(tax, path)
    pd.testing.assert_frame_equal(loaded.metadata, tax.metadata)
    pd.testing.assert_frame_equal(loaded.at(0).metadata, tax.at(0).metadata)


def test_metadata_that_no_file_can_hold_is_named(path):
    with pytest.raises(ValueError, match="column 'odd' cannot be saved"):
        Taxonomy().fit(pd.DataFrame({"text": ["apple"], "odd": [object()]}), text="text").save(path)
    assert not list(path.parent.iterdir())


class Mine(TiePlus):
    pass


def test_load_takes_back_an_object_of_ones_own_and_names_the_one_it_lacks(path):
    Taxonomy(policy=Mine()).fit(texts(9)).save(path)
    with pytest.raises(ValueError, match=r"your own policy, a Mine.*policy=\.\.\."):
        Taxonomy.load(path)
    assert isinstance(Taxonomy.load(path, policy=Mine()).policy, Mine)


def contents(path):
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            content = archive.read(name)
            yield (
                str(pa.ipc.open_file(content).read_all().to_pydict()).encode()
                if ".arrow" in name
                else content
            )


def test_without_history_no_trace_of_a_removed_document_is_left(tax, path):
    secret = {"text": ["zyxwort apple zyxwort"] * 4, "key": [f"zyxwort{row}" for row in range(4)]}
    tax.add(pd.DataFrame(secret | {"who": pd.Categorical(["zyxwort"] * 4)}), text="text", id="key")
    tax.save(path)
    assert any(b"zyxwort" in content for content in contents(path))
    tax.remove(secret["key"])
    loaded = reloaded(tax, path, history=False)
    assert not any(b"zyxwort" in content for content in contents(path))
    assert loaded.documents.equals(tax.documents)
    assert len(loaded.history) == 1
    assert "Week 1" in loaded.counts()
    loaded.add(texts(10, seed=5))
    loaded.undo()
    assert_same(reloaded(check(loaded), path), loaded)


def test_without_history_a_removed_documents_category_and_id_are_not_used(path):
    tax = Taxonomy().fit(
        ["red apples", "ripe apples", "late trains"], categories=["Fruit", "Fruit", "Zyxwort"]
    )
    tax.remove(2)
    loaded = reloaded(tax, path, history=False)
    assert not any(b"zyxwort" in content.lower() for content in contents(path))
    assert loaded.add(["green apples"]).placements.index.tolist() == [3]


def test_the_same_texts_with_other_metadata_are_other_work(path):
    Taxonomy().fit(pd.DataFrame({"text": texts(6), "year": 2024})).save(path)
    with pytest.raises(FileExistsError, match="never saw"):
        Taxonomy().fit(pd.DataFrame({"text": texts(6), "year": 1999})).save(path)


def test_a_workbook_has_no_name_made_of_removed_documents_words(tax, tmp_path):
    added = tax.add([f"zyxwort quibble {word}" for word in ("one", "door", "lamp", "sock")]).placements.index
    tax.remove(added)
    tax.export(tmp_path / "week.xlsx")
    assert not any(b"zyxwort" in content for content in contents(tmp_path / "week.xlsx"))


def test_save_refuses_to_replace_work_that_it_never_saw(tax, path):
    other = reloaded(tax, path)
    other.rename(1, "Hers")
    other.save(path)
    with pytest.raises(FileExistsError, match=r"never saw.*overwrite=True"):
        tax.save(path)
    assert Taxonomy.load(path).nodes["name"][1] == "Hers"
    assert_same(reloaded(tax, path, overwrite=True), tax)


def test_save_replaces_work_that_was_undone_or_done_again(tax, path):
    tax.save(path)
    again = Taxonomy().fit(texts(60))
    again.add(texts(20, ["sky"]), name="Week 1")
    again.save(path)
    tax.undo()
    tax.rename(1, "Mine")
    assert_same(reloaded(tax, path), tax)


def test_save_does_not_replace_another_kind_of_file(tax, path):
    path.write_text("Chapter one of a long thesis, of which there is no copy")
    with pytest.raises(FileExistsError, match="not a saved taxonomy"):
        tax.save(path)


def test_a_failure_in_the_middle_of_save_leaves_the_old_file(tax, path, monkeypatch):
    tax.save(path)
    before = path.read_bytes()
    tax.rename(1, "Mine")
    monkeypatch.setattr(container, "write_steps", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tax.save(path)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [before]


def newer(_):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format": "tie_widget", "version": 99}))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda content: content[: len(content) // 2], "truncated or damaged"),
        (lambda content: content[:900] + bytes(50) + content[950:], "truncated or damaged"),
        (lambda _: b"id,text\n1,apple\n", "not a saved taxonomy"),
        (newer, "newer format"),
    ],
)
def test_a_bad_file_says_what_is_wrong(tax, path, spoil, message):
    tax.save(path)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(ValueError, match=message):
        Taxonomy.load(path)


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_with_any_byte_changed_is_called_damaged_or_opens_as_it_was(path, version):
    if version == 1:
        path.write_bytes(Path(__file__).with_name("format-1-embeddings.tie").read_bytes())
    else:
        Taxonomy().fit(texts(6), embeddings=np.eye(6)).save(path)
    content, expected = path.read_bytes(), Taxonomy.load(path).nodes
    directory = content.index(b"PK\x01\x02")  # which no checksum covers
    rng = random.Random(0)
    for at in [*rng.sample(range(directory), 40), *range(directory, len(content), 2)]:
        path.write_bytes(content[:at] + bytes([content[at] ^ rng.randrange(1, 256)]) + content[at + 1 :])
        try:
            nodes = Taxonomy.load(path).nodes
        except ValueError as error:
            assert re.search("truncated or damaged|not a saved taxonomy", str(error))
        else:
            assert nodes.equals(expected)


def test_only_another_release_reads_the_texts_again(path, monkeypatch):
    tax = Taxonomy().fit(texts(30))
    tax.save(path)
    monkeypatch.setattr("tie_widget.text.wording.tokenize", None)
    assert_same(Taxonomy.load(path), tax)
    monkeypatch.undo()
    monkeypatch.setattr("tie_widget.io.saved.container.reader", lambda: "99.0")
    monkeypatch.setattr("tie_widget.io.saved.container.read_wording", None)
    assert_same(Taxonomy.load(path), tax)


def test_a_file_of_format_1_keeps_its_log_and_comes_through_format_2(path):
    """Written by the first release, with both policies. The JSON beside it is what that release read."""
    old = Path(__file__).with_name("format-1-embeddings.tie")
    expected = json.loads(old.with_suffix(".json").read_text("utf-8"))
    tax = check(Taxonomy.load(old))
    operations = pd.concat(change.operations for change in tax.history)
    assert operations["reason"].tolist() == expected["reasons"]
    assert {"merge_clusters", "insert_parent", "prune_cluster"} <= set(operations["operator"])
    for step, summary in zip(tax.engine.history.done, expected["summaries"], strict=True):
        worked_out = ("new topic", "Grew most", "Drift since")
        tested = [line for line in summary.splitlines() if not any(words in line for words in worked_out)]
        assert list(map(str, step.summary)) == tested
    steps = range(len(tax.history))
    assert [tax.at(step).nodes["name"].tolist() for step in steps] == expected["names"]
    assert [tax.at(step).documents["node"].tolist() for step in steps] == expected["placed"]
    assert tax.nodes["cohesion"].tolist() == pytest.approx(expected["cohesion"], abs=1e-5)

    assert_same(reloaded(tax, path), tax)
    change = tax.add(["kelp"], categories=["SEA "], embeddings=np.ones((1, 4)))
    assert tax.nodes["name"][change.placements["node"].item()] == "Boats"
