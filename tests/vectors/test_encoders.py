import json
import pickle
import sys

import numpy as np
import pandas as pd
import pytest

from tie_widget import Taxonomy
from tie_widget.vectors.encoders import OnnxEncoder, checked_vectors, load_encoder

WORDS = {"[UNK]": [0, 0, 1], "cat": [3, 0, 0], "dog": [0, 4, 0]}


@pytest.fixture
def folder(tmp_path):
    """A real ONNX model, whose vector for a token is a row of WORDS."""
    import onnx

    graph = onnx.parser.parse_model("""
        <ir_version: 8, opset_import: ["": 13]>
        lookup (int64[batch, tokens] input_ids) => (float[batch, tokens, 3] last_hidden_state) {
            last_hidden_state = Gather(table, input_ids)
        }""")
    graph.graph.initializer.append(onnx.numpy_helper.from_array(np.float32([*WORDS.values()]), "table"))
    (folder := tmp_path / "model").mkdir()
    onnx.save(graph, folder / "model.onnx")
    model = {"type": "WordLevel", "vocab": {word: at for at, word in enumerate(WORDS)}, "unk_token": "[UNK]"}
    tokenizer = {
        "version": "1.0",
        "model": model,
        "pre_tokenizer": {"type": "Whitespace"},
        "added_tokens": [],
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return folder


@pytest.fixture
def hub(monkeypatch):
    """Stands in for the Hub's client, with an empty cache. Takes what listing a repository does."""
    import huggingface_hub

    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_: None)
    return lambda listing: monkeypatch.setattr(huggingface_hub, "list_repo_files", listing)


def no_network(_repository):
    raise ConnectionError("no route to host")


def test_a_folders_model_gives_the_unit_mean_of_its_tokens(folder):
    vectors = load_encoder(folder).encode(["cat dog", "cat", "cat dog"])
    assert vectors.dtype == np.float32
    np.testing.assert_allclose(vectors, [[0.6, 0.8, 0], [1, 0, 0], [0.6, 0.8, 0]])


def test_no_texts_and_texts_without_tokens_are_fine(folder):
    assert load_encoder(folder).encode([]).shape == (0, 3)
    assert load_encoder(folder).encode([""]).tolist() == [[0, 0, 0]]


def test_a_model_that_pools_by_its_first_token_is_obeyed(folder):
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling" / "config.json").write_text('{"pooling_mode_cls_token": true}')
    assert load_encoder(str(folder)).encode(["dog cat"]).tolist() == [[0, 1, 0]]


def test_a_long_text_is_read_up_to_max_tokens_by_a_pickled_copy_too(folder):
    encoder = pickle.loads(pickle.dumps(OnnxEncoder(folder, max_tokens=8)))
    assert encoder.encode(["cat " * 8 + "dog " * 1_000_000]).tolist() == [[1, 0, 0]]


def test_a_saved_taxonomy_finds_its_encoder_again(folder, tmp_path):
    encoder = OnnxEncoder(folder, max_tokens=16)
    Taxonomy(encoder=encoder).fit(["cat", "dog"], categories=["Cats", "Dogs"]).save(tmp_path / "pets.tie")
    loaded = Taxonomy.load(tmp_path / "pets.tie")
    assert loaded.encoder == encoder
    assert loaded.nodes["name"][loaded.predict(["dog dog"])].tolist() == ["Dogs"]


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(ImportError, match=r"needs onnxruntime.*\[semantic\]"):
        load_encoder("all-MiniLM-L6-v2").encode(["cat"])


def test_a_failed_download_says_what_to_do(hub):
    hub(no_network)
    with pytest.raises(OSError, match=r"Could not download.*no route to host.*a folder"):
        load_encoder("all-MiniLM-L6-v2").encode(["cat"])


def test_a_model_without_an_onnx_build_is_refused(hub):
    hub(lambda _repository: ["model.safetensors"])
    with pytest.raises(ValueError, match=r"ONNX build.*someone/model"):
        load_encoder("someone/model").encode(["cat"])


def test_a_model_in_the_cache_needs_no_network(folder, hub, monkeypatch):
    hub(no_network)
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda _, name: str(folder / name))
    assert load_encoder("all-MiniLM-L6-v2").encode(["cat"]).tolist() == [[1, 0, 0]]


def test_a_folder_that_is_absent_incomplete_or_damaged_is_named(folder):
    with pytest.raises(FileNotFoundError, match="There is no folder"):
        load_encoder("./absent/model").encode(["cat"])
    (folder / "model.onnx").write_bytes(b"cut short")
    with pytest.raises(ValueError, match="cannot be read"):
        load_encoder(folder).encode(["cat"])
    (folder / "model.onnx").unlink()
    with pytest.raises(FileNotFoundError, match=r"needs tokenizer\.json and model\.onnx"):
        load_encoder(folder).encode(["cat"])


def test_vectors_in_place_of_an_encoder_are_pointed_to_embeddings():
    with pytest.raises(TypeError, match="embeddings="):
        load_encoder(np.ones((2, 3)))


def test_an_objects_wrong_answer_names_it():
    class Lazy:
        def encode(self, texts):
            return [[1.0]]

    with pytest.raises(ValueError, match=r"Lazy\.encode must give a row for each of the 2"):
        load_encoder(Lazy()).encode(["a", "b"])


@pytest.mark.parametrize(
    ("vectors", "why"),
    [
        ([1.0, 2.0], r"shape is \(2,\)"),
        (np.ones((3, 2)), r"shape is \(3, 2\)"),
        ([[1, 2], [3]], "all of one length"),
        ([["a"], ["b"]], "rows of numbers"),
        ([[1], [np.nan]], "first in row 1"),
        ([[1e300], [1]], "first in row 0"),
    ],
)
def test_vectors_of_the_wrong_shape_or_kind_are_refused(vectors, why):
    with pytest.raises(ValueError, match=why):
        checked_vectors(vectors, 2)


def test_a_column_of_arrays_is_taken_as_rows():
    assert checked_vectors(pd.Series([np.ones(3), np.zeros(3)], index=[5, 2]), 2).sum(axis=1).tolist() == [
        3,
        0,
    ]


@pytest.mark.model
def test_minilm_sees_meaning_and_gives_a_text_the_same_vector_in_any_company():
    encoder = load_encoder("all-MiniLM-L6-v2")
    texts = [
        "My card was declined",
        "The payment did not go through",
        "Galaxies form in haloes of dark matter",
    ]
    card, payment, galaxy = encoder.encode(texts)
    assert card @ payment > 2 * abs(card @ galaxy)  # though they share no word
    np.testing.assert_array_equal(encoder.encode(["A long text. " * 200, texts[0]])[1], card)
