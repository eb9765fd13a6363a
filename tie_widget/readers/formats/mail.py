"""Mailboxes and single messages. Each message is a document, of its subject and its body."""

from __future__ import annotations

import hashlib
import re
from codecs import BOM_UTF8
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..batch import Columns
from ..cells import mended
from ..decoding import decoded
from ..sources import Source, in_memory
from .html import text_of_page

if TYPE_CHECKING:
    from email.message import Message

SUFFIXES = (".mbox", ".mbx", ".eml")

_HEADERS = {
    "subject": "subject",
    "from": "from",
    "to": "to",
    "message-id": "message_id",
    "x-gmail-labels": "labels",
}
_ENVELOPE = re.compile(rb"From \S[^\n]* \d\d:\d\d[^\n]*\n[\w-]+:")


def read_table(path: Path, wanted: Collection[str]) -> Source:
    from email import message_from_bytes

    raw = _in_mailbox(path) if is_mailbox(path) else _by_itself(path)
    # The newer `policy=default` takes several times as long, and fails on some malformed addresses.
    rows = [_row(message_from_bytes(message)) for message in raw if message]
    source = in_memory(rows)
    if rows:
        source.table["date"] = pd.to_datetime(source.table["date"], utc=True, errors="coerce")
    return replace(source, usual=Columns(("subject", "body"), "id"))


def is_mailbox(path: Path) -> bool:
    """Whether a file starts as an mbox does. Mailing lists' archives are such files, named .txt."""
    with path.open("rb") as file:
        return _ENVELOPE.match(file.read(1000)) is not None


def _in_mailbox(path: Path) -> Iterator[bytes]:
    """`mailbox` cuts at every line that starts with "From ", and not all programs escape those in a body."""
    import mailbox

    pieces: list[bytes] = []
    with closing(mailbox.mbox(path, create=False)) as box:
        for key in box.iterkeys():
            piece = box.get_bytes(key, from_=True)
            if pieces and _ENVELOPE.match(piece):
                yield b"\n".join(pieces)
                pieces = []
            pieces.append(piece.replace(b"\n>From ", b"\nFrom "))
    yield b"\n".join(pieces)


def _by_itself(path: Path) -> Iterator[bytes]:
    message = path.read_bytes().removeprefix(BOM_UTF8).lstrip()
    if message and path.suffix.lower() != ".eml":
        raise ValueError('it does not start with a "From " line and headers, as a mailbox does')
    yield message


def _row(message: Message) -> dict[str, Any]:
    headers = {name.lower(): value for name, value in message.raw_items()}
    if not headers:
        raise ValueError("it does not start with the headers of a mail")
    row: dict[str, Any] = {"subject": None}
    row |= {column: _readable(headers[name]) for name, column in _HEADERS.items() if name in headers}
    row |= {"date": _date(headers.get("date", "")), "body": re.sub(r"\r\n?", "\n", _body(message)).strip()}
    # A Message-ID may be missing, or be shared with a copy to which a list has added its footer.
    content = repr([str(row.get(column)) for column in ("message_id", "from", "date", "subject", "body")])
    return {"id": hashlib.blake2b(content.encode(), digest_size=8).hexdigest(), **row}


def _readable(header: str) -> str:
    from email.policy import default

    if not header.isascii():  # bytes in an encoding that the mail does not name
        header = _text(header.encode(errors="surrogateescape"), None)
    header = " ".join(header.split())
    return mended(str(default.header_factory("subject", header))) if "=?" in header else header


def _date(header: str) -> datetime | None:
    from email.utils import parsedate_to_datetime

    with suppress(ValueError, OverflowError):
        sent = parsedate_to_datetime(header)
        return sent.replace(tzinfo=sent.tzinfo or UTC).astimezone(UTC)
    return None


def _body(part: Any) -> str:
    """The text without attachments. Of plain text and HTML that say the same, the first that is not empty."""
    kind = part.get_content_type()
    if part.get_content_disposition() == "attachment":
        return ""
    if part.is_multipart():
        texts = filter(str.strip, map(_body, part.get_payload()))
        return next(texts, "") if kind == "multipart/alternative" else "\n\n".join(texts)
    if kind not in ("text/plain", "text/html"):
        return ""
    text = _text(part.get_payload(decode=True), part.get_content_charset())
    return text_of_page(text) if kind == "text/html" else text


def _text(data: bytes, charset: str | None) -> str:
    """Mail often names the wrong encoding, or none."""
    with suppress(LookupError, ValueError):
        return mended(data.decode(charset or "utf-8"))
    with suppress(ValueError):
        return decoded(data)[0]
    return data.decode(errors="replace")
