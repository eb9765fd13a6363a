"""Reading a model's configuration as sentence-transformers does. What cannot be followed is refused."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .models import MODULES
from .pooling import ACTIVATIONS, MODES, Dense, Layer, normalize

# The older spelling of the pooling modes, in the order in which their vectors are joined.
MODE_FLAGS = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}

# Settings of the Transformer module that pass arguments to the transformers library.
PASSED_ON = ("processing_kwargs", "processor_kwargs", "tokenizer_args", "tokenizer_name_or_path")


class UnsupportedError(Exception):
    """The configuration asks for something that only sentence-transformers can do. The message names it."""


@dataclass(frozen=True)
class Module:
    """One step of the model, as modules.json lists it."""

    kind: str
    folder: Path

    @property
    def settings(self) -> dict[str, Any]:
        return json.loads((self.folder / "config.json").read_bytes())


@dataclass(frozen=True)
class Configuration:
    prompt: str  # goes before every text
    lower_case: bool
    usual_tokens: int | None  # how many sentence-transformers reads of a text
    most_tokens: int | None  # how many positions the model has
    modes: tuple[str, ...]  # of pooling
    pools_prompt: bool
    after_pooling: tuple[Module, ...]
    width: int | None  # the vector is cut to so many numbers


def read_configuration(folder: Path) -> Configuration:
    """What the files in a model's folder say. Where they are silent, sentence-transformers' defaults."""
    general = _optional(folder / "config_sentence_transformers.json")
    network = _optional(folder / "config.json")
    tokenizer = _optional(folder / "tokenizer_config.json")
    if general.get("model_type", "SentenceTransformer") != "SentenceTransformer":
        raise UnsupportedError(f"the model type {general['model_type']}")
    if tokenizer.get("truncation_side") == "left":
        raise UnsupportedError("truncation from the left")

    if (folder / MODULES).is_file():
        first, second, *after_pooling = _modules(folder)
        transformer, pooling = _transformer_settings(first.folder), second.settings
    elif tokenizer.get("chat_template") or (folder / "chat_template.jinja").is_file():
        raise UnsupportedError("a chat template")
    else:
        transformer, pooling, after_pooling = {}, _unlisted_pooling(folder, network), []

    positions = network.get("max_position_embeddings", 0)
    most_tokens = positions if positions > 0 else None
    usual_tokens = transformer.get("max_seq_length") or tokenizer.get("model_max_length")
    prompt_name = general.get("default_prompt_name")
    return Configuration(
        prompt=general["prompts"][prompt_name] if prompt_name else "",
        lower_case=transformer.get("do_lower_case", False),
        usual_tokens=min(filter(None, [usual_tokens, most_tokens]), default=None),
        most_tokens=most_tokens,
        modes=_modes(pooling),
        pools_prompt=pooling.get("include_prompt", True),
        after_pooling=tuple(after_pooling),
        width=general.get("truncate_dim"),
    )


def read_layers(modules: tuple[Module, ...]) -> list[Layer]:
    """The modules that follow the pooling, as functions of a vector."""
    layers: list[Layer] = []
    for module in modules:
        if module.kind == "Dense":
            layers.append(_dense(module))
        elif module.kind == "Normalize":
            _check_acts_on_the_texts_vector(_optional(module.folder / "config.json"))
            layers.append(normalize)
        elif module.kind != "Dropout":  # which acts only in training
            raise UnsupportedError(f"the module {module.kind}")
    return layers


def _optional(file: Path) -> dict[str, Any]:
    return json.loads(file.read_bytes()) if file.is_file() else {}


def _class_name(dotted: str, library: str) -> str:
    """A library's class by its short name, since it moves between versions. Anyone else's stays whole."""
    return dotted.rpartition(".")[2] if dotted.startswith(f"{library}.") else dotted


def _modules(folder: Path) -> list[Module]:
    modules = [
        Module(_class_name(entry["type"], "sentence_transformers"), folder / entry["path"])
        for entry in json.loads((folder / MODULES).read_bytes())
    ]
    kinds = [module.kind for module in modules]
    if kinds[:2] != ["Transformer", "Pooling"]:
        raise UnsupportedError(f"the modules {', '.join(kinds)}, rather than Transformer and then Pooling")
    return modules


def _transformer_settings(folder: Path) -> dict[str, Any]:
    files = sorted(folder.glob("sentence_*_config.json"))  # sentence_bert_, or an older name
    settings = _optional(files[0]) if files else {}
    if settings.get("transformer_task", "feature-extraction") != "feature-extraction":
        raise UnsupportedError(f"the task {settings['transformer_task']}")
    if "message" in settings.get("modality_config", {}):
        raise UnsupportedError("a chat template")
    for name in PASSED_ON:
        if settings.get(name):
            raise UnsupportedError(f"the setting {name}")
    return settings


def _unlisted_pooling(folder: Path, network: dict[str, Any]) -> dict[str, Any]:
    """The pooling of a folder without modules.json."""
    architecture = (network.get("architectures") or [""])[0]
    causal = architecture.endswith("ForCausalLM") and network.get("is_causal", True)
    return _optional(folder / "1_Pooling/config.json") or {"pooling_mode": "lasttoken" if causal else "mean"}


def _modes(pooling: dict[str, Any]) -> tuple[str, ...]:
    flagged = [mode for flag, mode in MODE_FLAGS.items() if pooling.get(flag)]
    named = pooling.get("pooling_mode") or flagged or "mean"
    modes = (named,) if isinstance(named, str) else tuple(named)
    for mode in modes:
        if mode not in MODES:
            raise UnsupportedError(f"the pooling mode {mode}")
    return modes


def _dense(module: Module) -> Dense:
    from safetensors.numpy import load_file

    settings = module.settings
    _check_acts_on_the_texts_vector(settings)
    activation = _class_name(settings.get("activation_function", "torch.nn.Tanh"), "torch.nn")
    if activation not in ACTIVATIONS:
        raise UnsupportedError(f"the activation {activation}")
    if settings.get("use_residual"):
        raise UnsupportedError("a Dense module with use_residual")
    if not (module.folder / "model.safetensors").is_file():
        raise UnsupportedError(f"a Dense module without {module.folder.name}/model.safetensors")
    weights = load_file(module.folder / "model.safetensors")
    return Dense(weights["linear.weight"], weights.get("linear.bias", 0.0), ACTIVATIONS[activation])


def _check_acts_on_the_texts_vector(settings: dict[str, Any]) -> None:
    for name in ("module_input_name", "module_output_name"):
        if settings.get(name) not in (None, "sentence_embedding"):
            raise UnsupportedError(f"a module that acts on {settings[name]}")
