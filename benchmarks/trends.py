"""How often `trends` raises a false alarm, how often it finds a planted theme, and what it costs.

    python benchmarks/trends.py CORPUS.parquet [--base 3000] [--batch 400] [--planted 30] [--copies 0]

The corpus needs the columns `text` and `topic`. Each draw fits a random base without one topic, and previews
batches on it: some like the base, one with that topic planted in it, and one with more of a known topic.
"""

import argparse
import time

import numpy as np
import pandas as pd

from tie_widget import Taxonomy

QUIET = 4  # batches in each draw
PURITY = 0.4  # of a topic's arrivals must be of the planted theme, for it to count as found


def draw(docs: pd.DataFrame, embeddings: np.ndarray | None, options: argparse.Namespace, seed: int) -> dict:
    rng = np.random.default_rng(seed)
    sizes = docs["topic"].value_counts()
    new, known = rng.choice(sizes.index[sizes >= 2 * options.planted], 2, replace=False)
    planted = {
        theme: rng.permutation(docs.index[docs["topic"] == theme])[: options.planted]
        for theme in (new, known)
    }
    usual = rng.permutation(docs.index[docs["topic"] != new].difference(planted[known]))
    base, later = usual[: options.base], usual[options.base :]

    def given(rows: np.ndarray) -> dict:
        return {
            "docs": docs["text"][rows].tolist(),
            "embeddings": None if embeddings is None else embeddings[rows],
        }

    tax = Taxonomy(policy=options.policy).fit(**given(base))
    alarms, figures = [], {}
    for kind, theme in [("quiet", None)] * QUIET + [("new", new), ("rising", known)]:
        batch = rng.choice(later, options.batch, replace=False)
        batch = np.concatenate([batch, batch[:1].repeat(options.copies), planted.get(theme, batch[:0])])
        after = tax.preview(**given(batch)).taxonomy
        started = time.process_time()
        found = after.trends().query("verdict != 'steady'").index
        figures["trends, s"] = time.process_time() - started
        if theme is None:
            alarms.append(len(found) > 0)
            continue
        of_theme = pd.Series((docs["topic"][batch] == theme).to_numpy(), len(base) + np.arange(len(batch)))
        arrivals = [of_theme[after.get_documents(node).query("batch == 1").index] for node in found]
        figures[f"{kind} found"] = any(some.mean() >= PURITY for some in arrivals)
    started = time.process_time()
    Taxonomy().fit(**given(np.concatenate([base, batch])))
    return figures | {"fit, s": time.process_time() - started, "false alarms": np.mean(alarms)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--embeddings", help="a .npy file with a row for each document")
    parser.add_argument("--policy", default="tie+")
    for name, default in {"base": 3000, "batch": 400, "planted": 30, "copies": 0, "draws": 10}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    docs = pd.read_parquet(options.corpus).reset_index(drop=True)
    embeddings = np.load(options.embeddings) if options.embeddings else None
    draws = [draw(docs, embeddings, options, seed) for seed in range(options.draws)]
    print(pd.DataFrame(draws).mean().round(3).to_string())


if __name__ == "__main__":
    main()
