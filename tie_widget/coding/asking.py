"""Which documents to ask a person about first."""

import numpy as np

from . import tuning


def most_telling(doubt: np.ndarray, similarities: np.ndarray, count: int) -> np.ndarray:
    """The positions of so many documents, in the order to ask about them.

    An answer is worth most on a doubtful document that has doubtful neighbours, since it settles them too.
    So each one that is chosen lessens the doubt about those that are like it.
    """
    doubt, similarities = doubt.copy(), similarities / similarities.diagonal().clip(min=1e-6)[:, None]
    width = min(tuning.SETTLED_TOO + 1, len(doubt))
    neighbours = np.argpartition(similarities, -width, axis=1)[:, -width:]  # itself among them
    weights = np.take_along_axis(similarities, neighbours, axis=1)
    weights[neighbours == np.arange(len(doubt))[:, None]] = tuning.OWN_WORTH
    chosen: list[int] = []
    for _ in range(min(count, len(doubt))):
        worth = doubt * (weights * doubt[neighbours]).sum(axis=1)
        worth[chosen] = -1
        chosen.append(int(worth.argmax()))
        doubt *= 1 - similarities[chosen[-1]].clip(0, 1)
    return np.array(chosen, int)
