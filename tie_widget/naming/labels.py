"""Give nodes their labels and names."""

from collections.abc import Iterable
from dataclasses import replace

from ..tree.node import ROOT, Node
from ..tree.tree import Tree
from .asking import titled
from .candidates import Candidates, candidates
from .namer import Namer
from .plain import name_parts, senses

LABELS = 25
ROOT_NAME = "All"
WORDLESS_NAME = "(no usable words)"


def labelled(tree: Tree, nodes: Iterable[int], namer: Namer, *, afresh: bool = False) -> dict[int, Node]:
    """Fresh records for these nodes. The tree is not written to, and the user's own names stay.

    A name stays too while the phrases that it was made of still fit, unless `afresh`. So the namer is asked
    only about topics that are new or have really changed.
    """
    order = sorted(set(nodes), key=lambda node: (tree.depth(node), -tree.size(node), node))
    known, sense = dict(tree.nodes), senses(tree.wording.vocabulary)
    due: dict[int, list[str]] = {}  # the keywords of the nodes that get a new name
    for node, found in zip(order, candidates(tree, order), strict=True):
        record = known[node]
        parent = Node(None) if record.parent is None else known[record.parent]
        chosen: list[str] = []
        if record.wordless or record.parent is None:
            record = replace(record, name=record.name or (WORDLESS_NAME if record.wordless else ROOT_NAME))
        elif record.named:
            record = replace(record, phrases=())
        else:
            siblings = [
                _parts(known[other]) for other in tree.children[record.parent or ROOT] if other != node
            ]
            children = [_parts(known[child]) for child in tree.children[node]]
            old = () if afresh else record.phrases
            above = () if record.parent == ROOT else _parts(parent)
            chosen = name_parts(found, old, above, siblings, children, sense)
            phrases = tuple(_distinct(chosen, found.texts, [_parts(parent), *siblings], node))
            if phrases != old or not record.name:
                record = replace(record, name=", ".join(phrases), phrases=phrases, description="")
                due[node] = list(dict.fromkeys([*chosen, *found.texts]))[:LABELS]
        known[node] = replace(record, labels=_labels(found, chosen, parent.labels), labelled=tree.size(node))
    known = titled(tree, known, due, namer)
    return {node: known[node] for node in order}


def clashes(tree: Tree, node: int) -> bool:
    """Whether a name of ours adds nothing to the parent's, or has the very parts of a sibling's."""
    record = tree.nodes[node]
    if record.named or record.parent is None or not record.name:
        return False
    own = set(_parts(record))
    beside = (set(_parts(tree.nodes[other])) for other in tree.children[record.parent] if other != node)
    return own <= set(_parts(tree.nodes[record.parent])) or own in beside


def _parts(record: Node) -> tuple[str, ...]:
    """The phrases of a name of ours. Any other name is one phrase, whatever commas it has."""
    if record.phrases and not record.named:
        return record.phrases
    return (record.name,) if record.name else ()


def _distinct(chosen: list[str], spare: list[str], taken: list[tuple[str, ...]], node: int) -> list[str]:
    """The phrases, with another last one if a sibling or the parent has the very same."""
    used = [set(parts) for parts in taken]
    if chosen and set(chosen) not in used:
        return chosen
    for text in spare:
        option = [*chosen[:2], text]
        if set(text.split()).isdisjoint(" ".join(chosen).split()) and set(option) not in used:
            return option
    *first, last = chosen or ["topic"]
    return [*first, f"{last} ({node})"]


def _labels(found: Candidates, name: list[str], inherited: tuple[str, ...]) -> tuple[str, ...]:
    """The name's parts and the heaviest candidates, less those that the parent has or one child owns."""
    labels, shared, covered = dict.fromkeys(name), set(inherited), 0
    for text, terms, peculiar in zip(found.texts[:LABELS], found.terms, found.peculiar, strict=False):
        if not peculiar and text not in shared and terms & ~covered:
            labels[text] = None
        if terms & (terms - 1):  # a phrase stands for its words
            covered |= terms
    return tuple(labels)[:LABELS]
