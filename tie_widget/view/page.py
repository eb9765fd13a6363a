"""The explorer as one HTML file that needs no kernel and no network."""

from __future__ import annotations

import base64
import gzip
import html
import json
import os
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..history.censoring import censored_tree
from ..history.history import History
from ..io.atomic import replacing
from ..io.exports import ColumnChoice, chosen_columns
from ..report.tables import metadata_columns, outline
from ..tree.sentences import plural
from ..tree.tree import Tree
from .archive import archive

STATIC = Path(__file__).with_name("static")
MAX_BYTES = 400_000_000  # browsers hold no string much longer

# The policy lets the page load nothing, whatever it holds.
TEMPLATE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src data:; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>:root{{color-scheme:light dark}}body{{margin:0}}{css}</style>
<main class="tie-page"><noscript><pre>{outline}</pre></noscript></main>
<script type="text/plain" id="archive">{archive}</script>
<script type="module">
import explorer from "data:text/javascript;base64,{script}";
explorer.open(document.querySelector("main"), document.getElementById("archive").textContent);
</script>
<!--
{notices}-->
</html>
"""


@dataclass(frozen=True)
class Page(os.PathLike[str]):
    """An HTML page that `Taxonomy.export` wrote. It prints what it holds, and serves wherever a path does.

    Parameters
    ----------
    path : pathlib.Path
        Where the file is.
    holds : str
        A sentence on what is in it, to read before passing it on.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> page = Taxonomy().fit(["red apples", "late trains"]).export("topics.html", texts=False)
    >>> page
    Wrote topics.html. It holds ... the ids of 2 documents; no texts, no metadata and no earlier steps.
    >>> page.path.name
    'topics.html'
    """

    path: Path
    holds: str

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"Wrote {self.path}. {self.holds}"


def write_page(
    past: History,
    path: str | os.PathLike[str],
    *,
    texts: bool = True,
    metadata: ColumnChoice = False,
    history: bool = True,
) -> Page:
    """Write the file, all of it or none. `metadata` is True for every column, or names those to put in."""
    tree = censored_tree(past)
    columns = chosen_columns(tree.corpus.metadata[metadata_columns(tree)], metadata)
    held = archive(past, texts=texts, columns=columns, history=history)
    data = json.dumps(held, separators=(",", ":"), allow_nan=False).encode()
    if len(data) > MAX_BYTES:
        raise ValueError(
            f"The page would hold {len(data) / 1e6:,.0f} MB, and a browser opens about "
            f"{MAX_BYTES / 1e6:,.0f}. Try texts=False or history=False."
        )
    page = TEMPLATE.format(
        title=html.escape(Path(path).stem),
        css=(STATIC / "explorer.css").read_text("utf-8"),
        outline=html.escape(outline(tree)),
        archive=base64.b64encode(gzip.compress(data, 4, mtime=0)).decode(),
        script=base64.b64encode((STATIC / "explorer.js").read_bytes()).decode(),
        notices=(STATIC / "LICENSES.txt").read_text("utf-8").replace("--", ""),
    )
    with replacing(path) as file:
        file.write(page.encode())
    of_history = _earlier_steps(len(held["steps"]) - 1, past.position if history else 0)
    contents = _contents(tree, texts=texts, columns=columns, of_history=of_history)
    return Page(Path(path), contents)


def _contents(tree: Tree, *, texts: bool, columns: Sequence[Hashable], of_history: str) -> str:
    of_texts = "their texts" if texts else "no texts"
    of_metadata = f"the metadata {', '.join(map(repr, columns))}" if columns else "no metadata"
    return (
        f"It holds {plural(len(tree.nodes), 'node')} with names and labels, and the ids of "
        f"{plural(tree.size(), 'document')}; {of_texts}, {of_metadata} and {of_history}."
    )


def _earlier_steps(held: int, taken: int) -> str:
    if held < taken:
        return f"{held} of the {taken:,} earlier steps"
    return plural(held, "earlier step") if held else "no earlier steps"
