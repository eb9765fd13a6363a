"""The numbers that tie+ was tuned with, each with what it trades.

A *share* is the number of documents that a leaf would have after a rebuild. The *typical* similarity is
that of a document to the rest of its leaf, as a mean over the whole tree.
"""

# What a review looks at

# The part of a leaf's documents that must be new. Lower repairs sooner; higher keeps a stray or two from
# another field from unsettling it.
NOTICEABLE = 0.06
# Documents count as new for at least this much growth, or frequent reviews would each see too few to act.
NEW_FOR = 0.1

# A new vocabulary

UNUSUAL_BATCH = 0.15  # of its words are of terms that were never weighed. Lower looks further more often
RECURRING = 4  # uses, from which such a term is not as rare as its weight says
# Their share of all words that brings a new weighing, as a part of the growth that does. Lower sorts out a
# new language sooner, and weighs a small corpus afresh more often.
UNWEIGHED = 0.02

# New topics

WINDOW = 200  # arrivals for which a far document waits for company: more find slower trickles, in more time
VERY_FAR = 2  # deviations under its leaf's mean, from which an old document may join a new topic
POOR_FIT = 0.5  # of the typical similarity. Below it a document is pooled, however loose its own leaf is
STRANGE = 0.3  # of the typical similarity. Below it a group is like no topic: higher puts more at the top
LEAST_DOCUMENTS = 3  # in any new topic: two may be alike by chance
LEAST_SHARE = 0.3  # that a new topic needs unless it is strange: lower finds topics sooner, and more crumbs
GROUP_SHARE = 0.75  # the size of the groups that the pool is cut into: smaller are purer, and noisier
# A new document joins a group that fits this many times as well as its leaf. It is under 1 because a young
# group's centroid is noisy, and understates the fit. Lower makes more topics.
NEWCOMER_MARGIN = 0.85
RESIDENT_MARGIN = 1.15  # the same for an old document: lower corrects more of the old tree, and unsettles it
CONTEST_ROUNDS = 3  # in which documents choose their group: later ones change little
CLEAR_VOTE = 2 / 3  # of a new topic's documents must point into a user's category, which it never leaves
# Of a group, the share that must fit no category for it to open a topic outside them. Lower finds a close
# neighbour of a category sooner, and takes more of its own documents from it.
FOREIGN_SHARE = 0.5
TINY_TREE = 100  # documents. Fewer cannot show what fits, so a strange group counts as foreign
CHANCE_GROUP = 0.6  # of the documents that a batch has as misfits by chance: such a group needs more

# Splitting and merging leaves

OUTGROWN = 1.3  # shares, from which a leaf is split while there is room: lower is finer, and less steady
OVERGROWN = 2.2  # shares, from which it is split even if others must merge to make room
SLIVER = 0.15  # of a share: less is not split off, as it would be a few outliers and no topic
SPLIT_TRIALS = 16  # random starts: more find better halves, in more time
ALIKE = 0.8  # from this likeness two clusters are one topic: lower merges near topics, higher keeps twins
RELATED = 0.35  # from this they may share a leaf, if they are small: lower gives mixed leaves
SMALL_LEAF = 0.5  # of a share: what may be merged into a leaf that is only related
SLACK = 1.1  # times a rebuild's leaves, past which small ones merge: higher is steadier, and more cluttered
ROOM = 1.2  # times a rebuild's leaves, past which any merge, to leave room for the levels above
LEAST_ROOM = 7  # leaves, however few the documents

# Moving documents

MOVE_MARGIN = 1.2  # how many times as well a document must fit elsewhere: lower is purer, higher steadier
NEWCOMERS_MOVE_MARGIN = 1.05  # the same for one of this batch, whose place no reader knows yet
RELATIVES = 4  # that count towards the fit to a leaf: more keep a document in its field, and blur the leaves

# The levels above the leaves

# Added to two leaves' kinship for each level that they share now. Higher keeps more ids, and more mistakes.
LOYALTY = 0.045
# The kinship that two leaves lose, for the main topics, if one came first and the other last. Higher shows a
# new subject sooner, and parts a field by when its topics arrived.
TIMING = 0.1
# Main topics that there is always room for beside the user's own: fewer would force strangers together.
ROOM_BESIDE_USERS = 6
