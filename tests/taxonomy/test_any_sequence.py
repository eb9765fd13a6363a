"""Random sequences of everything that an analyst can do."""

import tempfile
from contextlib import suppress
from pathlib import Path

import pandas as pd
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.inputs.writing import TOPICS, texts
from tests.invariants import assert_same, assert_same_change, check, check_shape, hidden, visible
from tie_widget import Taxonomy

picks = st.integers(0, 10_000)
topics = st.lists(st.sampled_from(sorted(TOPICS)), min_size=1, max_size=4)
policies = st.sampled_from(["tie+", "tie+", "tie"])


class Analyst(RuleBasedStateMachine):
    @initialize(size=st.sampled_from([1, 5, 30, 80]), kinds=topics, policy=policies, filed=st.booleans())
    def fit(self, size, kinds, policy, filed):
        self.count = 0
        self.tax = Taxonomy(policy=policy).fit(
            self.batch(size, kinds), id="id", categories="kind" if filed else None
        )
        # For each step: what was to be seen, and the names and assignments that must last.
        self.steps = [self.snapshot({}, {})]
        self.untouched = policy == "tie+" and not filed

    def batch(self, size, kinds, blank=False):
        start, self.count = self.count, self.count + size
        frame = pd.DataFrame({"text": texts(size, kinds, seed=start), "id": range(start, self.count)})
        frame["kind"] = [kinds[row % len(kinds)] if row % 3 == 0 else None for row in range(size)]
        if blank:
            frame.loc[0, "text"] = "the"
        return frame

    def snapshot(self, names, assigned):
        return visible(self.tax), hidden(self.tax), names, assigned

    @property
    def position(self):
        return len(self.tax.history) - 1

    def node(self, pick):
        return self.tax.nodes.index[pick % len(self.tax.nodes)]

    def ids(self, picked):
        every = self.tax.documents.index
        return sorted({every[pick % len(every)] for pick in picked}) if len(every) else []

    def do(self, action, *, names=(), assigned=(), released=(), merged=(), removed=(), corrects=True):
        """Act, and carry the promises forward. A refusal must change nothing."""
        position = self.position
        _, _, old_names, old_assigned = self.steps[position]
        before = self.tax.nodes
        with suppress(*[ValueError] * corrects):
            action()
        if self.position == position:
            return
        self.untouched &= not corrects
        after = self.tax.nodes
        # A category, and the parts that it was split into, may go with its last document.
        lapsed = set(
            before.index[before["path"].str.split(" › ").map(lambda path: bool(TOPICS.keys() & path))]
        )
        released = {*released, *(lapsed if removed else ())}
        gone = set(merged) - set(after.index)
        assert set(before.index[before["pinned"]]) - gone - set(released) <= set(after.index[after["pinned"]])
        names = {node: name for node, name in (old_names | dict(names)).items() if node not in gone}
        kept = {
            id: node
            for id, node in (old_assigned | dict(assigned)).items()
            if id not in removed and node not in gone
        }
        self.steps[position + 1 :] = [self.snapshot(names, kept)]

    @rule(size=st.sampled_from([1, 3, 12, 60]), kinds=topics, blank=st.booleans())
    def add(self, size, kinds, blank):
        pinned = self.tax.nodes.query("pinned")["parent"].index
        held = {node: set(self.tax.get_documents(node).index) for node in pinned}
        self.do(lambda: self.tax.add(self.batch(size, kinds, blank)), corrects=False)
        assert all(
            len(set(self.tax.get_documents(node).index) & ids) or not ids for node, ids in held.items()
        )

    @rule(size=st.sampled_from([2, 20]), kinds=topics, policy=policies)
    def preview_and_commit(self, size, kinds, policy):
        preview = self.tax.preview(self.batch(size, kinds), policy=policy)
        self.is_as_recorded()
        self.untouched &= policy == "tie+"
        self.do(preview.commit, corrects=False)
        assert_same(self.tax, preview.taxonomy)

    @rule(pick=picks, name=st.sampled_from(["Mine", "Hers, too"]))
    def rename(self, pick, name):
        node = self.node(pick)
        self.do(lambda: self.tax.rename(node, name), names={node: name})

    @rule(pick=picks)
    def name_from_a_dict(self, pick):
        node = self.node(pick)
        if not self.tax.engine.tree.nodes[node].named:
            self.do(lambda: self.tax.name_topics({node: f"Given {node}"}), corrects=False)

    @rule()
    def name_afresh(self):
        self.do(
            lambda: self.tax.name_topics(namer=lambda topic: "Titled" if topic.node % 2 else ""),
            corrects=False,
        )

    @rule(picked=st.lists(picks, min_size=2, max_size=3))
    def merge(self, picked):
        nodes = [self.node(pick) for pick in picked]
        self.do(lambda: self.tax.merge(nodes), merged=nodes)

    @rule(pick=picks)
    def split(self, pick):
        self.do(lambda: self.tax.split(self.node(pick)))

    @rule(pick=picks, under=picks)
    def move(self, pick, under):
        self.do(lambda: self.tax.move(self.node(pick), under=self.node(under)))

    @rule(picked=st.lists(picks, min_size=1, max_size=4), pick=picks)
    def assign(self, picked, pick):
        ids, node = self.ids(picked), self.node(pick)
        self.do(lambda: self.tax.assign(ids, node), assigned=dict.fromkeys(ids, node))

    @rule(picked=st.lists(picks, max_size=3), kinds=topics, under=picks, gather=st.booleans())
    def make_topic(self, picked, kinds, under, gather):
        ids, name = self.ids(picked), f"Topic {self.tax.engine.tree.next_id}"
        words = None if ids else TOPICS[kinds[0]].split()[:3]
        parent = 0 if self.node(under) == self.tax.engine.tree.wordless else self.node(under)
        preview = self.tax.preview_topic(name, ids=ids, words=words, under=parent, gather=gather)
        self.is_as_recorded()
        node = preview.taxonomy.nodes.index.max()
        self.do(preview.commit, names={node: name} if words else {}, assigned=dict.fromkeys(ids, node))

    @rule()
    def follow(self):
        self.do(self.tax.preview_followers().commit)

    @rule(kinds=topics, depth=st.sampled_from([None, 1]))
    def classify(self, kinds, depth):
        coded = self.tax.classify([*texts(4, kinds), ""], depth=depth)
        assert coded["node"].isin(self.tax.nodes.index).all()
        assert coded["confidence"].between(0, 1).all()
        assert self.tax.least_sure().index.intersection(list(self.steps[self.position][3])).empty

    @rule(pick=picks)
    def pin(self, pick):
        self.do(lambda: self.tax.pin(self.node(pick)))

    @rule(pick=picks)
    def unpin(self, pick):
        node = self.node(pick)
        self.do(lambda: self.tax.unpin(node), released=[node])

    @rule(picked=st.lists(picks, min_size=1, max_size=30))
    def remove(self, picked):
        ids, before = self.ids(picked), self.tax.documents["node"]
        self.do(lambda: self.tax.remove(ids), removed=ids)
        assert self.tax.documents["node"].to_dict() == before.drop(ids).to_dict()

    @rule(size=st.sampled_from([3, 40]))
    def keep_latest(self, size):
        ids = self.tax.documents.index
        self.do(lambda: self.tax.keep_latest(size), removed=list(ids[:-size]))
        assert self.tax.documents.index.tolist() == ids[-size:].tolist()

    @rule(pick=picks, kinds=topics)
    def forget_history(self, pick, kinds):
        cut = pick % (self.position + 1)
        other = self.tax.at(-1).forget_history(cut)
        for step in range(cut, len(self.steps)):
            then, (nodes, documents, _) = check(other.at(step)), self.steps[step][0]
            assert (then.nodes["path"].to_dict(), then.documents.to_dict()) == (nodes["path"], documents)
        other.add(self.batch(8, kinds))
        check(other)

    @rule()
    def regenerate(self):
        self.do(self.tax.regenerate, corrects=False)

    @precondition(lambda self: self.position > 0)
    @rule()
    def undo(self):
        self.tax.undo()

    @rule(pick=picks)
    def restore(self, pick):
        self.tax.restore(pick % len(self.steps))

    @rule(kinds=topics)
    def save_and_load(self, kinds):
        with tempfile.TemporaryDirectory() as folder:
            self.tax.save(path := Path(folder) / "saved.tie")
            loaded = Taxonomy.load(path)
            self.tax.save(path, history=False)
            flat = check(Taxonomy.load(path))
        assert flat.documents.to_dict() == self.tax.documents.to_dict()
        assert check(loaded).documents.to_dict() == self.tax.documents.to_dict()
        if not self.tax.engine.tree.has_removed:  # or else it weighs terms without them
            batch = self.batch(8, kinds)
            assert_same_change(loaded.preview(batch), self.tax.preview(batch))
            self.tax = loaded

    @invariant()
    def is_as_recorded(self):
        seen, inside, names, assigned = self.steps[self.position]
        assert (visible(self.tax), hidden(self.tax)) == (seen, inside)
        assert self.tax.nodes["name"][list(names)].to_dict() == names
        assert self.tax.documents["node"][list(assigned)].to_dict() == assigned

    @invariant()
    def is_a_tree(self):
        check(self.tax)
        if self.untouched:
            check_shape(self.tax)


TestAnalyst = Analyst.TestCase
TestAnalyst.settings = settings(max_examples=25, stateful_step_count=14)
