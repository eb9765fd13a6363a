"""How many main topics tie+ keeps."""

from ...generate.shape import MAX_CHILDREN
from ...tree.node import ROOT
from ...tree.tree import Tree
from . import tuning


def users_main_topics(tree: Tree) -> list[int]:
    """The main topics that the user has pinned or named, which stay main topics."""
    return [node for node in tree.topics(ROOT) if tree.nodes[node].keeps]


def allowed_counts(tree: Tree) -> range:
    """How many main topics there may be beside the user's."""
    users = len(users_main_topics(tree))
    if tree.setup.main_topics is not None:
        count = max(tree.setup.main_topics - users, 1)
        return range(count, count + 1)
    fewest = 1 if users else 2
    most = max(MAX_CHILDREN - users, tuning.ROOM_BESIDE_USERS)
    return range(fewest, most + 1)


def is_miscounted(tree: Tree) -> bool:
    """Whether there are too many main topics, or fewer than were asked for."""
    count = len(tree.topics(ROOT)) - len(users_main_topics(tree))
    allowed = allowed_counts(tree)
    return count > allowed[-1] or (tree.setup.main_topics is not None and count < allowed[0])
