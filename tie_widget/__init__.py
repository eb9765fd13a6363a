"""Build a labelled topic tree from documents, evolve it batch by batch, and see what each batch changed."""

from importlib import import_module
from typing import Any

from .preview import Preview
from .readers.batching import batches
from .readers.passages import passages
from .report.change import Change
from .report.errors import ErrorReport
from .taxonomy import Taxonomy, compare

__all__ = ["Change", "ErrorReport", "Preview", "Taxonomy", "batches", "compare", "passages"]


def __getattr__(name: str) -> Any:
    """These are imported on first use, which keeps `import tie_widget` quick."""
    if name in ("datasets", "experiments", "metrics", "namers"):
        return import_module(f"{__name__}.{name}")
    if name == "Explorer":
        return import_module(f"{__name__}.view.explorer").Explorer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
