"""The numbers that coding was tuned with, each with what it trades."""

# How much of a tree is learnt from. More is a little more often right, and slower.

MOST_EXAMPLES = 30_000
MOST_IN_REGRESSION = 2_000  # of the examples. Its time grows with the cube of this
MOST_NEIGHBOURS = 6_000  # of the examples, by which a document is found familiar
MOST_UNLABELLED = 4_000
UNLABELLED_EXAMPLES = 30  # that stand for a topic which has no labels: more draw rows from the categories

# Features

THEMES = 100  # dimensions of LSA: fewer join more words that mean the same, and more that don't
# The words' share of a similarity. The rest goes to LSA, or to the embeddings.
WORDS_BESIDE_THEMES = 0.75
WORDS_IN_SHORT_TEXTS, WORDS_IN_LONG_TEXTS = 0.15, 0.5

# Scores

RIDGE = 0.5  # higher forgives more wrong labels, and blurs close categories
CENTROID_WEIGHT = 3.0  # beside the regression's 1. Centroids do better on few labels, and worse on many
GUESS_WEIGHT = 0.3  # of an unlabelled document in a centroid, beside an example's 1: higher learns and drifts
GUESSES_PER_EXAMPLE = 1.5  # the most that a category's guesses weigh together, for each of its examples
GUESS_ROUNDS = 2  # later ones spread mistakes

# Confidence

FOLDS = 10  # fewer are quicker, and understate how often all the labels together are right
USUAL_SHARPNESS = 4.0  # from scores to odds, where there are too few labels to measure it
DOUBT = 2.0  # how firmly calibration keeps to the usual: lower follows a few labels, and their chances
SLIPS = 0.002  # the share of labels taken to be mistakes, so that one of them does not make all doubtful

# What fits

NEIGHBOURS = 2  # that a document is compared with: fewer tell a close stranger better, and trust chance more
UNFIT_SHARE = 0.04  # of ordinary documents, which are said not to fit: higher catches more foreign ones
STRANGE_SHARE = 0.01  # of them, which are given no topic at all
# A similarity that always fits, by words and by meaning, however alike the tree's own documents are.
AMPLE_WORDS, AMPLE_MEANING = 0.25, 0.65
LEAST_PROBES = 30  # examples, from which they alone say what is ordinary
MOST_PROBES = 1_000
SURELY_AT_HOME = 0.15  # a document that fits its leaf better than this share of the tree's is never strange

# Asking

MOST_RANKED = 20_000  # of the latest documents, among which the least sure are looked for
MOST_COMPARED = 3_000  # of those, the most doubtful, which are compared with each other
SETTLED_TOO = 10  # neighbours that an answer is taken to help: more favour crowds over single hard cases
OWN_WORTH = 0.2  # of the document itself, as a neighbour's similarity: higher asks about more oddities

# Gathering a topic

SEEDS = 10  # best matches of a topic's words that it starts from: more are steadier, and less on the subject
SEED_SHARE = 0.6  # of the best match's similarity, which a seed needs
LEAST_MEANING = 0.3  # the cosine of two embeddings from which their texts are related at all
WORDS_IN_A_MATCH = 0.5  # the weight of a match in words, beside that cosine's 1
# A document joins if it is this many times as like the topic as like the rest of its own. It is under 1, or
# a topic could not take over one on the same subject. Lower gathers more, and more that is wrong.
JOIN_MARGIN = 0.8
LEAST_TYPICAL = 0.75  # of the usual likeness within a topic. It keeps out documents that are like nothing
GATHER_ROUNDS = 3  # more reach further from the seeds
LONE_SEED_MARGIN = 0.5  # added to that margin for one seed, and less for more: it may be alike by chance
LEAST_IN_A_BROAD_TOPIC = 0.5  # in place of LEAST_TYPICAL, where the seeds themselves are less alike than that
