"""Our vectors beside those of sentence-transformers itself. `.ci/run peer` installs it and runs these."""

import json
import shutil

import numpy as np
import pytest

from tie_widget.vectors.encoders import OnnxEncoder

sentence_transformers = pytest.importorskip("sentence_transformers", reason="`.ci/run peer` runs these")
modules = pytest.importorskip("sentence_transformers.sentence_transformer.modules")
torch = pytest.importorskip("torch")

pytestmark = [pytest.mark.peer, pytest.mark.filterwarnings("ignore")]  # torch's exporter warns of much

WORDS = ["the", "cat", "dog", "The", "Cat", "sat", "##s", "on", "a", "mat", "query", ":", "."]
TEXTS = ["the cat sat on a mat.", "The Cat sat", " dogs  ", "", "unheard of", "a dog sat on the cats " * 30]
MODES = ["cls", "max", "mean", "mean_sqrt_len_tokens", "weightedmean", "lasttoken"]
FLAGS = ["cls_token", "max_tokens", "mean_tokens", "mean_sqrt_len_tokens", "weightedmean_tokens", "lasttoken"]
POSITIONS = 40


@pytest.fixture(autouse=True, scope="module")
def _seeded():
    torch.manual_seed(0)


def theirs(source, **options):
    return sentence_transformers.SentenceTransformer(source and str(source), device="cpu", **options)


def export(network, outputs, file):
    """Write `outputs(network, ids, mask)`, a dict of tensors, as an ONNX graph."""

    class Graph(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.network = network

        def forward(self, input_ids, attention_mask):
            return tuple(outputs(self.network, input_ids, attention_mask).values())

    example = (torch.full((1, 5), 6), torch.ones((1, 5), dtype=torch.int64))
    inputs = ["input_ids", "attention_mask"]
    torch.onnx.export(
        Graph().eval(),
        example,
        file,
        input_names=inputs,
        output_names=list(outputs(network, *example)),
        dynamic_axes={name: {1: "tokens"} for name in inputs},
        dynamo=False,
    )


def token_vectors(network, ids, mask):
    return {"last_hidden_state": network(input_ids=ids, attention_mask=mask).last_hidden_state}


def tiny(architecture, folder):
    """A plain transformers model with random weights and a tokenizer that minds case, and its ONNX build."""
    from transformers import AutoConfig, AutoModel, BertTokenizer

    vocabulary = {word: at for at, word in enumerate(["[UNK]", "[PAD]", "[CLS]", "[SEP]", "[MASK]", *WORDS])}
    BertTokenizer(vocab=vocabulary, do_lower_case=False).save_pretrained(folder)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = AutoConfig.for_model(
        architecture,
        vocab_size=len(vocabulary),
        max_position_embeddings=POSITIONS,
        pad_token_id=1,
        initializer_range=0.5,
        **sizes,
    )
    network = AutoModel.from_config(config, attn_implementation="eager")
    network.save_pretrained(folder)
    export(network, token_vectors, folder / "model.onnx")
    return folder


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return tiny("bert", tmp_path_factory.mktemp("plain"))


@pytest.fixture
def save(plain, tmp_path):
    """Has sentence-transformers save the tiny model with these modules after it. Gives the folder."""

    def save(*later, **options):
        theirs(None, modules=[modules.Transformer(str(plain)), *later], **options).save(
            str(tmp_path), create_model_card=False
        )
        shutil.copy(plain / "model.onnx", tmp_path)
        return tmp_path

    return save


def assert_same_vectors(folder):
    expected = theirs(folder).encode(TEXTS, normalize_embeddings=True)
    np.testing.assert_allclose(OnnxEncoder(folder).encode(TEXTS), expected, atol=1e-5)


def test_a_model_without_a_configuration(plain):
    assert_same_vectors(plain)


@pytest.mark.parametrize("mode", [*MODES, MODES[::-1]], ids=str)
def test_pooling(save, mode):
    assert_same_vectors(save(modules.Pooling(8, mode)))


@pytest.mark.parametrize("chosen", [[], *([flag] for flag in FLAGS), FLAGS], ids=str)
def test_pooling_in_its_older_spelling(save, chosen):
    folder = save(modules.Pooling(8))
    flags = {f"pooling_mode_{flag}": flag in chosen for flag in reversed(FLAGS)}
    (folder / "1_Pooling/config.json").write_text(json.dumps({"word_embedding_dimension": 8} | flags))
    assert_same_vectors(folder)


@pytest.mark.parametrize("include_prompt", [True, False])
def test_a_default_prompt(save, include_prompt):
    pooling = modules.Pooling(8, MODES, include_prompt=include_prompt)
    assert_same_vectors(save(pooling, prompts={"ask": "query: "}, default_prompt_name="ask"))


def test_a_prompt_that_is_not_the_default(save):
    assert_same_vectors(save(modules.Pooling(8, include_prompt=False), prompts={"query": "query: "}))


@pytest.mark.parametrize("activation", ["Identity", "Tanh", "ReLU", "GELU", "Sigmoid", "SiLU"])
def test_dense_and_normalize_modules(save, activation):
    first = modules.Dense(8, 12, activation_function=getattr(torch.nn, activation)())
    later = [first, modules.Normalize(), modules.Dropout(), modules.Dense(12, 5, bias=False)]
    assert_same_vectors(save(modules.Pooling(8), *later))


def test_truncate_dim(save):
    assert_same_vectors(save(modules.Pooling(8), modules.Normalize(), truncate_dim=3))


@pytest.mark.parametrize("settings", [{"do_lower_case": True}, {"max_seq_length": 12}], ids=str)
def test_the_transformers_settings(save, settings):
    folder = save(modules.Pooling(8))
    (folder / "sentence_bert_config.json").write_text(json.dumps(settings))
    assert_same_vectors(folder)


@pytest.mark.parametrize("include_prompt", [True, False])
def test_a_graph_that_holds_the_later_modules_too(save, include_prompt):
    def both(model, ids, mask):
        features = model({"input_ids": ids, "attention_mask": mask})
        return {name: features[name] for name in ("token_embeddings", "sentence_embedding")}

    pooling = modules.Pooling(8, include_prompt=include_prompt)
    folder = save(pooling, modules.Dense(8, 4), prompts={"ask": "query: "}, default_prompt_name="ask")
    export(theirs(folder, model_kwargs={"attn_implementation": "eager"}), both, folder / "model.onnx")
    assert_same_vectors(folder)


def test_positions_that_a_model_reserves_are_not_offered_to_tokens(tmp_path):
    folder = tiny("roberta", tmp_path)
    assert OnnxEncoder(folder, max_tokens=POSITIONS - 2).encode(TEXTS).shape == (len(TEXTS), 8)
    with pytest.raises(ValueError, match=f"cannot read {POSITIONS - 1} tokens"):
        OnnxEncoder(folder, max_tokens=POSITIONS - 1).encode(["cat"])


def test_minilm_by_name():
    texts = ["My card was declined", "Où est la gare ?", "", "Galaxies form in haloes of dark matter. " * 50]
    model = theirs("sentence-transformers/all-MiniLM-L6-v2")
    ours = OnnxEncoder("all-MiniLM-L6-v2", max_tokens=model.max_seq_length).encode(texts)
    cosines = (ours * model.encode(texts)).sum(axis=1)
    assert cosines.min() > 0.98  # ours is the int8 build
