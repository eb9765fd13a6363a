"""The `.tie` file: a zip of JSON, Parquet and NumPy files. docs/file-format.md describes it."""

from .container import Saved, read, write

__all__ = ["Saved", "read", "write"]
