"""The terms of a league's battles: fixing them, and setting up each battle by them."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.battle.pitched.challenge import Challenge, answered
from rules.battle.state import Ship
from rules.catalogue import rulesets
from rules.edition import Edition
from rules.fleets.fleet import FleetList
from rules.game import LobbySummary, Opening, Side
from rules.league.state import Book, Format, League


def fix_terms(
    format_: Format,
    edition: Edition,
    scenario: str | None,
    options: str,
    challenge: Challenge | None,
) -> Book:
    """With a challenge, the players bring their own fleets."""
    ruleset, book = rulesets()[edition.game], edition.book()
    if challenge:
        sample = answered(ruleset, book, challenge)
    else:
        sample = ruleset.set_up(scenario, options, book, edition.scenarios())
    return Book(
        format=format_,
        ruleset=ruleset.name,
        battle_book=sample.book.model_dump(mode="json"),
        battle_summary=sample.summary.model_copy(update={"house_rules": not edition.is_standard}),
        battle_state=None if challenge else sample.state.model_dump(mode="json"),
        challenge=challenge,
    )


def among(book: Book, players: list[Side]) -> Opening[Book, League]:
    """The league, before its draw."""
    summary = LobbySummary(
        title=book.format.capitalize(),
        sides={player: f"Player {player[1:]}" for player in players},
        house_rules=book.battle_summary.house_rules,
        points=book.challenge and book.challenge.points,
        stand_ins=tuple(players),
    )
    return Opening(summary, book, League(format=book.format, players=players))


def opening(book: Book, fleets: Mapping[Side, FleetList], seed: int = 0) -> Opening[Any, Any]:
    """One battle. `fleets` are by the table's sides, and the seed chooses the chart."""
    ruleset = rulesets()[book.ruleset]
    battle_book = ruleset.book_type.model_validate(book.battle_book)
    if book.challenge is None:
        state = ruleset.state_type.model_validate(book.battle_state)
        return Opening(book.battle_summary, battle_book, state)
    challenge = book.challenge.model_copy(update={"brought": dict(fleets), "seed": seed})
    return answered(ruleset, battle_book, challenge)


def share_kept(ships: Iterable[Ship], side: Side) -> float:
    kept = [ship.fate not in ("sunk", "taken") for ship in ships if ship.side == side]
    return sum(kept) / max(len(kept), 1)
