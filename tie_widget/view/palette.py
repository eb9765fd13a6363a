"""The colours, from the one file that the front end is also built from."""

import json
from pathlib import Path
from typing import Any

PALETTE: dict[str, Any] = json.loads(Path(__file__).with_name("palette.json").read_text("utf-8"))
BRANCHES: list[str] = PALETTE["branches"]
NO_BRANCH = -1
NO_TOPIC = -2  # for documents at the root, or without usable words


def branch_colour(branch: int) -> str:
    if branch == NO_TOPIC:
        return PALETTE["loose"]
    return PALETTE["other"] if branch == NO_BRANCH else BRANCHES[branch]
