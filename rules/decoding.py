"""Bytes to text, however an editor or a spreadsheet saved them."""

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decoded(data: bytes) -> str | None:
    # With next to nothing to judge by, it takes the first that fits: UTF-8 is never second-guessed.
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, steps=1, chunk_size=1).best()
    return None if match is None else str(match)
