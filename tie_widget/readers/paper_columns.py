"""The columns of a table of papers, and what the literature databases call them."""

from collections.abc import Collection, Hashable, Iterable

# Ours, and then those of Scopus, Web of Science, IEEE Xplore, PubMed and Zotero.
HEADERS = {
    "title": ("article title", "document title", "ti"),
    "abstract": ("abstract note", "ab"),
    "authors": ("author", "au"),
    "year": ("publication year", "py"),
    "journal": ("source title", "publication title", "journal/book", "so"),
    "doi": ("di",),
    "pmid": ("pubmed id", "pm"),
    "keywords": ("author keywords", "manual tags", "de"),
    "type": ("document type", "item type", "dt"),
    "volume": ("vl",),
    "issue": ("is",),
    "pages": ("page start", "start page", "bp"),
    "last page": ("page end", "end page", "ep"),
    "publisher": ("pu",),
    "url": ("link",),
}


def paper_columns(headers: Iterable[Hashable]) -> dict[str, Hashable]:
    """Which of a table's headers stands for each of our columns.

    >>> paper_columns(["Article Title", "Cited by", "Abstract"])
    {'title': 'Article Title', 'abstract': 'Abstract'}
    """
    given = {str(header).strip().casefold(): header for header in headers}
    found = {}
    for column, others in HEADERS.items():
        if names := [name for name in (column, *others) if name in given]:
            found[column] = given[names[0]]
    return found


def has_papers(columns: Collection[str]) -> bool:
    """Whether a table with these of our columns lists papers. Posts have titles and authors too."""
    return "title" in columns and ("abstract" in columns or "doi" in columns)
