"""The operators. Policies and corrections decide; these act, and each leaves one operation in the log.

Nothing else writes to a tree. Each takes the `reason` that people will read in the log: plain text, or
a `Case` given its figures.
"""

from .corrections import (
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
    "awaiting_labels",
    "dissolve_cluster",
    "finish",
    "generate",
    "give_labels",
    "give_name",
    "insert_category",
    "insert_child",
    "insert_parent",
    "insert_sibling",
    "keep",
    "label_cluster",
    "merge_clusters",
    "merge_doc",
    "merge_wordless",
    "move_cluster",
    "move_doc",
    "name_afresh",
    "note_similarities",
    "note_what_is_named",
    "pin",
    "plant",
    "prune",
    "prune_cluster",
    "reconfigure",
    "refresh_centroids",
    "remove_doc",
    "rename",
    "reweigh",
    "snapshot_centroids",
    "split_cluster",
    "unpin",
]
