"""Rerun the experiments of both papers, and write their tables and figures to a folder."""

import argparse
import html
import sys
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from .. import datasets
from ..policies import Ccfica, Ccmardc
from . import Result, comparison, dynamic_claims, evolution, linkages, replay, sensitivity, tie_claims
from .draws import Pool
from .side_by_side import INSERTED, every_method

FILES = ("computing-400.parquet", "acm-ccs-2012.xml", "science-700.parquet", "news-10k.parquet")

Section = tuple[str, Result | pd.DataFrame]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m tie_widget.experiments", description=__doc__)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("corpus", nargs="?", help="a file or folder of documents (default: the demo corpus)")
    source.add_argument("--papers", type=Path, metavar="FOLDER", help=f"a folder with {', '.join(FILES)}")
    parser.add_argument("--text", help="the corpus's text column")
    parser.add_argument("--classes", help="its column of known classes, which comparing the policies needs")
    parser.add_argument("--reference", help="a SKOS file, which LF and HF need")
    parser.add_argument("--draws", type=int, default=5, help="random draws of the documents (default: 5)")
    parser.add_argument("--orders", type=int, default=3, help="orders of arrival in each draw (default: 3)")
    parser.add_argument("--out", type=Path, default=Path("results"), help="where to write (default: results)")
    parser.add_argument("--overwrite", action="store_true", help="write even if that folder has files")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    if min(options.draws, options.orders) < 1:
        parser.error("--draws and --orders start at 1")
    if options.papers and (options.text or options.classes or options.reference):
        parser.error("--text, --classes and --reference are for a corpus of your own, not for --papers")
    try:
        if options.out.exists() and any(options.out.iterdir()) and not options.overwrite:
            parser.error(f"{options.out} is not empty: give another --out, or --overwrite")
        _write(_papers(options) if options.papers else _own(options), options.out)
    except (OSError, ValueError) as error:
        sys.exit(f"{parser.prog}: {error}")


def _papers(options: argparse.Namespace) -> Iterator[Section]:
    """The experiments of each paper, on corpora like its own."""
    if missing := [name for name in FILES if not (options.papers / name).is_file()]:
        raise FileNotFoundError(f"{options.papers} lacks {', '.join(missing)}.")
    computing, acm, science, news = (options.papers / name for name in FILES)
    yield from _tie("computing", computing, "text", acm, options.draws)
    yield from _dynamic("computing", computing, "text", "topic", options, "foldoc")
    yield from _dynamic("science", science, "text", "topic", options, "wordnet")
    # The paper's posts are on sport, politics and the share market, for which goods for sale stand in.
    posts = pd.read_parquet(news)
    some = posts[posts["topic"].str.startswith(("rec.sport", "talk.politics", "misc.forsale"))]
    yield from _dynamic("news", some, "text", "topic", options, "wordnet", base=500)
    yield "news-replay", replay(datasets.Stream(posts), classes="topic").round(3)


def _own(options: argparse.Namespace) -> Iterator[Section]:
    """The experiments on the user's corpus, or else on the demo corpus."""
    if options.corpus is None:
        name, corpus = "demo", datasets.docstrings()
        classes = options.classes or "package"
    else:
        name, corpus = "corpus", options.corpus
        classes = options.classes
    Pool.of(corpus, options.text, classes=classes)  # a wrong column is refused now, not in some minutes
    yield from _tie(name, corpus, options.text, options.reference, options.draws)
    if classes is None:
        print("The policies are not compared, since that needs --classes.")
    else:
        yield from _dynamic(name, corpus, options.text, classes, options)


def _tie(name: str, corpus: Any, text: str | None, reference: Any, draws: int) -> Iterator[Section]:
    """The TIE paper's three experiments, and with a reference its findings."""
    results = []
    for experiment in evolution, linkages, sensitivity:
        results.append(experiment(corpus, text=text, reference=reference, draws=draws))
        yield f"{name}-{experiment.__name__}", results[-1]
    if "LF" in results[0].runs:
        yield f"{name}-tie-claims", tie_claims(*results)


def _dynamic(
    name: str,
    corpus: Any,
    text: str | None,
    classes: str,
    options: argparse.Namespace,
    dictionary: str | None = None,
    base: int = 200,
) -> Iterator[Section]:
    """The second paper's comparison and its findings. `dictionary` names a function of `datasets`."""
    policies: dict[str, Any] = {method: method for method in every_method()}
    if dictionary is not None:
        try:
            entries = getattr(datasets, dictionary)()
            policies[f"ccmardc, {dictionary}"] = Ccmardc(dictionary=entries)
            policies[f"ccfica, {dictionary}"] = Ccfica(dictionary=entries)
        except FileNotFoundError as error:
            warnings.warn(f"The runs with {dictionary} are left out. {error}", stacklevel=1)
    spare = len(Pool.of(corpus, text).texts) - base
    result = comparison(
        corpus,
        text=text,
        classes=classes,
        policies=policies,
        base=base,
        inserted=[min(count, spare) for count in INSERTED],
        draws=options.draws,
        orders=options.orders,
    )
    yield f"{name}-comparison", result
    yield f"{name}-dynamic-claims", dynamic_claims(result)


def _write(sections: Iterator[Section], folder: Path) -> None:
    """A CSV file for each section, and one page with them all, which is whole after every section."""
    page = ['<!doctype html><meta charset="utf-8"><title>Experiments</title>', _STYLE]
    has_plotly = False
    for name, found in sections:
        folder.mkdir(parents=True, exist_ok=True)
        page.append(f"<h2>{html.escape(name)}</h2>")
        if isinstance(found, Result):
            found.runs.to_csv(folder / f"{name}.csv", index=False)
            for figure in found.figures.values():
                page.append(figure.to_html(full_html=False, include_plotlyjs=not has_plotly))
                has_plotly = True
            page.append(f"<details><summary>The numbers</summary>{found.table.to_html()}</details>")
        else:
            found.to_csv(folder / f"{name}.csv", index=False)
            page.append(found.to_html(index=False))
            print(f"\n{name}\n{found.to_string(index=False)}")
        (folder / "index.html").write_text("\n".join(page), encoding="utf-8")
    print(
        f"\nThe figures and tables are in {folder / 'index.html'}, and each run is in a CSV file beside it."
    )


_STYLE = (
    "<style>body { font: 14px sans-serif; max-width: 70em; margin: 2em auto } "
    "table { border-collapse: collapse } td, th { padding: .2em .6em; text-align: left }</style>"
)

if __name__ == "__main__":
    main()
