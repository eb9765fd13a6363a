import json
import pickle
import shutil
import sys

import numpy as np
import pandas as pd
import pytest
from safetensors.numpy import save_file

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
def hub(monkeypatch, tmp_path):
    """Stands in for the Hub, with an empty cache. Its repositories are folders under this one."""
    import huggingface_hub
    from huggingface_hub.utils import filter_repo_objects

    root = tmp_path / "hub"

    def files(repository):
        if not root.exists():
            raise ConnectionError("no route to host")
        paths = (root / repository).rglob("*.*")
        return [path.relative_to(root / repository).as_posix() for path in paths]

    def download(repository, allow_patterns, local_dir):
        if not files(repository):
            raise ConnectionError("cut off")
        for name in filter_repo_objects(files(repository), allow_patterns=allow_patterns):
            (local_dir / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(root / repository / name, local_dir / name)

    (tmp_path / "cache").mkdir()
    monkeypatch.setattr(huggingface_hub, "cached_assets_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(huggingface_hub, "list_repo_files", files)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    return root


def write(file, settings):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(settings))


def configure(folder, pooling, *later):
    """Write the files of a sentence-transformers model. `later` are the kinds of module after the pooling."""
    kinds = ["Transformer", "Pooling", *later]
    modules = [
        {"path": f"{at}_{kind}" if at else "", "type": f"sentence_transformers.models.{kind}"}
        for at, kind in enumerate(kinds)
    ]
    write(folder / "modules.json", modules)
    write(folder / "1_Pooling/config.json", pooling)


def publish_conversion(folder, hub, card="base_model: maker/pets"):
    shutil.copytree(folder, hub / "Xenova/pets")
    (hub / "Xenova/pets/README.md").write_text(f"---\nlibrary_name: transformers.js\n{card}\n---\n")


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
    with pytest.raises(OSError, match=r"Could not download.*no route to host.*a folder"):
        load_encoder("all-MiniLM-L6-v2").encode(["cat"])


def test_a_model_without_an_onnx_build_is_refused(hub):
    write(hub / "someone/model/config.json", {})
    with pytest.raises(ValueError, match=r"ONNX build.*someone/model"):
        load_encoder("someone/model").encode(["cat"])


def test_a_conversion_pools_as_its_original_does_and_then_needs_no_network(folder, hub):
    publish_conversion(folder, hub)
    with pytest.raises(OSError, match="cut off"):  # and half a download is not taken for the model later
        load_encoder("pets").encode(["dog cat"])
    configure(hub / "maker/pets", {"pooling_mode": "cls"})
    assert load_encoder("pets").encode(["dog cat"]).tolist() == [[0, 1, 0]]
    shutil.rmtree(hub)
    assert load_encoder("pets").encode(["dog cat"]).tolist() == [[0, 1, 0]]


def test_a_conversion_of_an_unknown_original_is_refused(folder, hub):
    publish_conversion(folder, hub, card="license: mit")
    with pytest.raises(ValueError, match="which model it was converted from"):
        load_encoder("pets").encode(["cat"])


@pytest.mark.parametrize(
    "name", ["onnx/model_O3.onnx", "onnx/model_qint8_avx512.onnx", "model_optimized.onnx"]
)
def test_the_file_names_of_optimized_and_quantized_builds_are_found(folder, hub, name):
    (folder / "onnx").mkdir()
    (folder / "model.onnx").rename(folder / name)
    shutil.copytree(folder, hub / "maker/pets")
    assert load_encoder(folder).encode(["cat"]).tolist() == [[1, 0, 0]]
    assert load_encoder("maker/pets").encode(["cat"]).tolist() == [[1, 0, 0]]


def test_one_of_several_builds_can_be_chosen(folder):
    (folder / "onnx").mkdir()
    (folder / "model.onnx").rename(folder / "onnx/model_O3.onnx")
    (folder / "onnx/model_quantized.onnx").write_bytes(b"not this one")
    assert load_encoder(folder / "onnx/model_O3.onnx").encode(["cat"]).tolist() == [[1, 0, 0]]


@pytest.mark.parametrize(
    ("mode", "direction"),
    [
        ("cls", [0, 1, 0]),
        ("lasttoken", [1, 0, 0]),
        ("max", [3, 4, 0]),
        ("weightedmean", [15, 4, 0]),
        (["cls", "mean"], [0, 12, 0, 6, 4, 0]),
    ],
)
def test_the_models_own_pooling_is_followed(folder, mode, direction):
    configure(folder, {"pooling_mode": mode})
    (vector,) = load_encoder(folder).encode(["dog cat cat"])
    np.testing.assert_allclose(vector, direction / np.linalg.norm(direction), rtol=1e-6)


def test_a_dense_module_is_applied(folder):
    configure(folder, {}, "Dense")
    write(folder / "2_Dense/config.json", {"activation_function": "torch.nn.modules.activation.ReLU"})
    weights = {"linear.weight": np.float32([[-1, 0, 0], [1, 0, 0]])}
    save_file(weights, folder / "2_Dense/model.safetensors")
    assert load_encoder(folder).encode(["cat"]).tolist() == [[0, 1]]


@pytest.mark.parametrize(
    ("file", "settings", "named"),
    [
        ("1_Pooling/config.json", {"pooling_mode": "median"}, "pooling mode median"),
        ("2_Dense/config.json", {}, "without 2_Dense/model.safetensors"),
        ("2_Dense/config.json", {"activation_function": "mine.Tanh"}, "activation mine.Tanh"),
        ("2_Dense/config.json", {"use_residual": True}, "use_residual"),
        ("2_Dense/config.json", {"module_input_name": "token_embeddings"}, "acts on token_embeddings"),
        ("modules.json", [{"path": "", "type": "custom.Transformer"}], "custom.Transformer"),
        ("config_sentence_transformers.json", {"model_type": "CrossEncoder"}, "CrossEncoder"),
        ("sentence_bert_config.json", {"modality_config": {"message": {}}}, "chat template"),
        ("sentence_bert_config.json", {"transformer_task": "fill-mask"}, "fill-mask"),
        ("sentence_bert_config.json", {"processing_kwargs": {"text": {}}}, "processing_kwargs"),
        ("tokenizer_config.json", {"truncation_side": "left"}, "from the left"),
    ],
)
def test_what_cannot_be_followed_is_refused_by_name(folder, file, settings, named):
    configure(folder, {}, "Dense")
    write(folder / file, settings)
    with pytest.raises(ValueError, match=f"{named}.*SentenceTransformer"):
        load_encoder(folder).encode(["cat"])


def test_an_unknown_module_is_refused(folder):
    configure(folder, {}, "LSTM")
    with pytest.raises(ValueError, match="the module LSTM"):
        load_encoder(folder).encode(["cat"])


def test_max_tokens_is_checked_against_the_model_before_any_long_text(folder):
    write(folder / "config.json", {"max_position_embeddings": 16})
    assert OnnxEncoder(folder).encode(["cat " * 16 + "dog"]).tolist() == [[1, 0, 0]]
    with pytest.raises(ValueError, match=r"cannot read 17 tokens.*16 positions"):
        OnnxEncoder(folder, max_tokens=17).encode(["cat"])


def test_words_after_a_long_run_of_spaces_are_read(folder):
    assert OnnxEncoder(folder, max_tokens=8).encode([" " * 1000 + "dog"]).tolist() == [[0, 1, 0]]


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
