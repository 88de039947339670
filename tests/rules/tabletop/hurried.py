"""`/resolve` as a player types it, without Discord."""

from bot.features.table.requests.progress import Move, advance, identify
from bot.features.table.requests.routes import RollMessage
from rules.edition import Edition
from rules.tabletop.request import Request

MESSAGE = RollMessage("0" * 16, 1, False)


def resolve(pad, typed, *faces, target="B1", actor="A1"):
    """Marks the pad, if there is one and the dice are enough. It never rolls for itself."""
    sheet = pad.sheet if pad else None
    here = (f"{sheet.shelf}.{sheet.game}", f"{sheet.shelf}.") if sheet else ()
    ships = {"target": target, "actor": actor} if sheet else {}
    progress = identify(Request(typed=typed, faces=faces, **ships), here, MESSAGE)
    return go_on(pad, progress.request) if progress.request.what else progress


def go_on(pad, request, **move):
    sheet = pad.sheet if pad else None
    progress = advance(request, Edition(request.game), sheet, MESSAGE, Move(**move))
    if progress.change:
        pad.sheet = progress.change.sheet
    return progress
