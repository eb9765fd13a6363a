"""Write a report in the format that its path's suffix names."""

from pathlib import Path

from ..report.briefing import Briefing
from .atomic import replacing
from .report_html import html_report
from .report_markdown import markdown_report

WRITERS = {".html": html_report, ".htm": html_report, ".md": markdown_report}


def write_report(briefing: Briefing, path: Path) -> None:
    """All of it or none."""
    if (writer := WRITERS.get(path.suffix.lower())) is None:
        raise ValueError(f"Cannot tell a format from {path.name!r}. End it in .html or .md.")
    with replacing(path) as file:
        file.write(writer(briefing).encode())
