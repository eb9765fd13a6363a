"""The `.tie` file: a zip of JSON, Arrow and NumPy files. docs/file-format.md describes it."""

from .container import Saved, read, undamaged, write

__all__ = ["Saved", "read", "undamaged", "write"]
