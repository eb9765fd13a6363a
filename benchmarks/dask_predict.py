"""Time `fit` and `predict` on a Dask frame, against `predict` in one process.

    python benchmarks/dask_predict.py abstracts.parquet --text text --rows 500000

The file's texts (by default the demo corpus) are repeated up to `--rows` and written as Parquet
partitions. Every timing includes reading them, and the workers' includes sending them the taxonomy.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import dask.dataframe as dd
import numpy as np
import pandas as pd
from distributed import Client, LocalCluster

from tie_widget import Taxonomy, datasets
from tie_widget.readers.reading import read

Result = TypeVar("Result")


def timed(what: str, rows: int, work: Callable[[], Result]) -> Result:
    started = time.perf_counter()
    result = work()
    seconds = time.perf_counter() - started
    print(f"{what:<34}{seconds:7.1f} s{rows / seconds:12,.0f} rows/s", flush=True)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", nargs="?")
    parser.add_argument("--text")
    parser.add_argument("--rows", type=int, default=500_000)
    parser.add_argument("--partition", type=int, default=25_000, help="rows in a partition")
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    texts, rows = read(options.file or datasets.docstrings().documents, text=options.text).texts, options.rows

    with tempfile.TemporaryDirectory() as folder:
        starts = range(0, rows, options.partition)
        files = [Path(folder, f"{start:012}.parquet") for start in starts]
        for start, file in zip(starts, files, strict=True):
            picked = np.arange(start, min(start + options.partition, rows)) % len(texts)
            pd.DataFrame({"text": texts.take(picked).to_pandas()}).to_parquet(file)

        print(f"{rows:,} rows in {len(files)} partitions, from {len(texts):,} texts")
        with (
            LocalCluster(
                n_workers=options.workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
            ) as cluster,
            Client(cluster),
        ):
            frame = dd.read_parquet(folder)
            tax = timed("fit, from a sample", rows, lambda: Taxonomy().fit(frame))
            lazy: Any = tax.predict(frame)
            spread = timed(f"predict on {options.workers} workers", rows, lazy.compute)
        local = timed(
            "predict in one process", rows, lambda: np.concatenate([tax.predict(file) for file in files])
        )
    print(f"Rows placed differently: {np.count_nonzero(spread.to_numpy() != local):,}")


if __name__ == "__main__":
    main()
