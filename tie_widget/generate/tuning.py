"""The numbers that the generators were tuned with, each with what it trades."""

from dataclasses import dataclass

# The leaves


@dataclass(frozen=True)
class Effort:
    """How to find the leaves of one kind of corpus."""

    rounds: int  # of the search for main directions: each makes them truer, and costs two sparse products
    polishes: int  # passes that move documents by all their words: each gains less than the last
    # At 0 a direction weighs as much as the corpus varies along it, so the broad fields decide; at 1 all
    # weigh alike, so fine topics and noise do.
    flattening: float = 0.45
    # The weight in a polish of a document's cosine along the directions. Higher moves fewer documents: the
    # words alone fit a small corpus's chance.
    directions_say: float = 1
    # The corpus's words that are added to each cluster's in a polish, in average clusters. More make a rare
    # word count for less, which suits long texts.
    padding: float = 2
    rivals: int = (
        4  # clusters that a document may choose among in a polish: each costs a pass over the corpus
    )
    kmeans_rounds: int = 6  # the polish that follows gains more than further rounds do
    surplus: float = 1  # times the clusters are found, and then joined: more helps only with narrow topics
    smooths: bool = False  # averaging with neighbours helps only where the neighbours are reliable
    refiles: bool = True  # letting documents change their main topic gains by words, and undoes smoothing


SMALL_CORPUS = 300_000  # entries in all the vectors. Below it, more effort costs next to nothing
FOR_SMALL_CORPUS = Effort(rounds=3, polishes=3)
FOR_LARGE_CORPUS = Effort(rounds=2, polishes=2, directions_say=0.5)
FOR_SHORT_TEXTS = Effort(
    rounds=1, polishes=2, directions_say=0.5, padding=0.5, rivals=6, kmeans_rounds=3, surplus=1.5
)
ROUGH = Effort(rounds=2, polishes=0)
# Embeddings have a few very strong directions, and reliable neighbours. Words have neither, and know less.
FOR_EMBEDDINGS = Effort(rounds=2, polishes=0, flattening=0.7, smooths=True, refiles=False)

SAMPLE = 20_000  # documents that directions and centres are found on: more see rarer topics, and take longer
SAMPLE_PER_CLUSTER = 60  # but k-means needs at least so many for each centre
DIRECTIONS_PER_CLUSTER = 0.75  # more tell finer topics apart, and let in more noise
MAX_DIRECTIONS = 128  # time and memory grow with them
LAST_FLATTENING = 0.6  # in the search's last round: lower trusts the weak, ill-found directions less

NEIGHBOURS = 15  # that a document is smoothed with: more remove more noise, and blur small topics
DOCUMENTS_PER_NEIGHBOUR = 30  # in a small corpus, so that the neighbours stay within a topic

SEED_SAMPLE = 1_500  # points that the first centres are chosen among: more cover rarer topics, in more time
SEED_SAMPLE_PER_CLUSTER = 8  # but at least so many for each centre
SEED_CANDIDATES = 4  # tried for each first centre: more avoid outliers better, in more time

PAIRS_ARE_CHANCE_FROM = 20  # documents in a mean cluster. Lower breaks up the real pairs of a small corpus

# Halving

HALVING_TRIALS = 8  # random starts when a number of parts is asked for: more find better halves, in more time
HALVING_TURNS = 4  # of a random start towards the main axis: more start better, but make the trials alike
HALVING_ROUNDS = 6  # of 2-means: later ones move few documents
DENSE_UP_TO = 300  # documents: up to here a table of all their pairs is quicker than sparse products

# Kinship

STRANGERS_BELOW = 0.05  # the cosine under which two clusters share next to no words
# Or this part of the usual cosine to a closest cluster, if that is more: long texts share many words by
# chance. Higher sets foreign documents apart more surely, and then the corpus's own fields.
STRANGERS_PART = 0.15
STRANGER_PENALTY = 0.3  # off their kinship: higher keeps odd clusters out of every field for longer
CLUSTERS_PER_NEIGHBOUR = 8  # a cluster's neighbours are the closest eighth: more would reach other fields
NEIGHBOURS_SAY = 0.15  # their share in its kinship: more steadies a noisy cluster, and blurs a distinct one
# How far kinship is measured against what is usual among a cluster's neighbours. At 0 tight fields form
# first and loose ones get the leftovers; higher makes the loose look as close as the tight.
LOCAL_SCALING = 0.25
LEAST_USUAL_KINSHIP = 0.02  # so that this scaling does not make a cluster without relatives kin to all

# Templates

TEMPLATE_SAMPLE = 10  # documents of a cluster that are read: more are surer, and take longer
FIXED_SHARE = 0.9  # of them must have a term, for it to be a fixed one
# Clusters are of one template if they share so many fixed terms, and these are this part of a document's.
# Lower also binds real topics that share a phrase.
TEMPLATE_TERMS, TEMPLATE_SHARE = 3, 0.5
TEMPLATE_SAY = 1.0  # added to their kinship, which outweighs any other
OTHER_TEMPLATE = 0.5  # taken off for different ones, times the share of the clusters that are templates

# Main topics

# The power of its size with which a group's strength for each document grows. Higher gives fewer and broader
# main topics; lower gives more even ones, and cuts a large field in parts.
BROADNESS = 0.55
# Of all documents. Past it a group gains nothing by size, so it is parted if it has clear parts. Lower gives
# a more even first level; higher keeps a dominant field whole.
AMPLE_SHARE = 0.25
GROUP_PRICE = 1.2  # in average leaves. Higher gives fewer main topics, most of all in a small corpus
APART_BELOW = -0.03  # a group with less kinship to all others pays no price: higher keeps more crumbs
FIRST_GROUPS = 2  # times the most that are wanted, which the search starts from: with fewer it ends worse
# Through a stream, what a leaf must gain to change its main topic, as a part of its documents' strength; and
# what joining or parting main topics must gain, in prices. Higher is steadier, and shows what is new later.
MOVE_TOLL = 0.15
CHANGE_TOLL = 0.25
# The weight of a document's similarity to a main topic, beside 1 for its leaf. Higher makes the main topics
# purer, and the leaves less so.
MAIN_TOPICS_SAY = 2
# Added to two leaves' kinship for each level that their generator had them share, when the user sets the
# number of main topics. Higher keeps more of its levels, however ill they suit the new first one.
GENERATORS_SAY = 0.3

# Collapsing a dendrogram

NODE_PRICE = 0.05  # what a cluster must be worth to get a node: higher gives fewer, wider levels
SIZE_POWER = 0.75  # how a cluster's worth grows with its leaves: higher favours the broad over the distinct
# What a first level that is read off a dendrogram gains by having 2, 3, 4 and more children: two vague halves
# tell a reader nothing.
BREADTH = (0, 0.15, 0.22, *[0.235] * 8)
CLEAR_HALVES = (0.1, 0.2)  # as the last gap grows through these shares of the dendrogram, that gain fades
# Tried in turn until the shape fits. An exact halving always fits.
EVENNESSES = (0.0, 0.05, 0.15, 0.3, 0.5)
FORBIDDING_PRICE = 1e3  # leaves only the nodes that the shape needs
