"""A player's request for a roll or its odds, as far as it has got."""

from typing import Any, Literal

from rules.catalogue import procedure_named
from rules.dice.procedure import Procedure
from rules.errors import Refusal
from rules.model import Frozen
from rules.sheets.attack_panel import Panel
from rules.sheets.attacks import Attack
from rules.sheets.sheet_rules import Deed


class Offer(Frozen):
    """A follow-on that a result allows."""

    label: str
    procedure: str
    values: dict[str, Any] = {}
    asks: tuple[str, ...] = ()
    swaps: bool = False
    # What to say, if it rolls nothing.
    words: str = ""


class Request(Frozen):
    kind: Literal["roll", "odds"] = "roll"
    # Dice such as "2d6+1", where it is for no procedure.
    notation: str = ""
    # A procedure's name. Empty while the player chooses between several.
    what: str = ""
    # Text that is still to be read: inputs, or while choosing all that was typed.
    typed: str = ""
    # Inputs that came with the name, as "stone" gives the weapon, and are still to be taken in.
    implied: dict[str, Any] = {}
    values: dict[str, Any] = {}
    # Inputs to ask for, if they are not given.
    asks: tuple[str, ...] = ()
    page: int = 0
    # Those rolled on the table so far, or None if the dice are ours.
    faces: tuple[int, ...] | None = None
    sheet: int | None = None
    target: str = ""
    actor: str = ""
    # What the sheet said of each input when the player gave another value. The player's stands
    # until the sheet says something new.
    overruled: dict[str, Any] = {}
    # Bare values that the sheet contradicts: why, and the inputs to ask for in their place.
    doubt: str = ""
    doubted: tuple[str, ...] = ()
    # The button that led here.
    cause: str = ""
    stage: Literal["choosing", "aiming", "asking", "throwing", "done"] = "asking"
    offers: tuple[Offer, ...] = ()
    # The places of those that can no longer be taken up.
    spent: tuple[int, ...] = ()
    deeds: tuple[Deed, ...] = ()
    # What a sentence came to, and what each answer to a question about its odds would make of it.
    attack: Attack | None = None
    choices: tuple[Attack, ...] = ()
    # A player's attack panel is saved as a request that has nothing else.
    panel: Panel | None = None

    @property
    def game(self) -> str:
        return self.what.partition(".")[0]

    @property
    def procedure(self) -> Procedure[Any, Any, Any]:
        return procedure_named(self.what)

    def but(self, **changes: Any) -> "Request":
        return self.model_copy(update=changes)

    def again(self, cause: str = "") -> "Request":
        """A new roll of the same. A player who rolled real dice is asked for them again."""
        faces = None if self.faces is None else ()
        fresh = {"stage": "asking", "offers": (), "spent": (), "deeds": (), "asks": (), "page": 0}
        return self.but(faces=faces, cause=cause, doubt="", doubted=(), **fresh)

    def spending(self, place: int) -> "Request":
        """A fight goes on or ends in one way only. Any other follow-on spends just itself."""
        rivals = [n for n, offer in enumerate(self.offers) if offer.procedure == self.what]
        return self.but(spent=(*self.spent, *(rivals if place in rivals else [place])))

    def after(self, offer: Offer) -> "Request":
        if offer.swaps and self.target and not self.actor:
            raise Refusal(
                "The ship that attacked is not on the sheet. Put her there with /sheet add, then "
                f"use /resolve with her as the target, and {self.target} as the actor."
            )
        request = self.again(offer.label).but(
            what=offer.procedure, values=offer.values, asks=offer.asks
        )
        if offer.swaps or offer.procedure != self.what:
            request = request.but(overruled={})
        return request.but(target=self.actor, actor=self.target) if offer.swaps else request
