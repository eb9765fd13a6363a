"""Give nodes their names, descriptions and labels."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ..tree.node import MIXED, Node
from ..tree.tree import Tree
from . import tuning
from .asking import titled
from .candidates import Evidence, evidence
from .distinct import told_apart
from .namer import Namer
from .plain import Child, PlainName, drafted, falls_short, is_mixed, joined, still_fits
from .quoting import Quotation, quotations, shortened
from .truth import EMPTY_NAME, quotation_holds, true_phrases

ROOT_NAME = "All"
WORDLESS_NAME = "(no usable words)"
UNNAMED = "(unnamed)"  # it has documents, but neither a phrase nor a sentence


def labelled(tree: Tree, nodes: Iterable[int], namer: Namer, *, afresh: bool = False) -> dict[int, Node]:
    """Fresh records for these nodes. The tree is not written to, and the user's own names stay.

    A name stays too while the phrases that it was made of are true and still fit, unless `afresh`. So the
    namer is asked only about topics that are new or have really changed.
    """
    downward = sorted(set(nodes), key=lambda node: (tree.depth(node), -tree.size(node), node))
    topics = [
        node for node in downward if tree.nodes[node].parent is not None and not tree.nodes[node].wordless
    ]
    found, records = evidence(tree, downward), dict(tree.nodes)

    drafts = _drafts(tree, topics, found, afresh)
    undescribed = [node for node in topics if node in drafts or _needs_description(tree, node)]
    quoted = quotations(tree, {node: found[node] for node in undescribed})
    for node in undescribed:
        sentence, row = quoted.get(node, ("", None))
        records[node] = replace(records[node], description=sentence, quoted=row)
    for node, draft in drafts.items():
        name = str(draft) or _without_phrases(quoted.get(node), tree.size(node))
        records[node] = replace(records[node], name=name, phrases=tuple(draft.phrases))

    records = titled(tree, records, {node: found[node] for node in drafts}, namer)
    # A name that stays goes last, so that it is the new one that gives way.
    for node in sorted(topics, key=lambda node: node not in drafts):
        records[node] = told_apart(tree, records, node, found[node].keywords)

    for node in downward:
        record = records[node]
        inherited = () if record.parent is None else records[record.parent].labels
        in_name = () if record.named else record.phrases
        records[node] = replace(
            record,
            name=record.name or (WORDLESS_NAME if record.wordless else ROOT_NAME),
            phrases=in_name,
            labels=_labels(found[node].labels, in_name, inherited),
            labelled=tree.size(node),
        )
    return {node: records[node] for node in downward}


def _labels(own: list[str], in_name: tuple[str, ...], inherited: tuple[str, ...]) -> tuple[str, ...]:
    """Those in the name come first. Of the others, those that the parent has stay with the parent."""
    passed_over = {*in_name, *inherited}
    first = [label for label in in_name if label in own]
    return (*first, *(label for label in own if label not in passed_over))[: tuning.LABELS]


def _drafts(
    tree: Tree, downward: list[int], found: Mapping[int, Evidence], afresh: bool
) -> dict[int, PlainName]:
    """The plain names, for those of the nodes that need a new name."""
    upward = [node for node in reversed(downward) if not tree.nodes[node].named]
    parts = {
        node: drafted(found[node], broad=bool(tree.children[node]), short=tree.space.short) for node in upward
    }
    to_join = {node: tree.children[node] for node in upward if falls_short(parts[node], found[node])}
    true = true_phrases(tree, set(upward).union(*to_join.values()))

    drafts: dict[int, PlainName] = {}

    def offered(child: int) -> Child:
        now = drafts.get(child) or PlainName(true[child], tree.nodes[child].name.startswith(MIXED))
        return Child(tree.size(child), now)

    for node in upward:
        phrases = [part.text for part in parts[node]]
        if to_join.get(node):
            draft = joined(list(map(offered, to_join[node])), phrases, found[node].keywords)
        else:
            draft = PlainName(phrases, is_mixed(parts[node], found[node]))
        if afresh or not _stays(tree, node, true[node], found[node], draft):
            drafts[node] = draft
    return drafts


def _stays(tree: Tree, node: int, true: list[str], found: Evidence, draft: PlainName) -> bool:
    """Whether the node's present name is true, and nearly as good as the `draft` of a fresh one."""
    record = tree.nodes[node]
    if not record.name:
        return False
    if not record.phrases:  # it is called by one document's text, or its name has been let go
        return not draft.phrases and record.quoted is not None and quotation_holds(tree, node)
    is_mismarked = record.name == str(PlainName(record.phrases, mixed=not draft.mixed))
    return not is_mismarked and true == list(record.phrases) and still_fits(true, found, draft.phrases)


def _needs_description(tree: Tree, node: int) -> bool:
    """A namer's own description goes with its name, so it ends when the user gives another."""
    record = tree.nodes[node]
    outlived = record.named and bool(record.phrases) and record.quoted is None
    return not record.description or outlived or not quotation_holds(tree, node)


def _without_phrases(quotation: Quotation | None, size: int) -> str:
    if quotation is None:
        return UNNAMED if size else EMPTY_NAME
    return shortened(quotation.sentence.rstrip(".!。") or quotation.sentence, tuning.LONGEST_QUOTED_NAME)
