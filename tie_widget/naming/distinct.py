"""No name of ours says the same as a sibling's or the parent's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..tree.node import Node
from ..tree.tree import Tree
from . import tuning
from .plain import repeats, stubs


def clashes(tree: Tree, node: int) -> bool:
    """Whether a name of ours has the very words of its parent's or a sibling's, in whatever order or form."""
    record = tree.nodes[node]
    is_ours = bool(record.name) and not record.named and not record.wordless
    return is_ours and stubs(record.name) in _taken(tree, tree.nodes, node)


def told_apart(tree: Tree, records: Mapping[int, Node], node: int, keywords: Sequence[str]) -> Node:
    """The node's record; with one more keyword in its name if that clashes, or else with its id."""
    record, taken = records[node], _taken(tree, records, node)
    if record.named or stubs(record.name) not in taken:
        return record
    for name, phrases in _fuller_names(record, keywords):
        if stubs(name) not in taken:
            return replace(record, name=name, phrases=tuple(phrases))
    return replace(record, name=f"{record.name} ({node})")


def _taken(tree: Tree, records: Mapping[int, Node], node: int) -> list[frozenset[str]]:
    parent = records[node].parent
    if parent is None:
        return []
    return [stubs(records[other].name) for other in (parent, *tree.children[parent]) if other != node]


def _fuller_names(record: Node, keywords: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Names that say a little more, the best first, each with its phrases."""
    if not record.phrases:  # it is a quotation
        return
    is_plain = record.name == ", ".join(record.phrases)
    for text in keywords:
        if is_plain:
            repeated = [phrase for phrase in record.phrases if repeats(phrase, text)]
            if all(stubs(phrase) < stubs(text) for phrase in repeated):
                kept = [phrase for phrase in record.phrases if phrase not in repeated][
                    : tuning.MOST_PARTS - 1
                ]
                phrases = [text, *kept] if record.phrases[0] in repeated else [*kept, text]
                yield ", ".join(phrases), phrases
        elif not repeats(record.name, text):
            yield f"{record.name} ({text})", list(dict.fromkeys([*record.phrases, text]))
