"""Generators build a hierarchy from vectors: `auto`, `agglomerative` and `bisecting`.

The other files are their steps. `auto` goes through them in this order:

    directions → kmeans → flat      the leaves
    kinship → grouping              the main topics, which `first_level` puts at the top
    linkage                         a dendrogram over the leaves of each
    worth → collapse                a few levels of it, within the limits in `shape`

The numbers that they were tuned with are in `tuning`.
"""
