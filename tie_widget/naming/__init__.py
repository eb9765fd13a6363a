"""What a topic is called: its keywords, its name and its description.

`labelled` finds each node's candidates, makes a plain name of them, and asks a namer for a better one.
Nothing here writes to the tree.
"""

from .distinct import clashes
from .labels import labelled
from .namer import Namer, Title, Topic
from .options import NamerOption, resolve
from .truth import stale

__all__ = ["Namer", "NamerOption", "Title", "Topic", "clashes", "labelled", "resolve", "stale"]
