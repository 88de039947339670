"""The limits on a zipped file, be it a workbook or a list builder's roster."""

import zipfile

from rules.fleets.lists.reading import Unreadable

LARGEST_UNPACKED = 4 * 2**20
# The time goes on XML tags, and empty cells pack a million of them into that size.
MOST_TAGS = 100_000


def require_small(archive: zipfile.ZipFile, what: str, advice: str) -> None:
    # `zipfile` never unpacks more of a member than its entry declares.
    members = archive.infolist()
    if sum(member.file_size for member in members) > LARGEST_UNPACKED:
        raise Unreadable(
            f"That {what} unpacks to more than {LARGEST_UNPACKED // 2**20} MiB. {advice}"
        )
    if sum(archive.read(member).count(b"<") for member in members) > MOST_TAGS:
        parts = "cells" if what == "workbook" else "parts"
        raise Unreadable(f"That {what} has too many {parts} to be a fleet. {advice}")
