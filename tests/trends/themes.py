"""Made-up documents on themes that share no words, beside a common background."""

import numpy as np
import pandas as pd

from tie_widget import Taxonomy

LETTERS = "bdfgklmnprstvz"
USUAL = dict.fromkeys(range(8), 1)
NOVEL = 9


def word(theme, number):
    return f"{LETTERS[theme]}o{LETTERS[number % 14]}u{LETTERS[number // 14]}ak"


def documents(count, seed, mix=USUAL, **columns):
    """`mix` gives each theme's weight."""
    rng = np.random.default_rng(seed)
    weights = np.array(list(mix.values()))
    themes = rng.choice(list(mix), count, p=weights / weights.sum())
    texts = [
        " ".join(
            [word(theme, n) for n in rng.integers(25, size=6)]
            + [word(13, n) for n in rng.integers(150, size=5)]
        )
        for theme in themes
    ]
    return pd.DataFrame({"text": texts, "theme": themes, **columns})


def grown(batch, seed=0, **options):
    tax = Taxonomy(**options).fit(documents(500, 1000 + seed), text="text")
    tax.add(batch)
    return tax


def with_theme(count=150, planted=20, theme=NOVEL, **columns):
    return pd.concat(
        [documents(count, 1, **columns), documents(planted, 2, {theme: 1}, **columns)], ignore_index=True
    )


def news(tax, trends):
    """Each finding's verdict, and the commonest theme of its topic."""
    found = trends.query("verdict != 'steady'")["verdict"]
    return [(verdict, tax.get_documents(node)["theme"].mode()[0]) for node, verdict in found.items()]
