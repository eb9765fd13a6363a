"""How large the input may be. Higher limits let a wrong file take longer to fill the memory."""

MAX_DOCUMENT_BYTES = 50_000_000
MAX_MARKUP_BYTES = 500_000_000  # of a file that is one document, or of what a DOCX unpacks to
MAX_TABLE_BYTES = 4_000_000_000


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise ValueError(f"it holds {size / 1e6:,.0f} MB, and the limit is {limit / 1e6:,.0f} MB")
