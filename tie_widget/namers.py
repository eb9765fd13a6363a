"""The namers that `Taxonomy(namer=...)` takes, and what it takes to write one."""

from .naming.chat import Chat
from .naming.meaning import Meaning
from .naming.namer import Namer, Title, Topic
from .naming.words import Words

__all__ = ["Chat", "Meaning", "Namer", "Title", "Topic", "Words"]
