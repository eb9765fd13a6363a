"""BibTeX and BibLaTeX, read by bibtexparser."""

import logging
import re
from functools import cache

from bibtexparser import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Block, Entry, ImplicitComment, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text

# For each of our columns, the fields that may hold it, the best first.
TAGS = {
    "title": "title",
    "abstract": "abstract",
    "authors": "author",
    "year": "year date",
    "journal": "journal journaltitle booktitle",
    "doi": "doi",
    "pmid": "pmid",
    "keywords": "author_keywords keywords",
    "issue": "issue number",
    "attachments": "file",
}

_NO_KEY = re.compile(r"^(@(?!string)\w+\s*\{)(?=\s*\w+\s*=)", re.MULTILINE | re.IGNORECASE)  # as from EndNote
_FIELD = re.compile(r"^\s*[\w-]+\s*=\s*[{\"]", re.MULTILINE)
_RUNS_ON = re.compile(r"[}\"] *\n\s*[\w-]+ *= *[{\"]")
_VERBATIM = ("url", "file")
_LATEX = re.compile(
    r"""
    (?P<accent> \\ (?: ["'`^~=.] | [bcdHkruv](?=[ {]) ) \ ? (?: \{ \\?[a-zA-Z] \} | \\[ij]\b | [a-zA-Z] ) )
    | \\ (?P<macro> [a-zA-Z]+ | . )
    | (?P<tie> (?<=[\w.]) ~ (?=[\w\\]) )
    | [{}]
    """,
    re.VERBOSE,
)
_DECODER = LatexNodes2Text()

# The summary names each faulty entry. Without a handler, Python would print the parser's own account too.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


def papers_in(text: str) -> tuple[list[dict[str, str]], list[int]]:
    """Each entry's fields, and the first lines of those that could not be read, or only in part."""
    library = parse_string(_NO_KEY.sub(r"\1,", text), parse_stack=[])
    abbreviations = {string.key.lower(): string.value for string in library.strings}
    papers, faults = [], []
    line = 1
    for block in library.blocks:
        # Databases give two papers one key, and one paper two fields of a name. Both can still be read.
        whole = getattr(block, "ignore_error_block", None) or block
        if not isinstance(whole, ImplicitComment):  # which may be the rest of the entry before
            line = (whole.start_line or 0) + 1
        if _is_faulty(whole):
            faults.append(line)
        elif isinstance(whole, Entry):
            papers.append(_fields(whole, abbreviations))
    return papers, sorted(set(faults))


def _is_faulty(block: Block) -> bool:
    """A missing comma makes one field of two. A closing brace too many makes a comment of the rest."""
    if isinstance(block, Entry):
        return any(_RUNS_ON.search(field.value) for field in block.fields)
    if isinstance(block, ImplicitComment):
        return _FIELD.search(block.comment) is not None
    return isinstance(block, ParsingFailedBlock)


def _fields(entry: Entry, abbreviations: dict[str, str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for field in entry.fields:
        name = field.key.lower().rpartition("\n")[2].strip()  # after any line of comment
        value = abbreviations.get(field.value.lower(), field.value)
        if value.startswith(('"', "{")) and value.endswith(('"', "}")):
            value = value[1:-1]
        if name == "author":
            value = "; ".join(split_multiple_persons_names(value))
        if name not in _VERBATIM:
            value = _LATEX.sub(_decoded, value)
        value = " ".join(value.split())
        fields[name] = f"{fields[name]}; {value}" if name in fields else value
    fields |= {"type": entry.entry_type, "key": entry.key}
    return {name: value for name, value in fields.items() if value}


def _decoded(latex: re.Match[str]) -> str:
    """One accent or symbol at a time: given a whole abstract, pylatexenc drops all that follows a "%"."""
    if latex["accent"]:
        return _letter(latex["accent"])
    if latex["macro"]:
        return _symbol(latex["macro"])
    return " " if latex["tie"] else ""


@cache
def _letter(accented: str) -> str:
    return _DECODER.latex_to_text(accented)


@cache
def _symbol(macro: str) -> str:
    """Nothing for a command such as \\emph, whose words stay."""
    if macro in "%&#$_{}":
        return macro
    symbol = getattr(_DECODER.latex_context.get_macro_spec(macro), "simplify_repl", None)
    return symbol if isinstance(symbol, str) and not re.search(r"%[s(]", symbol) else ""
