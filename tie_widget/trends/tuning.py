"""The numbers that trends were tuned with. They trade power and time; none changes the error rate."""

from ..generate.tuning import Effort

# The documents that are tested

FEWEST = 10  # different documents on each side. With fewer, nothing is tested
MOST_OF_A_PERIOD = 5_000  # a larger one is sampled: more show smaller changes, and take longer
OTHERS_PER_DOCUMENT = 9  # of the larger side, for each of the smaller: more add next to no evidence
OTHERS = (1_000, 20_000)  # but at least and at most so many

# Copies

COPY_OVERLAP = 0.85  # the share of their terms that near copies have in common: lower merges paraphrases
COPY_TERMS = 5  # and the fewest. Shorter texts share all their terms by chance, so they must be the same text
FORM_TERMS = 3  # or else differ only in words of their own, as when a form is filled in
BANDS, HASHES_PER_BAND = 4, 3  # of MinHash: more bands miss fewer pairs, more hashes try fewer

# Probes

DIRECTIONS = 128  # that areas are drawn in: more see smaller themes, and take longer
MEANINGS = 64  # further directions, where there are embeddings
FOR_WORDS = Effort(rounds=3, polishes=0)
FOR_EMBEDDINGS = Effort(rounds=1, polishes=0, flattening=0.6)
AREAS = (20, 60, 160, 300)  # centres, at each fineness
CENTRING_ROUNDS = 3  # of k-means: more find the middle of a theme better, and take longer
DOCUMENTS_PER_AREA = 5  # at least, in a small corpus
WIDEST_AREA = 1 / 5  # of all documents. A wider change shows in its parts, or in the rest
CIRCLES = 800  # documents whose nearest neighbours are a probe: more miss fewer small themes
WIDEST_CIRCLE = 27  # documents. Areas do better beyond that
FIRST_RING, RING_GROWTH = 8, 1.5  # a probe's documents are weighed in rings of growing size
FIRST_REACH = 6  # the rank at which a document counts half, which is tried at each doubling
FADING = 2.5  # how sharply documents count for less beyond that
INSIDE = 0.35  # the weight from which a document is said to be in a probe

# Evidence

SHUFFLES = 199  # more give finer p-values, and take longer
# A probe looks for a surplus of so many documents and standard deviations, which can just be detected.
SURPLUS_DOCUMENTS, SURPLUS_DEVIATIONS = 4, 3.5
# Each kind of probe gets a part of the error rate. A handicap of 1 leaves it about a third of a full part.
CIRCLE_HANDICAP, FALLING_HANDICAP = 1.5, 2.0

# Findings

OWN_EVIDENCE = 2.7  # the log likelihood ratio that a topic's own counts must show too: about p = 0.01
SHOWN_EVIDENCE = 1.4  # the same before earlier findings are set aside: about p = 0.05
FEWEST_FOUND = 5  # different documents that a finding rests on
PART_OF_TOPIC, PART_OF_PROBE = 0.2, 0.5  # a topic and a probe must share either part to be about one thing
# A theme is new if its share has grown so many times, and few of its documents are from other periods.
NEW_RATIO, NEW_STRAYS = 8, 1 / 3
