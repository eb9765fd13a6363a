"""Finding the files of a sentence encoder: in a folder, or on the Hugging Face Hub."""

import re
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

TOKENIZER = "tokenizer.json"
MODULES = "modules.json"

# In order of preference. The portable int8 builds come first: a quarter of the size, faster, and with nearly
# the same vectors. Builds for one kind of processor, such as model_qint8_avx512.onnx, come last.
GRAPHS = (
    "onnx/model_quantized.onnx",
    "model_quantized.onnx",
    "onnx/model_quint8_avx2.onnx",
    "onnx/model.onnx",
    "model.onnx",
    "onnx/model_*.onnx",
    "model_*.onnx",
)

# What says how a model's token vectors become one vector for the text.
CONFIGURATION = (
    MODULES,
    "config.json",
    "*/config.json",
    "config_sentence_transformers.json",
    "*sentence_*_config.json",
    "tokenizer_config.json",
    "*Dense/model.safetensors",
)


def locate(model: str) -> tuple[Path, Path]:
    """The model's folder and its ONNX file. A name is downloaded the first time, then needs no network."""
    path = Path(model).expanduser()
    if path.suffix == ".onnx" and path.is_file():
        folder = path.parent.parent if path.parent.name == "onnx" else path.parent
        graph = path.relative_to(folder).as_posix()
    else:
        folder = path if path.is_dir() else _downloaded(model)
        files = [*folder.glob("*.onnx"), *folder.glob("onnx/*.onnx")]
        graph = _best_graph(file.relative_to(folder).as_posix() for file in files)
    if not graph or not (folder / TOKENIZER).is_file():
        raise FileNotFoundError(
            f"An encoder's folder needs {TOKENIZER} and model.onnx, and {folder} lacks one. "
            'SentenceTransformer(model, backend="onnx").save(folder) writes both.'
        )
    return folder, folder / graph


def _best_graph(files: Iterable[str]) -> str:
    """The ONNX file to run among these, or "" if there is none."""
    names = sorted(files)
    return next((name for pattern in GRAPHS for name in names if fnmatch(name, pattern)), "")


def _downloaded(name: str) -> Path:
    """The folder that holds a model of the Hub. It appears only once it is whole."""
    from huggingface_hub import cached_assets_path

    if not re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", name):
        raise FileNotFoundError(f"There is no folder {name} to read an encoder from.")
    name = name.removeprefix("sentence-transformers/")
    folder = cached_assets_path("tie_widget", subfolder="encoders") / name.replace("/", "--")
    if folder.is_dir():
        return folder
    with TemporaryDirectory(dir=folder.parent) as scratch:
        partial = Path(scratch, "model")
        try:
            _download(name, partial)
        except UnusableModelError:
            raise
        except Exception as error:  # the client lets the errors of its HTTP library through
            raise OSError(
                f"Could not download the encoder {name!r} from huggingface.co ({error}). Check the name "
                f"and the network, or give `encoder=` a folder that holds {TOKENIZER} and model.onnx."
            ) from error
        try:
            partial.rename(folder)
        except OSError:
            if not folder.is_dir():  # if it is, another process was quicker
                raise
    return folder


class UnusableModelError(ValueError):
    """The Hub answered, but has nothing under this name that can be run."""


def _download(name: str, folder: Path) -> None:
    from huggingface_hub import snapshot_download

    repository, files = _with_onnx_build(name)
    graph = _best_graph(files)
    wanted = ["README.md", TOKENIZER, graph, f"{graph}?data*"]  # large weights lie beside the graph
    snapshot_download(repository, allow_patterns=wanted, local_dir=folder)
    original = repository if MODULES in files else _original(repository, folder / "README.md")
    snapshot_download(original, allow_patterns=list(CONFIGURATION), local_dir=folder)


def _with_onnx_build(name: str) -> tuple[str, list[str]]:
    """The repository to download from, and its files."""
    from huggingface_hub import list_repo_files
    from huggingface_hub.errors import RepositoryNotFoundError

    # Xenova publishes the int8 ONNX builds of the sentence-transformers models, under the same names.
    repositories = [name] if "/" in name else [f"Xenova/{name}", f"sentence-transformers/{name}"]
    for repository in repositories:
        try:
            files = list_repo_files(repository)
        except RepositoryNotFoundError:
            continue
        if TOKENIZER in files and _best_graph(files):
            return repository, files
    raise UnusableModelError(
        f"{name!r} is neither a folder nor a model with an ONNX build and a {TOKENIZER} on huggingface.co "
        f"(looked for {' and '.join(repositories)}). One that works is 'all-MiniLM-L6-v2'."
    )


def _original(repository: str, readme: Path) -> str:
    """The repository with the model's configuration.

    Conversions for Transformers.js, such as Xenova's, leave it out. Their model card names the original.
    """
    from huggingface_hub import metadata_load

    card = (metadata_load(readme) or {}) if readme.is_file() else {}
    if card.get("library_name") != "transformers.js":
        return repository
    match card.get("base_model"):
        case str(original) | [str(original)]:
            return original
    raise UnusableModelError(
        f"{repository} does not say which model it was converted from, so how to pool its tokens is unknown. "
        "Give `encoder=` the original's full name, or a SentenceTransformer."
    )
