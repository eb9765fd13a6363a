"""A corpus small enough to read, written so that each of TIE's cases comes up."""

import pandas as pd

from ..evaluate.reference import load_reference
from .stream import Stream

# They repeat their words far more than real texts do. Among so few real ones, every newcomer is "far".
_BATCHES = {
    "Base": {
        "bread": [
            "Knead the dough, then bake the bread in the oven.",
            "Bread dough is flour, water and yeast.",
            "Yeast makes the bread dough rise before you bake it.",
            "Bake the dough in a hot oven for crusty bread.",
            "Knead flour and water into bread dough.",
            "Bread flour and yeast make a dough to bake.",
            "Let the dough rise, and bake the bread in the oven.",
        ],
        "stars": [
            "A telescope shows the stars in the night sky.",
            "Stars and planets fill the night sky.",
            "Point the telescope at the stars in the sky at night.",
            "At night a telescope shows planets among the stars.",
            "The night sky has more stars than a telescope shows.",
            "A comet with a long tail crossed the sky.",
            "Distant galaxies hold billions of stars.",
        ],
        "football": [
            "The striker scored a goal in the football match.",
            "Our football team won the match by one goal.",
            "The team scored a late goal in the football match.",
            "The keeper saved a goal for his football team.",
            "The football team and its striker won the match.",
            "The keeper and the striker play in the football match.",
            "The football team lost the match, and scored no goal.",
        ],
    },
    "More of the same": {
        "football": [
            "The striker scored a goal, and the football team won the match.",
            "The football team scored a goal in the match.",
        ],
    },
    "A speciality": {
        "stars": [
            "A telescope shows the moon and its craters in the night sky.",
            "The moon is among the planets and stars of the night sky.",
        ],
    },
    "A neighbour": {
        "bread": ["Knead flour, water and yeast into dough, let it rise, and bake the bread in the oven."],
        "coffee": [
            "Grind the coffee beans and brew the coffee with hot water.",
            "Roast coffee beans in the oven, then grind and brew them.",
        ],
    },
    "A new subject": {
        "bees": [
            "Bees work as a team to fill the hive with honey.",
            "Bees return to the hive with honey before night.",
            "Honey from the bees in our hive is good on bread.",
            "Bees in the hive fan water to cool the honey.",
        ],
    },
}
_REFERENCE = [
    "bread/dough/flour",
    "bread/dough/yeast",
    "bread/oven",
    "coffee/beans",
    "sky/stars",
    "sky/planets",
    "sky/moon/craters",
    "football/team/striker",
    "football/team/keeper",
    "football/match/goal",
    "bees/hive/honey",
]


def lesson() -> Stream:
    """Thirty-two sentences, few enough to read, in which each of TIE's cases comes up.

    Returns
    -------
    Stream
        A base of 21 on bread, stars and football, then four named batches, and a small reference. The
        columns are `id`, `text`, `batch` and the known class, `subject`.

    Examples
    --------
    >>> lesson()
    <Stream: a base of 21 documents, then batches of 2, 2, 3, 4>
    """
    rows = [
        (text, subject, batch)
        for batch, subjects in enumerate(_BATCHES.values())
        for subject, texts in subjects.items()
        for text in texts
    ]
    table = pd.DataFrame(rows, columns=["text", "subject", "batch"]).reset_index(names="id")
    return Stream(table, load_reference(_REFERENCE), list(_BATCHES)[1:])
