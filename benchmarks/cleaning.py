"""Whether the time to read a text's words grows faster than its length, for texts made to be awkward.

Each text is a few fragments repeated, between a start and an end. It is read at two sizes. A text is
reported if its time grows much more than its size, and then the script fails.

    python benchmarks/cleaning.py [--texts 500] [--seed 0]
"""

import argparse
import random
import sys
import time

import pyarrow as pa

from tie_widget.text.sentences import Sentences
from tie_widget.text.wording import Wording

SMALL, LARGE = 10_000, 80_000  # characters
SUSPECT = 2.5  # times the growth of the size. Quadratic time shows as 8
NOTICEABLE = 0.03  # seconds

KNOWN = [
    *(
        "<td>cell</td>",
        "C:\\dir\\file",
        "\\",
        "/usr/lib",
        "$5",
        "a@b,",
        "&amp;",
        "x_{",
        "\\a(",
        "http://(",
        "l'a",
    ),
    *("©", "© 2020 A. ", "Copyright A", "(c) 2020", "Re: ", "From: a\n", "wrote:\n", ".", "\n", " ", "!)"),
    *(
        "天",
        "天気",
        "ア",
        "カード",
        "の",
        "ก",
        "น้ำ",
        "한을",
        "é",
        "\u0301",
        "\u0323\u0301",
        "car ",
        "de la the ",
    ),
]
FRAGMENTS = [
    *KNOWN,
    *"aA1_^{}()[]<>$@&#;:,-'\"|*?=\t\r。、\u00ad\u200d",
    *("www.", "://", "non-", "\\frac", "Copyright ", "All rights reserved", "Published by ", "no abstract"),
    *("abstract", " 2020", "of ", "Ltd", "In article <", "On ", "X-a: ", "Subject: ", "Sent from my "),
]


def seconds(start: str, repeated: str, end: str, size: int) -> float:
    texts = pa.array([start + repeated * (size // len(repeated)) + end], pa.large_string())
    began = time.process_time()
    wording, _ = Wording().extended(texts, ("english", "french"), frozenset(["cell cell"]), detect=True)
    Sentences.of(texts, wording.tokens[:], wording.vocabulary)
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texts", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = random.Random(options.seed)

    def some(least: int, most: int) -> str:
        return "".join(chance.choices(FRAGMENTS, k=chance.randint(least, most)))

    texts = [("", repeated, "") for repeated in KNOWN]
    texts += [(some(0, 2), some(1, 3), some(0, 2)) for _ in range(options.texts)]
    seconds("", "".join(FRAGMENTS), "", SMALL)  # loads the dictionaries
    slowest, faults = 0.0, 0
    for text in texts:
        large = seconds(*text, LARGE)
        slowest = max(slowest, large)
        if large > NOTICEABLE and (growth := large / seconds(*text, SMALL)) > SUSPECT * LARGE / SMALL:
            print(
                f"{text!r}: {large:.2f} s, {growth:.0f} times that of a text {LARGE // SMALL} times shorter"
            )
            faults += 1
    print(f"{faults} of {len(texts)} texts grow too fast. The slowest took {slowest:.2f} s.")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
