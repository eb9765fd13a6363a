"""A file that comes from the browser in pieces, each small enough for one kernel message."""

import base64
from pathlib import Path
from tempfile import TemporaryDirectory

from ..readers.files import SUFFIXES

MAX_BYTES = 500_000_000


class Upload:
    """It lies in a temporary folder under its own name, so that the one reader of files can open it."""

    def __init__(self, name: str, size: int) -> None:
        if size > MAX_BYTES:
            raise ValueError(
                f"{name} is {size / 1e6:,.0f} MB, and the explorer takes up to {MAX_BYTES / 1e6:,.0f} MB. "
                "Give its path to preview() in Python instead."
            )
        if Path(name).suffix.lower() not in SUFFIXES:
            raise ValueError(f"{name} is not a kind of file that can be read: {', '.join(SUFFIXES)}.")
        self._folder = TemporaryDirectory(prefix="tie-widget-")
        self.path = Path(self._folder.name, Path(name).name)
        self.path.touch()

    def append(self, start: int, data: str) -> None:
        if start != self.path.stat().st_size:
            raise ValueError(f"A part of {self.path.name} was lost on the way. Drop it again.")
        with self.path.open("ab") as file:
            file.write(base64.b64decode(data))

    def discard(self) -> None:
        self._folder.cleanup()
