"""Web pages: what a reader of the page sees, less the site's navigation."""

import re
from pathlib import Path

from ..decoding import text_of

SUFFIXES = (".html", ".htm", ".xhtml")

_UNSEEN = frozenset({"script", "style", "template", "noscript", "svg", "nav"})
_INLINE = re.compile("a|abbr|b|cite|code|del|em|font|i|ins|kbd|mark|q|s|small|span|strong|su[bp]|tt|u|wbr")


def read_document(path: Path) -> str:
    return text_of_page(text_of(path))


def text_of_page(markup: str) -> str:
    # The standard library's parser takes quadratic time over broken tags.
    from lxml import etree

    parser = etree.HTMLParser(target=_Page(), encoding="utf-8", huge_tree=True)
    parser.feed(markup.encode())
    return parser.close()


class _Page:
    """Gathers the text as the parser reports each tag and what lies between."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.open_unseen = 0

    def start(self, tag: str, attributes: object) -> None:
        if tag in _UNSEEN:
            self.open_unseen += 1
        elif not _INLINE.fullmatch(tag):
            self.pieces.append("\n")

    def end(self, tag: str) -> None:
        if tag in _UNSEEN:
            self.open_unseen -= 1
        elif not _INLINE.fullmatch(tag):
            self.pieces.append("\n")

    def data(self, text: str) -> None:
        if not self.open_unseen:
            self.pieces.append(text.replace("\n", " "))

    def close(self) -> str:
        lines = (" ".join(line.split()) for line in "".join(self.pieces).split("\n"))
        return "\n".join(line for line in lines if line)
