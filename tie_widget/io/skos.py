"""The tree as a SKOS concept scheme."""

import re
from typing import BinaryIO

import pandas as pd

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BASE = re.compile(r"""[A-Za-z][A-Za-z0-9+.-]*:[^\s<>"{}|\\^`\x00-\x1f]+""")


def write_skos(nodes: pd.DataFrame, file: BinaryIO, *, base: str, syntax: str) -> None:
    """A concept for each node, whose URI is `base` and the node's id. The root is the top concept."""
    from rdflib import RDF, SKOS, Graph, Literal, URIRef

    if not _BASE.fullmatch(base):
        raise ValueError(
            f"base_uri must be an absolute URI such as 'https://example.org/topics/', not {base!r}."
        )
    prefix = base if base.endswith(("/", "#", ":")) else f"{base}#"
    scheme = URIRef(base.removesuffix("#"))
    graph = Graph(store="SimpleMemory")  # which keeps its order, so that the same tree gives the same bytes
    graph.bind("skos", SKOS)
    graph.add((scheme, RDF.type, SKOS.ConceptScheme))
    for node in nodes.itertuples():
        concept = URIRef(f"{prefix}{node.Index}")
        # SKOS forbids an alternative label that is also the preferred one.
        name, *labels = dict.fromkeys(map(_fit_for_xml, (node.name, *node.labels)))
        facts = [
            (RDF.type, SKOS.Concept),
            (SKOS.inScheme, scheme),
            (SKOS.notation, Literal(str(node.Index))),
            (SKOS.prefLabel, Literal(name)),
            *((SKOS.altLabel, Literal(label)) for label in labels),
            (SKOS.note, Literal(f"Documents: {node.size}")),
        ]
        if node.description:
            facts.append((SKOS.definition, Literal(_fit_for_xml(node.description))))
        for relation, value in facts:
            graph.add((concept, relation, value))
        if pd.isna(node.parent):
            graph.add((concept, SKOS.topConceptOf, scheme))
            graph.add((scheme, SKOS.hasTopConcept, concept))
        else:
            parent = URIRef(f"{prefix}{int(node.parent)}")
            graph.add((concept, SKOS.broader, parent))
            graph.add((parent, SKOS.narrower, concept))
    graph.serialize(file, format=syntax, encoding="utf-8")


def _fit_for_xml(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)
