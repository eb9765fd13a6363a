"""Reading the concepts of a SKOS file."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rdflib import Graph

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
    from rdflib import RDF, SKOS, Literal
    from rdflib.term import Node

    graph = _parse(Path(path).expanduser())
    links = {*graph.subject_objects(SKOS.broader), *((b, a) for a, b in graph.subject_objects(SKOS.narrower))}
    concepts = {*graph.subjects(RDF.type, SKOS.Concept), *(end for link in links for end in link)}
    broader: dict[Node, list[str]] = {concept: [] for concept in concepts}
    for child, parent in links:
        broader[child].append(str(parent))

    def tag(text: Node) -> str:
        """The language without its region: en-GB is English too."""
        return (text.language or "").lower().partition("-")[0] if isinstance(text, Literal) else ""

    tags = Counter(sorted(filter(None, map(tag, graph.objects(None, SKOS.prefLabel)))))
    chosen = language if language in tags or not tags else tags.most_common(1)[0][0]

    def texts(concept: Node, relation: Node) -> list[str]:
        return sorted(str(text) for text in graph.objects(concept, relation) if tag(text) in ("", chosen))

    found = {
        str(concept): Concept(
            labels=(*texts(concept, SKOS.prefLabel), *texts(concept, SKOS.altLabel)),
            broader=tuple(sorted(broader[concept])),
            definitions=tuple(texts(concept, SKOS.definition)),
        )
        for concept in sorted(concepts, key=str)
    }
    if not any(concept.labels for concept in found.values()):
        raise ValueError(f"{path} holds no skos:Concept with a skos:prefLabel.")
    return found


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
