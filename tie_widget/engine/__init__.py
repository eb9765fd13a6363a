"""What `Taxonomy` is a face for: its state, and the work of each kind of step."""

from .draft import Draft
from .engine import Engine
from .settings import Settings

__all__ = ["Draft", "Engine", "Settings"]
