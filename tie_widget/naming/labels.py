"""Give nodes their labels and names."""

from collections.abc import Iterable
from dataclasses import replace

from ..tree.node import ROOT, Node
from ..tree.tree import Tree
from .candidates import Candidates, candidates
from .words import name_parts, parts, senses

LABELS = 25
ROOT_NAME = "All"
WORDLESS_NAME = "(no usable words)"


def labelled(tree: Tree, nodes: Iterable[int]) -> dict[int, Node]:
    """These nodes with fresh labels. Parents go first, then the larger of two siblings."""
    order = sorted(set(nodes), key=lambda node: (tree.depth(node), -tree.size(node), node))
    known, sense = dict(tree.nodes), senses(tree.wording.vocabulary)
    for node, found in zip(order, candidates(tree, order), strict=True):
        old, name = known[node], known[node].name
        parent = Node(None) if old.parent is None else known[old.parent]
        chosen: list[str] = []
        if old.wordless or old.parent is None:
            name = name or (WORDLESS_NAME if old.wordless else ROOT_NAME)
        elif not old.named:
            siblings = [known[other].name for other in tree.children[old.parent] if other != node]
            children = [known[child].name for child in tree.children[node]]
            chosen = name_parts(found, name, parent.name * (old.parent != ROOT), siblings, children, sense)
            name = _distinct(chosen, found.texts, [parent.name, *siblings], node)
        known[node] = replace(
            old, name=name, labels=_labels(found, chosen, parent.labels), labelled=tree.size(node)
        )
    return {node: known[node] for node in order}


def clashes(tree: Tree, node: int) -> bool:
    """Whether a name of ours adds nothing to the parent's, or has the very parts of a sibling's."""
    record = tree.nodes[node]
    if record.named or record.parent is None or not record.name:
        return False
    own = set(parts(record.name))
    beside = (set(parts(tree.nodes[other].name)) for other in tree.children[record.parent] if other != node)
    return own <= set(parts(tree.nodes[record.parent].name)) or own in beside


def _distinct(chosen: list[str], spare: list[str], taken: list[str], node: int) -> str:
    """The name, with another last part if a sibling or the parent has the very same parts."""
    used = [set(parts(name)) for name in taken]
    if chosen and set(chosen) not in used:
        return ", ".join(chosen)
    options = (
        [*chosen[:2], text] for text in spare if set(text.split()).isdisjoint(" ".join(chosen).split())
    )
    name = next((", ".join(option) for option in options if set(option) not in used), None)
    return name or f"{', '.join(chosen) or 'topic'} ({node})"


def _labels(found: Candidates, name: list[str], inherited: tuple[str, ...]) -> tuple[str, ...]:
    """The name's parts and the heaviest candidates, less those that the parent has or one child owns."""
    labels, shared, covered = dict.fromkeys(name), set(inherited), 0
    for text, terms, peculiar in zip(found.texts[:LABELS], found.terms, found.peculiar, strict=False):
        if not peculiar and text not in shared and terms & ~covered:
            labels[text] = None
        if terms & (terms - 1):  # a phrase stands for its words
            covered |= terms
    return tuple(labels)[:LABELS]
