"""Slack's export: a folder for each channel, with a JSON file for each day, and a list of the users."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from ..batch import Columns
from ..sources import Source, in_memory

SUFFIXES = ()

_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
_LISTS = re.compile(
    r"(users|org_users|channels|groups|dms|mpims|canvases|lists|integration_logs|content_flags"
    r"|file_conversations|huddle_transcripts|canvas_in_the_conversation)\.json"
)
# The other kinds are Slack's own notices, such as "Ann has joined the channel".
_WRITTEN = (
    None,
    "thread_broadcast",
    "reply_broadcast",
    "file_share",
    "file_comment",
    "me_message",
    "bot_message",
)
_MENTION = re.compile(r"<(?:@|!(?!date))([^<>|]*)(?:\|([^<>]*))?>")
_LINK = re.compile(r"<(?:[^<>|]*\|)?([^<>]*)>")
_EMOJI = re.compile(r"(?<![\w:])(?::[a-z0-9_+-]+:)+")


def read_export(paths: Mapping[str, Path]) -> Source | None:
    """The messages, or None if these files are not Slack's."""
    days = {}
    for name, path in paths.items():
        records = _records(path) if _DAY.fullmatch(path.name) else None
        if records is not None and (not records or any(map(_is_message, records))):
            days[name] = records
    if not any(days.values()):
        return None
    people = _people(paths[next(iter(days))].resolve().parent.parent)
    written = []
    for name, records in days.items():
        channel = paths[name].resolve().parent.name
        written += [_row(channel, record, people) for record in records if _is_written(record)]
    table = in_memory(written).table
    if written:
        table["ts"] = pd.to_datetime(table["ts"], unit="us", utc=True)
    notices = sum(map(len, days.values())) - len(written)
    others = [name for name, path in paths.items() if name not in days and not _LISTS.fullmatch(path.name)]
    return Source(
        table,
        usual=Columns(("text",), "id"),
        unread=tuple((name, "it is damaged, or holds no Slack messages") for name in others),
        notes=(f"Slack's notices, such as of who joined, were left out: {notices:,}.",) if notices else (),
        files=tuple(paths[name].resolve() for name in days),
    )


def _records(path: Path) -> list[dict[str, Any]] | None:
    try:
        records = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    return records if isinstance(records, list) and all(isinstance(one, dict) for one in records) else None


def _is_message(record: dict[str, Any]) -> bool:
    is_timed = re.fullmatch(r"\d{10}\.\d{6}", str(record.get("ts"))) is not None
    return is_timed and record.get("type", "message") == "message"


def _is_written(record: dict[str, Any]) -> bool:
    return _is_message(record) and record.get("subtype") in _WRITTEN


def _people(export: Path) -> dict[str, str]:
    """Each user's name, by id."""
    users = _records(export / "users.json") or []
    return {
        user["id"]: user.get("real_name") or user.get("name") or user["id"] for user in users if "id" in user
    }


def _row(channel: str, message: dict[str, Any], people: dict[str, str]) -> dict[str, Any]:
    typed = message.get("text") or "\n".join(map(_attached, message.get("attachments") or ()))
    mentioned = [people.get(who) or label or who for who, label in _MENTION.findall(typed)]
    user = message.get("user", "")
    return {
        "id": f"{channel}/{message['ts']}",
        "text": _plain(typed),
        "channel": channel,
        "user": people.get(user) or message.get("username") or user or None,
        "ts": int(message["ts"].replace(".", "")),
        "thread_ts": message.get("thread_ts"),
        "mentions": ", ".join(dict.fromkeys(mentioned)) or None,
    }


def _attached(attachment: dict[str, Any]) -> str:
    """Bots and forms write here, and leave the message's own text empty."""
    parts = filter(None, (attachment.get("title"), attachment.get("text")))
    return "\n".join(parts) or attachment.get("fallback") or ""


def _plain(typed: str) -> str:
    """Without the names of people and emoji, which would make topics, and with each link as it was shown.

    >>> _plain("<@U01> see <https://example.org|the Q&amp;A> by 10:30:00 :pray::skin-tone-2:")
    '@… see the Q&A by 10:30:00'
    """
    shown = _LINK.sub(r"\1", _MENTION.sub("@…", typed))
    return html.unescape(_EMOJI.sub("", shown)).strip()
