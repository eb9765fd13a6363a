"""The numbers that the six methods need and their paper does not give, each with what it trades."""

# Calibrating a threshold

SMALLEST_BASE = 50  # documents. A smaller base is made up with later ones, or its threshold would be noise
PROBES = (
    300  # documents of the base that are tried as newcomers: more give a steadier threshold, in more time
)

# Concepts

EVIDENCE = 4000  # documents in which terms that occur together are counted: more relate rarer terms, slowly

# Labels

OUTGROWN = 1.5  # times its size when labelled, at which a node is relabelled: lower is fresher, and slower

# These trade memory for speed, and change no result

ROWS_AT_ONCE = 128  # documents whose similarities to all the others are held together
SENTENCES_AT_ONCE = 64  # of one long document, whose matches are held together
SPARE_POOLS = 32  # room that is made for new clusters at a time
