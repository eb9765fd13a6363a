"""20 Newsgroups: Usenet posts from 1993, collected by Ken Lang."""

import numpy as np
import pandas as pd

from ..evaluate.reference import load_reference
from .stream import Stream


def newsgroups(size: int | None = None, *, random_state: int = 0) -> Stream:
    """20 Newsgroups: 18,846 Usenet posts from 1993, collected by Ken Lang.

    scikit-learn downloads them the first time (14 MB). Headers, signatures and quotations are left out, since
    they give the group away.

    Parameters
    ----------
    size : int, optional
        How many posts to take at random, at least 10. By default, all.
    random_state : int, default 0
        The same seed gives the same posts in the same order.

    Returns
    -------
    Stream
        A fifth of the posts as the base, and then eight batches. Beside `id`, `text` and `batch` are the
        known classes: `group` ("sci.space") and its broad `family` ("sci"). The parts of the groups' names
        are the reference.

    Examples
    --------
    >>> newsgroups(100)  # doctest: +SKIP
    <Stream: a base of 20 documents, then batches of 10, 10, 10, 10, 10, 10, 10, 10>
    """
    from sklearn.datasets import fetch_20newsgroups

    if size is not None and size < 10:
        raise ValueError(f"A base and eight batches need at least 10 posts, not size={size}.")
    try:
        posts = fetch_20newsgroups(subset="all", remove=("headers", "footers", "quotes"), shuffle=False)
    except OSError as error:
        raise OSError(
            f"20 Newsgroups has to be downloaded once, and that failed ({error}). Is there a network? "
            "datasets.docstrings() needs none."
        ) from error
    if size is not None and size > len(posts.data):
        raise ValueError(f"There are only {len(posts.data):,} posts, so size={size} is too many.")

    groups = [posts.target_names[target] for target in posts.target]
    table = pd.DataFrame({"id": range(len(groups)), "text": posts.data, "group": groups})
    table = table.sample(size or len(table), random_state=random_state, ignore_index=True)
    table["family"] = [group.partition(".")[0] for group in table["group"]]
    tenth = np.arange(len(table)) * 10 // len(table)
    table["batch"] = np.maximum(tenth - 1, 0)  # the first two tenths are the base
    return Stream(table, load_reference([group.split(".") for group in posts.target_names]))
