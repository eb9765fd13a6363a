"""A file's bytes as text."""

from pathlib import Path


def text_of(path: Path) -> str:
    return decoded(path.read_bytes())[0]


def decoded(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    import chardet

    # The two left out are plain ASCII with escapes, which source code and formulas resemble.
    guess = chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=True, exclude_encodings=["utf-7", "hz"]
    )
    if guess["encoding"] is None:
        raise ValueError("it is not a text file")
    try:
        return data.decode(guess["encoding"]), guess["encoding"]
    except UnicodeDecodeError as error:
        raise ValueError(
            f"it seems to be {guess['encoding']} text, but byte {error.start:,} is not. Save it as UTF-8"
        ) from None
