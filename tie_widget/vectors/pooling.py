"""From a vector for each token to one for the text: sentence-transformers' modules, in NumPy."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy.special import expit, ndtr

Layer: TypeAlias = Callable[[np.ndarray], np.ndarray]

# Each takes the tokens' vectors, and their positions in the text from 1.
MODES: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "cls": lambda tokens, _: tokens[0],
    "max": lambda tokens, _: tokens.max(axis=0),
    "mean": lambda tokens, _: tokens.mean(axis=0),
    "mean_sqrt_len_tokens": lambda tokens, _: tokens.sum(axis=0) / np.sqrt(len(tokens)),
    "weightedmean": lambda tokens, positions: np.average(tokens, axis=0, weights=positions),
    "lasttoken": lambda tokens, _: tokens[-1],
}

# By the name of their class in torch.nn.
ACTIVATIONS: dict[str, Layer] = {
    "Identity": lambda vector: vector,
    "Tanh": np.tanh,
    "ReLU": lambda vector: np.maximum(vector, 0),
    "GELU": lambda vector: vector * ndtr(vector),
    "Sigmoid": expit,
    "SiLU": lambda vector: vector * expit(vector),
}


def pool(tokens: np.ndarray, modes: tuple[str, ...], skipped: int) -> np.ndarray:
    """Each mode's vector, end to end. The first `skipped` tokens, a prompt's, are left out."""
    if len(tokens) <= skipped:
        return np.zeros(len(modes) * tokens.shape[1])
    positions = np.arange(1, len(tokens) + 1)
    return np.concatenate([MODES[mode](tokens[skipped:], positions[skipped:]) for mode in modes])


def normalize(vector: np.ndarray) -> np.ndarray:
    return vector / (np.linalg.norm(vector) or 1)


@dataclass(frozen=True)
class Dense:
    """A linear layer and its activation."""

    weight: np.ndarray
    bias: np.ndarray | float
    activation: Layer

    def __call__(self, vector: np.ndarray) -> np.ndarray:
        return self.activation(self.weight @ vector + self.bias)
