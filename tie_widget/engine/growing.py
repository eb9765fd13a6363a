"""The steps that bring documents."""

import warnings
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ..corpus.store import Part
from ..curate import building, intake, removing, topics
from ..curate.filing import file_documents
from ..policies import Policy, TiePlus
from ..readers.batch import Batch
from ..tree import operators
from ..tree.log import Step
from ..tree.node import OUTSIDE, ROOT
from ..tree.placements import Placements
from ..tree.sentences import Case, as_sentence
from ..tree.tree import Tree
from . import reconfiguring
from .closing import Work
from .cues import cues
from .draft import Draft
from .embedding import Embedder
from .settings import policy_name

OUTDATED = Case(
    "outdated",
    'Of those, {count:,} came with other metadata or another category. on_existing="update" takes that in.',
)
_CALLER = 5  # frames from a warning here to the user's line


def fit(work: Work, embedder: Embedder, batch: Batch, embeddings: object, named: Mapping[str, str]) -> Draft:
    """Generate a tree; or adopt the batch's categories and the `named` topics, and route the rest."""
    if not len(batch):
        unread = "".join(f" Could not read {file}: {why}." for file, why in batch.unread[:5])
        raise ValueError(f"There are no documents to fit.{unread}")
    intake.check_size(len(batch))
    tree, settings = work.tree, work.settings
    vectors = embedder.for_batch(tree, batch, embeddings, len(batch) + batch.repeats, settings.encoder)
    rows = _receive(tree, batch, vectors)
    if embeddings is None and settings.encoder is not None:
        embedder.trust(tree, settings.encoder)
    operators.plant(tree)
    if named:
        for name, cue in zip(named, cues(tree, embedder, settings.encoder, named), strict=True):
            topics.make(tree, name, ROOT, cue)
    rows = file_documents(tree, rows, batch.categories)
    placements = None
    if named and not settings.policy.codes_by_labels:  # it would need documents in the topics to go by
        placements = _evolve(tree, TiePlus(), rows)
    elif named or any(batch.categories or ()):
        placements = _evolve(tree, settings.policy, rows)
    else:
        building.build(tree, settings.generator, rows)
    work.notes += map(as_sentence, batch.notes)
    step = Step("fit", name=batch.name, skipped=batch.repeats, unread=batch.unread)
    step = replace(step, part=tree.corpus.parts[0], added=len(batch), placements=placements)
    return work.close(step, tidy_names=False, files=batch.files)


def add(
    work: Work,
    embedder: Embedder,
    given: Batch,
    embeddings: object,
    *,
    policy: Policy,
    on_existing: intake.OnExisting,
) -> Draft:
    """Evolve the tree with those of the documents that it does not have yet."""
    tree, rows_given = work.tree, len(given) + given.repeats
    sifted = intake.sift(tree, given, on_existing)
    batch = sifted.batch
    step = Step("add", name=given.name, policy=policy_name(policy), unread=given.unread)
    step = replace(step, added=len(batch), skipped=rows_given - len(batch))
    work.notes += map(as_sentence, given.notes)
    if sifted.outdated:
        work.notes.append(OUTDATED.given(count=sifted.outdated))
    if not len(batch):
        reconfiguring.for_batch(work)
        return work.close(replace(step, kind="reconfigure") if tree.operations else step)

    if batch.ids is None and intake.already_added(tree, batch):
        warnings.warn(
            "This batch was added before. It has no ids, so it is added again: undo() takes it back.",
            stacklevel=_CALLER,
        )
    vectors = embedder.for_batch(tree, batch, embeddings, rows_given, work.settings.encoder)
    reconfiguring.for_batch(work)
    rows = _receive(tree, batch, vectors)
    removing.hand_over(tree, sifted.staying)
    rows = file_documents(tree, rows, batch.categories)
    if len(sifted.replaced):
        removing.remove(tree, sifted.replaced, removing.REPLACED)
    step = replace(step, part=tree.corpus.parts[-1], placements=_evolve(tree, policy, rows))
    return work.close(step, tidy_names=policy.tidies_names, files=given.files)


def _receive(tree: Tree, batch: Batch, embeddings: np.ndarray | None) -> np.ndarray:
    detect = tree.setup.language == "auto"
    if tree.corpus.parts:
        languages = tree.corpus.parts[-1].languages
    else:
        languages = () if detect else (tree.setup.language,)
    ids, number = intake.ids_for(tree, batch), tree.corpus.next_batch
    part = Part(batch.texts, ids, batch.metadata, embeddings, languages, batch.name, number)
    return tree.receive(part, detect=detect)


def _evolve(tree: Tree, policy: Policy, rows: np.ndarray) -> Placements | None:
    """Let the policy place the rows, and check that it kept to its interface."""
    if not len(rows):
        return None
    placements, method = policy.evolve(tree, rows), f"{type(policy).__name__}.evolve"
    if left := np.count_nonzero(tree.placed[rows] == OUTSIDE):
        raise RuntimeError(f"{method} left {left:,} of {len(rows):,} documents unplaced.")
    if not isinstance(placements, Placements):
        raise TypeError(f"{method} must return the Placements that it went by.")
    return placements
