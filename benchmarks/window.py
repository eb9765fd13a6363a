"""Slide a window over a long stream: memory, time for each batch, and the tree at the end against a fit.

python benchmarks/window.py [corpus]

The corpus is gone through again where the stream is longer. Memory is what the taxonomy holds, as Python's
and Arrow's allocators count it. It is measured in a second run, since tracing slows the work.
"""

import argparse
import gc
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from harness import arguments, f_measure, load

from tie_widget import Taxonomy

REPORTS = 6
FITS = 3


def slide(texts: list[str], args: argparse.Namespace) -> Iterator[tuple[Taxonomy, dict[str, float]]]:
    """After each batch: the taxonomy, and the milliseconds of CPU that each call took."""
    tax = Taxonomy().fit(texts[: args.window])
    for start in range(args.window, len(texts), args.size):
        marks = [time.process_time()]
        tax.add(texts[start : start + args.size])
        marks.append(time.process_time())
        tax.keep_latest(args.window)
        marks.append(time.process_time())
        if args.undo:
            tax.forget_history(before=-args.undo)
        marks.append(time.process_time())
        yield tax, dict(zip(["add ms", "keep_latest ms", "forget ms"], np.diff(marks) * 1000, strict=True))


def megabytes() -> float:
    gc.collect()
    return (tracemalloc.get_traced_memory()[0] + pa.total_allocated_bytes()) / 1e6


def state(tax: Taxonomy, docs: pd.DataFrame) -> dict[str, float]:
    live = docs.iloc[tax.documents.index]
    with tempfile.TemporaryDirectory() as folder:
        tax.save(path := Path(folder) / "window.tie")
        found = {"file MB": path.stat().st_size / 1e6, "nodes": len(tax.nodes)}
    fits = [Taxonomy(random_state=seed).fit(live["text"].tolist()) for seed in range(FITS)]
    found["fit ms"] = 1000 * min(fit.history[0].seconds for fit in fits)
    if "topic" in live:
        found["F"] = f_measure(tax, live["topic"])
        found["F of a fit"] = float(np.mean([f_measure(fit, live["topic"]) for fit in fits]))
    return found


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--window", type=int, default=5_000, help="documents")
    parser.add_argument("--batches", type=int, default=300)
    parser.add_argument("--size", type=int, default=100, help="of a batch")
    parser.add_argument("--undo", type=int, default=1, help="steps to remember; 0 never forgets")
    args = parser.parse_args()
    docs = load(args)
    docs = docs.iloc[np.arange(args.window + args.batches * args.size) % len(docs)]
    texts, every = docs["text"].tolist(), max(args.batches // REPORTS, 1)

    rows, times = {}, []
    for batch, (tax, took) in enumerate(slide(texts, args), 1):
        times.append(took)
        if batch % every == 0:
            rows[batch] = pd.DataFrame(times[-every:]).mean().to_dict() | state(tax, docs)
    tracemalloc.start()
    del tax
    before = megabytes()
    for batch, _ in enumerate(slide(texts, args), 1):
        if batch in rows:
            rows[batch]["memory MB"] = megabytes() - before
    print(pd.DataFrame(rows).T.rename_axis("batch").round(3).to_string())
