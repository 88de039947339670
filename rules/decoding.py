"""Bytes to text, however an editor or a spreadsheet saved them."""

import codecs

from charset_normalizer import from_bytes

_WIDE, _NARROW = ["utf_16", "utf_16_le", "utf_16_be"], ["cp1252"]


def decoded(data: bytes) -> str | None:
    # A few accents are too little for the library to tell UTF-8 by, so that is settled first.
    utf_8 = data.decode("utf-8", "ignore")
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    wide = marked or data.count(0) > len(data) / 4
    if not wide and utf_8.encode() == data:
        return utf_8
    possible = _WIDE if wide else _NARROW
    match = from_bytes(data, cp_isolation=possible, threshold=10).best()
    return None if match is None else str(match)
