"""Reading the concepts of a SKOS file."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rdflib import Graph
    from rdflib.term import Node

FORMATS = {".ttl": "turtle", ".nt": "turtle", ".rdf": "xml", ".xml": "xml", ".owl": "xml"}
MAX_MEGABYTES = 50


@dataclass(frozen=True)
class Concept:
    """`labels` begins with the preferred one; `broader` holds keys of the mapping that has this concept."""

    labels: tuple[str, ...]
    broader: tuple[str, ...]
    definitions: tuple[str, ...]


def read_skos(path: str | os.PathLike[str], language: str = "en") -> dict[str, Concept]:
    """The concepts by URI, in `language`, or in the file's commonest one if it has no label in that."""
    from rdflib import SKOS

    graph = _parse(Path(path).expanduser())
    chosen = _label_language(graph, language)

    def texts(concept: "Node", relation: "Node") -> list[str]:
        found = graph.objects(concept, relation)
        return sorted(str(text) for text in found if _language_of(text) in ("", chosen))

    concepts = {
        str(concept): Concept(
            labels=(*texts(concept, SKOS.prefLabel), *texts(concept, SKOS.altLabel)),
            broader=tuple(sorted(map(str, parents))),
            definitions=tuple(texts(concept, SKOS.definition)),
        )
        for concept, parents in _parents(graph).items()
    }
    if not any(concept.labels for concept in concepts.values()):
        raise ValueError(f"{path} holds no skos:Concept with a skos:prefLabel.")
    return dict(sorted(concepts.items()))


def _parents(graph: "Graph") -> "dict[Node, set[Node]]":
    """Every concept with those above it, whichever way the file links them."""
    from rdflib import RDF, SKOS

    upward = list(graph.subject_objects(SKOS.broader))
    upward += [(child, parent) for parent, child in graph.subject_objects(SKOS.narrower)]
    parents: dict[Node, set[Node]] = {concept: set() for concept in graph.subjects(RDF.type, SKOS.Concept)}
    for child, parent in upward:
        parents.setdefault(child, set()).add(parent)
        parents.setdefault(parent, set())
    return parents


def _label_language(graph: "Graph", preferred: str) -> str:
    from rdflib import SKOS

    counts = Counter(_language_of(label) for label in graph.objects(None, SKOS.prefLabel))
    del counts[""]
    if preferred in counts or not counts:
        return preferred
    return max(sorted(counts), key=counts.__getitem__)


def _language_of(text: "Node") -> str:
    """Without its region, since en-GB is English too; or "" if it names none."""
    tag = getattr(text, "language", None) or ""
    return tag.lower().partition("-")[0]


def _parse(path: Path) -> "Graph":
    from rdflib import Graph

    if not path.is_file():
        raise FileNotFoundError(f"There is no SKOS file {path}.")
    if (syntax := FORMATS.get(path.suffix.lower())) is None:
        raise ValueError(
            f"The name of a SKOS file ends in one of {', '.join(FORMATS)}; {path.name} does not."
        )
    if (megabytes := path.stat().st_size / 1e6) > MAX_MEGABYTES:
        raise ValueError(f"{path} has {megabytes:,.0f} MB, and the limit for SKOS is {MAX_MEGABYTES} MB.")
    with path.open("rb") as file:
        try:
            # Some schemes, ACM's among them, have relative URIs, which need a base.
            return Graph().parse(file, format=syntax, publicID=path.resolve().as_uri())
        except Exception as error:  # rdflib's parsers share no base class for their errors
            name = "Turtle" if syntax == "turtle" else "RDF/XML"
            raise ValueError(f"{path} is not valid {name}: {error}") from error
