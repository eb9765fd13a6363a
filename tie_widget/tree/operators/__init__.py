"""The operators. Policies and corrections decide; these act, and each leaves one operation in the log.

Nothing else writes to a tree. Each takes the tree, node ids and arrays of rows, and last the `reason` that
people will read in the log: plain text, or a `Case` given its figures.

Place new documents with `merge_doc`, `insert_sibling` and `insert_child`. Ask for labels with `label_cluster`
and `alter_label`. The others reshape what is there. They do not check the user's corrections for you: see
`Policy`.
"""

# `__all__` has those for a policy, which is what `help` shows. The rest are for the engine and corrections.
# ruff: noqa: F401

from .corrections import (
    describe,
    drop_category,
    give_name,
    insert_category,
    keep,
    name_afresh,
    note_what_is_named,
    pin,
    remove_doc,
    rename,
    unpin,
)
from .labelling import alter_label, awaiting_labels, give_labels, label_cluster
from .placing import (
    alter_centroid,
    insert_child,
    insert_sibling,
    merge_doc,
    merge_wordless,
    move_doc,
    note_similarities,
    snapshot_centroids,
)
from .structure import (
    dissolve_cluster,
    insert_parent,
    merge_clusters,
    move_cluster,
    prune,
    prune_cluster,
    split_cluster,
)
from .whole import generate, plant, reconfigure, refresh_centroids, reweigh
from .writing import finish

__all__ = [
    "alter_centroid",
    "alter_label",
    "dissolve_cluster",
    "insert_child",
    "insert_parent",
    "insert_sibling",
    "label_cluster",
    "merge_clusters",
    "merge_doc",
    "move_cluster",
    "move_doc",
    "prune",
    "prune_cluster",
    "split_cluster",
]
