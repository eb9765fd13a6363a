"""Generators build a hierarchy from vectors: `auto`, `agglomerative` and `bisecting`.

The other files are their steps. `auto` goes through them in this order:

    directions → kmeans → flat      the leaves
    kinship → linkage               a dendrogram over the leaves
    worth → collapse                a few levels of it, within the limits in `shape`

The numbers that they were tuned with are in `tuning`.
"""
