"""What the benchmarks share: a corpus, a clock, and the scikit-learn recipe to run beside us."""

import argparse
import time
from collections.abc import Callable

import numpy as np
import pandas as pd
from sklearn.cluster import BisectingKMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from tie_widget import Taxonomy, datasets, metrics
from tie_widget.readers.reading import read


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "corpus", nargs="?", help="a file or folder of documents; by default, the demo corpus"
    )
    parser.add_argument("--text", help="its text column, unless that is obvious")
    parser.add_argument("--classes", default="topic", help="its column of known classes, for quality")
    return parser


def load(args: argparse.Namespace) -> pd.DataFrame:
    """The corpus, with its texts in `text` and any known classes in `topic`."""
    if args.corpus is None:
        return datasets.docstrings().documents.rename(columns={"module": "topic"})
    batch = read(args.corpus, text=args.text)
    docs = batch.metadata.assign(text=batch.texts.to_pandas())
    return docs.assign(topic=docs[args.classes]) if args.classes in docs else docs


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def recipe(texts: list[str]) -> BisectingKMeans:
    """The quickest common way to a tree of topics, without names: TF-IDF, LSA and bisecting k-means."""
    tfidf = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2, max_df=0.5, dtype=np.float32)
    points = normalize(TruncatedSVD(100, random_state=0).fit_transform(tfidf.fit_transform(texts)))
    return BisectingKMeans(round(len(texts) ** 0.5), random_state=0).fit(points)


def f_measure(tax: Taxonomy, classes: pd.Series) -> float:
    """`classes` is in the documents' order of arrival."""
    return metrics.f_measure(classes, tax.labels_, tax.nodes["parent"])
