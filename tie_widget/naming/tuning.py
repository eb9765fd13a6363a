"""The constants of naming, each with what it trades. docs/names.md has the figures that they give."""

from ..text.grammar import Role

# What is read. More words give surer phrases, and the time of naming is in proportion to them.
LEAF_WORDS, BROAD_WORDS = 1_400, 3_500  # content words for a node; never more than 64 documents
FEWEST_DOCUMENTS = 12  # however long they are
LONGEST_DOCUMENT = 3_000  # content words read of one, and at most twice those of a typical one

# What is counted. A term must tell this share of what the node's best term tells. Lower finds phrases with
# a humble word in them ("tell joke") and takes longer, which short texts can afford.
LIGHTEST, LIGHTEST_IN_SHORT_TEXTS = 0.12, 0.02
SHORTLIST = 30  # runs of a node that are spelt out and judged
BRIDGES = 8  # so far down that list, a run with function words in it is looked up in the texts

# A candidate's score is the product of its terms' weights in the centroid and of these powers.
PRECISION = 0.5  # of the node's share of a term's use. Higher gives jargon, and lower bland words
COVERAGE = 0.65  # of the share of documents that have it. Higher gives bland words, and lower one thread's
SHARE = 0.6  # of a phrase's share of its terms' use. Higher prefers set phrases, and lower chance ones
FREEDOM = 0.6  # of how varied its neighbours are. Higher also hurts phrases that are often inside longer ones
# Of how nearly a phrase's rarest word is in this share of the documents that have its commonest. Higher
# leaves out what is true of only some, and with it what tells a topic from its siblings.
BALANCE, BALANCED, BALANCED_IF_BROAD = 2, 0.4, 0.6
LETTERS = 0.7  # of its words' length, since long words are the specific ones
FEWEST_LETTERS, MOST_LETTERS = 4, 10  # outside these, length says nothing more
CHANCE = 0.5  # of the node's share of the corpus is taken off the precision, as any word has that much

# Factors on the score, for runs of one, two and three words. A lone word says little of a request.
LENGTH, LENGTH_IN_SHORT_TEXTS = (1.0, 1.2, 1.0), (1.0, 1.6, 1.6)
BROAD_PHRASE = 0.6  # in long texts, a broad node's phrases mostly belong to one of its children
BRIDGED = 0.8  # function words part its words, as they do in chance pairs
PROPER = 0.7  # a place or a product is more often an example than the subject
SUBJECT = 2.0  # it ends as the name of a subject does: "robotics", "number theory"
ALONE = {  # a word of any other role is no name by itself
    Role.NOUN: 1.0,
    Role.GERUND: 0.8,
    Role.ADJECTIVE: 0.75,
    Role.VAGUE: 0.65,
    Role.VERB: 0.45,
    Role.PARTICIPLE: 0.35,
    Role.MODIFIER: 0.3,
    Role.CRYPTIC: 0.3,
    Role.PERSON: 0.2,
    Role.GENERIC: 0.15,
}
IN_PHRASE = {Role.GENERIC: 0.5, Role.CRYPTIC: 0.3, Role.PERSON: 0.2}

# From candidates to a name. More parts tell siblings apart, and fewer read more like a title.
CONSIDERED = 14  # candidates
NEXT_PARTS = 0.02, 0.05  # what a second and a third part must add, as a share of the first one's score
# A later part must be in the first share of the documents, or add the second to those of the first part.
# Higher leaves out more that is merely an example, and more that tells a topic from its siblings.
MANY, SECOND_SUBJECT = 0.25, 0.125
USUAL = 0.15  # of the documents should have a word of any part. Higher gives true names, and bland ones
MIXED_BELOW = 1 / 3  # of a leaf's documents have a word of its name, and it says so. Higher marks sound ones
AGAIN = 0.25  # what a document that an earlier part covers counts for
BLAND = 0.3  # the factor on a later part that is vague, as "observations" is
MOST_PARTS, MOST_WORDS = 3, 6
# A phrase replaces a part that is inside it, if it has these shares of that part's documents and score.
FULLER_DOCUMENTS, FULLER_DOCUMENTS_IF_BROAD = 0.22, 0.3
FULLER_SCORE, FULLER_SCORE_IN_SHORT_TEXTS = 0.6, 0.1
# If its own phrases are in less of its documents than this, a broad node joins its children's names.
# Higher leaves out the small children, and lower gives bland words.
COVERING = 0.5
SMALL_CHILD = 0.2  # of the largest child's size: under this, it is left out of such a name
TERSE = 2.0  # content words in a mean document, under which one's own text beats a lone keyword
LONGEST_QUOTED_NAME = 50  # characters

# A name stays while its best part scores the first share of the best candidate, and every part the second.
# Lower keeps more names through a batch, and worse ones.
STILL_RIGHT, STILL_THERE = 0.5, 0.04

LABELS = 25
# A label belongs to a child that has this share of its use, at this many times the others' rate.
PECULIAR_SHARE, PECULIAR_RATE = 0.6, 5

# Descriptions.
QUOTABLE = 12  # documents with the name's words, of which the most typical are read
QUOTED_FROM = 2, 6  # documents read; and if their best sentence is unreadable. More take longer
SCANNED, OPENING = 10_000, 1_200  # characters of each: cleared of boilerplate, and of what is left, read
SHORTEST_SENTENCE, LONGEST_SENTENCE = 40, 160  # characters. Others are marked down, and long ones cut
# Factors on a sentence's merit.
UNREADABLE = 0.15  # it has a formula, markup or shouting
INCOMPLETE = 0.35  # it leans on the one before it, or lacks a capital or a full stop
LATER = 0.92  # for each sentence before it

# Naming by meaning. Without stored embeddings, its time is in proportion to what it encodes.
ENCODED_OF_LEAF, ENCODED_OF_BROAD = 8, 24  # documents
ENCODED_CHARACTERS = 250  # of each
REMEMBERED = 20_000  # vectors, of about 1.5 KB each
UNEVEN = 0.7  # of the deviation of a keyword's cosines to the documents: it may suit only some of them
FOR_PHRASE, FOR_SUBJECT = 0.04, 0.1  # added to a cosine, for several words and for the name of a subject
# A subject, such as "physics", stands alone only if it is among so many first keywords. Higher gives more
# such titles, and more that are true of only a few documents.
SUBJECT_AMONG = 12
TITLE_WORDS = 4  # a third part is added only up to this length
