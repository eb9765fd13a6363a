"""Running a transformer on ONNX Runtime."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from .configuration import Configuration, UnsupportedError, read_configuration, read_layers
from .models import TOKENIZER, locate
from .pooling import normalize, pool

NEEDED = ("huggingface_hub", "onnxruntime", "safetensors", "tokenizers")
DEFAULT_TOKENS = 128  # more reads further into a long text, and takes longer in proportion
CHARACTERS_PER_TOKEN = 50  # generous: it only spares tokenizing the rest of a book
RESERVED_POSITIONS = 2  # RoBERTa and its relatives count these among their positions, but give them no token
POOLED = "sentence_embedding"  # the output of a graph that holds the pooling and the modules after it


class Transformer:
    """An open model. Several threads may use it at once."""

    def __init__(self, model: str, max_tokens: int | None) -> None:
        if missing := [name for name in NEEDED if not find_spec(name)]:
            raise ImportError(
                f'The encoder {model!r} needs {", ".join(missing)}, from the "semantic" extra. '
                'In the project\'s folder: pip install ".[semantic]"'
            )
        folder, graph = locate(model)
        try:
            self._open(folder, graph, max_tokens)
            self.vector("a")
        except UnsupportedError as error:
            raise ValueError(
                f"The encoder {model!r} has {error}, which cannot be run here. "
                "Pass encoder=SentenceTransformer(...), from the sentence-transformers package, instead."
            ) from error
        except Exception as error:  # the errors of ONNX Runtime and tokenizers share no other base class
            raise ValueError(f"The encoder in {folder} cannot be read: {error!r}") from error
        self._check_max_tokens(model)

    def vector(self, text: str) -> np.ndarray:
        """One text's unit vector.

        An int8 model scales its numbers by the whole of its input, so in a batch a text's vector would depend
        on its neighbours. On a CPU, batches would save little time on short texts and none on long ones.
        """
        inputs = _inputs(self._token_ids(self._configuration.prompt + text))
        (batch,) = self._session.run([self._output], {name: inputs[name] for name in self._input_names})
        vector = batch[0].astype(np.float32)
        if vector.ndim == 2:  # a row for each token
            vector = pool(vector, self._configuration.modes, self._skipped)
            for layer in self._layers:
                vector = layer(vector)
        return normalize(vector[: self._configuration.width]).astype(np.float32)

    def _open(self, folder: Path, graph: Path, max_tokens: int | None) -> None:
        configuration = self._configuration = read_configuration(folder)
        self._max_tokens = max_tokens or min(DEFAULT_TOKENS, configuration.usual_tokens or DEFAULT_TOKENS)
        description = json.loads((folder / TOKENIZER).read_bytes())
        self._tokenizer = _tokenizer(description, self._max_tokens, configuration.lower_case)
        self._skipped = self._unpooled_tokens(configuration, description)
        self._session = _session(graph)
        self._input_names = [given.name for given in self._session.get_inputs()]
        if unknown := [name for name in self._input_names if name not in _inputs([])]:
            raise UnsupportedError(f"the input {unknown[0]}")
        self._output = _output([output.name for output in self._session.get_outputs()], self._skipped)
        self._layers = [] if self._output == POOLED else read_layers(configuration.after_pooling)

    def _token_ids(self, text: str) -> list[int]:
        beginning = text[: self._max_tokens * CHARACTERS_PER_TOKEN]
        ids = self._tokenizer.encode(beginning).ids
        if len(ids) < self._max_tokens and beginning != text:  # it was mostly spaces, or one long word
            return self._tokenizer.encode(text).ids
        return ids

    def _unpooled_tokens(self, configuration: Configuration, description: dict[str, Any]) -> int:
        """How many tokens at the start are the prompt's, if the pooling leaves those out."""
        if configuration.pools_prompt or not configuration.prompt:
            return 0
        special = {token["id"] for token in description["added_tokens"] if token["special"]}
        ids = self._token_ids(configuration.prompt)
        return len(ids) - 1 if ids[-1] in special else len(ids)  # the closing token comes after the text

    def _check_max_tokens(self, model: str) -> None:
        """Fail now, rather than at the first long text."""
        most = self._configuration.most_tokens
        too_many = f"The encoder {model!r} cannot read {self._max_tokens} tokens. Give it a lower max_tokens"
        if most and self._max_tokens > most:
            raise ValueError(f"{too_many}: it has {most} positions.")
        if not most or self._max_tokens > most - RESERVED_POSITIONS:  # only a trial can tell
            try:
                self.vector("a " * self._max_tokens)
            except Exception as error:
                raise ValueError(f"{too_many}.") from error


def _tokenizer(description: dict[str, Any], max_tokens: int, lower_case: bool) -> Any:
    from tokenizers import Tokenizer

    truncation = {"max_length": max_tokens, "direction": "Right", "strategy": "LongestFirst", "stride": 0}
    description = description | {"padding": None, "truncation": truncation}
    if lower_case:
        normalizers = filter(None, [{"type": "Lowercase"}, description.get("normalizer")])
        description["normalizer"] = {"type": "Sequence", "normalizers": list(normalizers)}
    tokenizer = Tokenizer.from_str(json.dumps(description))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer  # a step since tokenizers 1.0


def _session(graph: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # each core takes whole texts instead
    options.log_severity_level = 4  # errors are raised, and need not be printed too
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def _inputs(token_ids: list[int]) -> dict[str, np.ndarray]:
    """All that a graph may ask for, as a batch of one text."""
    ids = np.array([token_ids], dtype=np.int64)
    return {
        "input_ids": ids,
        "attention_mask": np.ones_like(ids),
        "token_type_ids": np.zeros_like(ids),
        "position_ids": np.arange(len(token_ids), dtype=np.int64)[None],
    }


def _output(names: list[str], skipped: int) -> str:
    """Which of a graph's outputs to use. Its own pooling cannot leave a prompt's tokens out."""
    if POOLED in names and not skipped:
        return POOLED
    for name in ("last_hidden_state", "token_embeddings"):
        if name in names:
            return name
    if names[0] in ("logits", POOLED):
        raise UnsupportedError(f"the output {names[0]} rather than a vector for each token")
    return names[0]
