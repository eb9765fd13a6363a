"""What must hold of any taxonomy, checked against a recount from its vectors."""

import math

import numpy as np
import pandas as pd


def check(tax):
    tree, nodes, documents = tax.engine.tree, tax.nodes, tax.documents
    assert nodes.index[nodes["parent"].isna()].tolist() == [0]
    assert sorted(tree.subtree()) == nodes.index.tolist(), "one tree, and every node in it"
    assert documents.index.is_unique
    held = np.sort(np.concatenate(list(tree.members.values())))
    assert held.tolist() == tree.rows().tolist(), "every document is in exactly one node"
    assert nodes["name"].str.len().min() > 0
    assert max(nodes.index) < tree.next_id

    vectors, under = tree.vectors[held], under_each(tax)
    for node, inside in under.items():
        assert nodes["size"][node] == inside.sum()
        total = np.asarray(vectors[inside].sum(axis=0))
        np.testing.assert_allclose(tree.stats.branch(node).total, total, atol=1e-4)
    return tax


def under_each(tax):
    """For each node, which documents are at or under it."""
    nodes, placed = tax.nodes, tax.documents["node"].to_numpy()
    under = {node: placed == node for node in nodes.index}
    for node, parent in nodes.sort_values("depth", ascending=False)["parent"].dropna().items():
        under[parent] = under[parent] | under[node]
    return under


def check_shape(tax):
    """The readable shape."""
    nodes = tax.nodes[tax.nodes["name"] != "(no usable words)"]
    children = nodes["parent"].value_counts()
    assert children.between(2, 12).all(), str(tax)
    assert nodes["depth"].max() <= 5
    assert len(nodes) <= max(12, 3 * math.sqrt(len(tax.documents)))
    assert not nodes.duplicated(["parent", "name"]).any()


def visible(tax):
    """All that a user can see of the present state, exactly."""
    return tax.nodes.to_dict(), tax.documents.to_dict(), tax.metadata.astype(str).to_dict()


def hidden(tax):
    """What else decides how it goes on."""
    tree = tax.engine.tree
    return tree.nodes, tree.next_id, tree.wording.vocabulary.words.keys(), tree.hold.tolist(), tree.basis.rows


def assert_same(one, other):
    assert visible(one) == visible(other)
    assert hidden(one) == hidden(other)


def assert_same_change(one, other):
    pd.testing.assert_frame_equal(one.operations, other.operations)
    pd.testing.assert_frame_equal(one.placements, other.placements)


def leaves(tax):
    nodes = tax.nodes
    return nodes.index.difference(nodes["parent"].dropna()).tolist()
