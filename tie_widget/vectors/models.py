"""Finding the files of a sentence encoder: in a folder, or on the Hugging Face Hub."""

import re
from pathlib import Path

TOKENIZER = "tokenizer.json"
POOLING = "1_Pooling/config.json"
# The int8 builds come first: a quarter of the size, faster, and with nearly the same vectors.
GRAPHS = (
    "onnx/model_quantized.onnx",
    "model_quantized.onnx",
    "onnx/model_quint8_avx2.onnx",
    "onnx/model.onnx",
    "model.onnx",
)


def graph_in(folder: Path) -> Path | None:
    """The ONNX file to run, if the folder holds one and a tokenizer."""
    found = (folder / name for name in GRAPHS if (folder / name).is_file())
    return next(found, None) if (folder / TOKENIZER).is_file() else None


def locate(model: str) -> tuple[Path, Path]:
    """The model's folder and its ONNX file. A name is downloaded the first time, then needs no network."""
    folder = Path(model).expanduser()
    if not folder.is_dir():
        if not re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", model):
            raise FileNotFoundError(f"There is no folder {model} to read an encoder from.")
        folder = _cached(model) or _downloaded(model)
    if (graph := graph_in(folder)) is None:
        raise FileNotFoundError(
            f"An encoder's folder needs {TOKENIZER} and model.onnx, and {folder} lacks one."
        )
    return folder, graph


def _repositories(name: str) -> list[str]:
    """Xenova publishes the int8 ONNX builds of the sentence-transformers models, under the same names."""
    bare = name.removeprefix("sentence-transformers/")
    return [name] if "/" in bare else [f"Xenova/{bare}", f"sentence-transformers/{bare}"]


def _cached(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    paths = (try_to_load_from_cache(repository, TOKENIZER) for repository in _repositories(name))
    folders = (Path(path).parent for path in paths if isinstance(path, str))
    return next((folder for folder in folders if graph_in(folder)), None)


def _downloaded(name: str) -> Path:
    from huggingface_hub import list_repo_files, snapshot_download
    from huggingface_hub.errors import RepositoryNotFoundError

    for repository in _repositories(name):
        try:
            files = list_repo_files(repository)
            if graph := next((graph for graph in GRAPHS if graph in files), None):
                wanted = [TOKENIZER, POOLING, graph, f"{graph}_data"]
                return Path(snapshot_download(repository, allow_patterns=wanted))
        except RepositoryNotFoundError:
            continue
        except Exception as error:  # the client lets the errors of its HTTP library through
            raise OSError(
                f"Could not download the encoder {name!r} from huggingface.co ({error}). Check the name "
                f"and the network, or give `encoder=` a folder that holds {TOKENIZER} and model.onnx."
            ) from error
    raise ValueError(
        f"{name!r} is neither a folder nor a model with an ONNX build on huggingface.co (looked for "
        f"{' and '.join(_repositories(name))}). One that works is 'all-MiniLM-L6-v2'."
    )
