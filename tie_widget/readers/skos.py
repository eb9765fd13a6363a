"""Reading the concepts of a SKOS file."""

import os
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rdflib import Graph
    from rdflib.term import Node

FORMATS = {".ttl": "turtle", ".nt": "turtle", ".rdf": "xml", ".xml": "xml", ".owl": "xml"}
MAX_MEGABYTES = 50

_XL = "http://www.w3.org/2008/05/skos-xl#"


@dataclass(frozen=True)
class Concept:
    """`labels` begins with the preferred one; `broader` holds keys of the mapping that has this concept."""

    labels: tuple[str, ...]
    broader: tuple[str, ...]
    definitions: tuple[str, ...]


def read_skos(path: str | os.PathLike[str]) -> dict[str, dict[str, Concept]]:
    """For each language that the concepts are named in, the commonest first, the concepts by URI.

    A text that names no language is in all of them.
    """
    from rdflib import SKOS

    graph = _parse(Path(path).expanduser())
    parents = dict(sorted(_parents(graph).items(), key=lambda item: str(item[0])))
    preferred = {concept: _labels(graph, concept, "prefLabel") for concept in parents}
    others = {concept: _labels(graph, concept, "altLabel") for concept in parents}
    definitions = {concept: list(graph.objects(concept, SKOS.definition)) for concept in parents}
    if not any(preferred.values()) and not any(others.values()):
        raise ValueError(f"{path} holds no skos:Concept with a skos:prefLabel.")
    return {
        language: {
            str(concept): Concept(
                labels=(*_in(language, preferred[concept]), *_in(language, others[concept])),
                broader=tuple(sorted(map(str, above))),
                definitions=_in(language, definitions[concept]),
            )
            for concept, above in parents.items()
        }
        for language in _languages(chain.from_iterable(preferred.values()))
    }


def chosen_language(versions: Collection[str], preferred: str = "en") -> str:
    """Which of the languages that `read_skos` gave to read."""
    return preferred if preferred in versions else next(iter(versions))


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


def _labels(graph: "Graph", concept: "Node", kind: str) -> "list[Node]":
    """Plain ones, and those of SKOS-XL, where a label is a resource that has its text."""
    from rdflib import SKOS, URIRef

    resources = graph.objects(concept, URIRef(_XL + kind))
    forms = [form for label in resources for form in graph.objects(label, URIRef(f"{_XL}literalForm"))]
    return [*graph.objects(concept, SKOS[kind]), *forms]


def _languages(labels: "Iterable[Node]") -> list[str]:
    counts = Counter(map(_language_of, labels))
    del counts[""]
    return sorted(counts, key=lambda language: (-counts[language], language)) or ["en"]


def _in(language: str, texts: "list[Node]") -> tuple[str, ...]:
    return tuple(sorted({str(text) for text in texts if _language_of(text) in ("", language)}))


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
