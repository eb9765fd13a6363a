"""Progress bars, in a notebook or a terminal, that appear only once work has taken a while."""

import time
from collections.abc import Collection, Iterator
from typing import TypeVar

Item = TypeVar("Item")

PATIENCE = 1.5  # seconds before a bar appears


def track(items: Collection[Item], doing: str) -> Iterator[Item]:
    """Yield the items. Quick work never even imports tqdm."""
    deadline = time.monotonic() + PATIENCE
    pending = iter(items)
    for done, item in enumerate(pending, 1):
        yield item
        if time.monotonic() > deadline and done < len(items):
            from tqdm.auto import tqdm

            yield from tqdm(pending, desc=doing, total=len(items), initial=done, leave=False)
            return
