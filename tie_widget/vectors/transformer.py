"""Running a transformer on ONNX Runtime."""

import json
from importlib.util import find_spec

import numpy as np

from .models import POOLING, TOKENIZER, locate

NEEDED = ("huggingface_hub", "onnxruntime", "tokenizers")
CHARACTERS_PER_TOKEN = 50  # generous: it only spares tokenizing the rest of a book


class Transformer:
    """An open model. Several threads may use it at once."""

    def __init__(self, model: str, max_tokens: int) -> None:
        if missing := [name for name in NEEDED if not find_spec(name)]:
            raise ImportError(
                f'The encoder {model!r} needs {", ".join(missing)}, from the "semantic" extra. '
                'In the project\'s folder: pip install ".[semantic]"'
            )
        import onnxruntime
        import tokenizers

        folder, graph = locate(model)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # each core takes whole texts instead
        try:
            tokenizer = tokenizers.Tokenizer.from_file(folder / TOKENIZER)
            tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(max_length=max_tokens)
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
            pooling = json.loads((folder / POOLING).read_bytes()) if (folder / POOLING).exists() else {}
        except Exception as error:  # ONNX Runtime's errors share no other base class
            raise ValueError(f"The encoder in {folder} cannot be read: {error}") from error
        self._characters = max_tokens * CHARACTERS_PER_TOKEN
        self._pooled = slice(1) if pooling.get("pooling_mode_cls_token") else slice(None)
        self._inputs = [given.name for given in self._session.get_inputs()]
        outputs = [output.name for output in self._session.get_outputs()]
        self._output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]

    def vector(self, text: str) -> np.ndarray:
        """One text's unit vector.

        An int8 model scales its numbers by the whole of its input, so in a batch a text's vector would depend
        on its neighbours. On a CPU, batches would save little time on short texts and none on long ones.
        """
        ids = np.array([self._tokenizer.encode(text[: self._characters]).ids], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        (output,) = self._session.run([self._output], {name: given[name] for name in self._inputs})
        vector = np.atleast_2d(output[0])[self._pooled].sum(axis=0, dtype=np.float32)
        return vector / (np.linalg.norm(vector) or 1)
