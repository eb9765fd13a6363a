"""What a step did to the tree, in a few plain sentences. What its documents say is in `news`."""

from collections import Counter
from collections.abc import Iterator

import pyarrow.compute as pc

from ..tree.edits import Amend, Move
from ..tree.log import Operator, Step
from ..tree.node import OUTSIDE, ROOT
from ..tree.sentences import Case, Sentence, plural
from ..tree.tree import Tree

TOPICS_NAMED = 3
FILES_NAMED = 10
LONG_TEXT = 10_000  # bytes, or some three pages. Where most of the text is in longer ones, `fit` says so

_SHAPE = "{size:#document} in {nodes:#node}"
NOTHING = Case("nothing", "Nothing changed.")
BUILT = Case("built", f"Built a tree of {_SHAPE} in {{took}}.")
REBUILT = Case("rebuilt", f"Rebuilt a tree of {_SHAPE} in {{took}}.")
ADDED = Case("added", f"{{batch}}: {{added:#document}} added in {{took}}, making {_SHAPE}.")
REMOVED = Case("removed", f"Removed {{removed:#document}}, leaving {_SHAPE}.")
NAMED = Case("named", "Gave {count:#topic} a new name.")
FOLLOWED = Case("followed", "Moved {count:#document} after those that you assigned.")

GAINED = Case("gained", "Into: {topics}.")
LOST = Case("lost", "From: {topics}.")
IDS_KEPT = Case("ids kept", "{kept:,} of the {earlier:#earlier topic} kept their ids.")
REORGANISED = Case("reorganised", "Reorganised, from {before:#node} to {after:,}: {repairs}.")
REPLACED = Case("replaced", "{count:#earlier version} replaced.")

WORDLESS = Case("no usable words", "{count:#document} had no usable words: see “{name}”.")
CAME_BACK = Case("came back", "{count:#document} that you had removed came back with this batch.")
SKIPPED = Case("skipped", "Skipped {count:#row} with an id that was already there.")
UNREAD = Case("unread", "Could not read {files}.")
TOO_SHORT = Case(
    "too short", 'These texts are too short for words alone: encoder="all-MiniLM-L6-v2" groups by meaning.'
)
TOO_LONG = Case(
    "too long",
    "Most of the text is in {count:#long document}, and a document is in only one topic. "
    "fit(tie_widget.passages(docs)) finds the topics within them.",
)


def summary(step: Step, before: Tree | None, after: Tree) -> tuple[Sentence, ...]:
    details = _details(step, before, after) if before is not None and step.operations else ()
    return (_headline(step, after), *details, *_notes(step, before, after))


def _headline(step: Step, tree: Tree) -> Sentence:
    if not step.operations:
        return NOTHING.given()
    shape = {"size": step.size, "nodes": step.nodes}
    took = f"{step.seconds:.2f} s" if step.seconds >= 0.1 else f"{step.seconds * 1000:.0f} ms"
    match step.kind:
        case "fit":
            return BUILT.given(took=took, **shape)
        case "regenerate":
            return REBUILT.given(took=took, **shape)
        case "add":
            batch = step.name or f"Batch {tree.corpus.parts[-1].batch}"
            return ADDED.given(batch=batch, added=step.added, took=took, **shape)
        case "remove":
            return REMOVED.given(removed=step.moved_by(Operator.REMOVE_DOC), **shape)
        case "follow":
            return FOLLOWED.given(count=step.moved_by(Operator.MOVE_DOC))
        case "name_topics":
            amended = (edit for edit in step.edits() if isinstance(edit, Amend))
            return NAMED.given(count=len({edit.node for edit in amended if "name" in edit.after}))
    return step.operations[0].reason


def _details(step: Step, before: Tree, after: Tree) -> Iterator[Sentence]:
    kept = [node for node in after.nodes if node in before.nodes and node != ROOT]
    if step.kind == "regenerate":
        yield IDS_KEPT.given(kept=len(kept), earlier=len(before.nodes) - 1)
    if step.kind in ("make_topic", "follow"):
        yield from _moves(step, before, after)
    if step.kind != "add":
        return
    done = Counter(operation.operator for operation in step.operations)
    repairs = [
        (len(after.nodes) - 1 - len(kept), "node", "formed"),
        (done[Operator.SPLIT_CLUSTER], "node", "split"),
        (len(before.nodes) - 1 - len(kept), "node", "merged away"),
        (done[Operator.MOVE_CLUSTER], "node", "moved"),
        (sum(before.nodes[node].name != after.nodes[node].name for node in kept), "node", "renamed"),
        (step.moved_by(Operator.MOVE_DOC), "document", "moved"),
    ]
    if said := [f"{plural(count, noun)} {verb}" for count, noun, verb in repairs if count]:
        yield REORGANISED.given(before=len(before.nodes), after=len(after.nodes), repairs=", ".join(said))
    if replaced := step.moved_by(Operator.REMOVE_DOC):
        yield REPLACED.given(count=replaced)


def _moves(step: Step, before: Tree, after: Tree) -> Iterator[Sentence]:
    moves = [edit for edit in step.edits() if isinstance(edit, Move)]
    pairs = [
        (old, new)
        for edit in moves
        for old, new in zip(edit.before.tolist(), edit.after.tolist(), strict=True)
        if old != new
    ]
    if pairs:
        yield GAINED.given(topics=_largest(after, Counter(new for _, new in pairs), "+"))
        yield LOST.given(topics=_largest(before, Counter(old for old, _ in pairs), "−"))


def _largest(tree: Tree, sizes: dict[int, int], sign: str) -> str:
    top = sorted(sizes, key=lambda node: (-sizes[node], node))[:TOPICS_NAMED]
    named = "; ".join(f"“{tree.nodes[node].name}” ({sign}{sizes[node]:,})" for node in top)
    return f"{named} and more" if len(sizes) > TOPICS_NAMED else named


def _notes(step: Step, before: Tree | None, tree: Tree) -> Iterator[Sentence]:
    if (wordless := tree.wordless) is not None:
        arrived = tree.placed[len(tree.corpus) - step.added :]
        if count := int((arrived == wordless).sum()):
            yield WORDLESS.given(count=count, name=tree.nodes[wordless].name)
    if before is not None and step.part is not None and before.has_removed:
        earlier = before.corpus.index.find(step.part.ids)
        if count := sum(row >= 0 and before.placed[row] == OUTSIDE for row in earlier):
            yield CAME_BACK.given(count=count)
    if step.unread:
        files = [f"{file} ({why})" for file, why in step.unread[:FILES_NAMED]]
        if len(step.unread) > FILES_NAMED:
            files.append(f"and {len(step.unread) - FILES_NAMED:,} more, which `.unread` lists")
        yield UNREAD.given(count=len(step.unread), files="; ".join(files))
    if step.kind == "fit" and tree.space.short and tree.space.centre is None:
        yield TOO_SHORT.given()
    if step.kind == "fit" and step.part is not None:
        sizes = pc.binary_length(step.part.texts).to_numpy()
        if (long := sizes[sizes > LONG_TEXT]).sum() > sizes.sum() / 2:
            yield TOO_LONG.given(count=len(long))
    if step.skipped:
        yield SKIPPED.given(count=step.skipped)
