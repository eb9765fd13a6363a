"""The options that a tree was made under. They are part of the tree, so that a change can be undone."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Setup:
    stop_words: frozenset[str] = frozenset()
    language: str = "auto"
    seed: int = 0
    main_topics: int | None = None
    encoded: bool = False  # whether the embeddings are an encoder's
    namer: str = "Words"  # the kind of namer that last named the whole tree


@dataclass(frozen=True, eq=False)
class Reading:
    """How one part of the corpus is read."""

    languages: tuple[str, ...]
    embeddings: np.ndarray | None
