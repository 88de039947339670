"""The melee phase: grappled crews fight, and ships left empty are taken."""

from collections.abc import Collection

from rules.battle.display.mapping import between
from rules.battle.display.scene import Mark
from rules.battle.turn import named
from rules.events import Weight
from rules.games.ancient.play import procedures
from rules.games.ancient.play.soldiers import reveal
from rules.games.ancient.ship import AncientTurn, Galley
from rules.orders.language import MOVE
from rules.words import listed


def fight(turn: AncientTurn, corvi: Collection[tuple[str, str]]) -> None:
    table = turn.table
    for group in table.grappled_groups():
        for ship in group:
            reveal(turn, ship)
        before = {ship.code: ship.crew for ship in group}
        _take_prizes(turn, group)
        for number in range(1, turn.book.melee.rounds + 1):
            _round(turn, group, number, corvi if number == 1 else ())
            _take_prizes(turn, group)
        _sum_up(turn, group, before)


def _round(
    turn: AncientTurn, group: list[Galley], number: int, corvi: Collection[tuple[str, str]]
) -> None:
    blows: list[tuple[Galley, int]] = []
    for ship in group:
        if not ship.crew or not (enemy := _opponent(turn, ship, corvi)):
            continue
        dice = turn.dice.about(f"{ship.code} fights {enemy.code}")
        boarders = procedures.Boarders(crew=ship.crew, corvus=(ship.code, enemy.code) in corvi)
        strike = procedures.strike(boarders, turn.book, dice)
        blows.append((enemy, strike.casualties))
        turn.tell(
            "strike",
            "6.5",
            f"Round {number}: {{ship}} strikes at {{target}} for {strike.casualties}: {{dice}}.",
            ship,
            enemy,
            weight=Weight.DETAIL,
            dice=dice,
            outcome=strike,
        )
    for enemy, casualties in blows:
        enemy.lose_crew(casualties)


def _opponent(turn: AncientTurn, ship: Galley, corvi: Collection[tuple[str, str]]) -> Galley | None:
    """The ship under her corvus; else the one she was sent against; else the weakest."""
    order = turn.orders.get(ship.code, MOVE)
    return min(
        (enemy for enemy in turn.table.grappled_to(ship) if enemy.crew),
        key=lambda enemy: (
            (ship.code, enemy.code) not in corvi,
            not order or order.target != enemy.code,
            enemy.crew,
        ),
        default=None,
    )


def _take_prizes(turn: AncientTurn, group: list[Galley]) -> None:
    table = turn.table
    empty = [ship for ship in group if not ship.crew]
    for ship in empty:
        captor = max(table.grappled_to(ship), key=lambda enemy: enemy.crew, default=None)
        if captor and captor.crew:
            table.lose(ship, "taken")
            text = "{ship} takes {target} as a prize."
            turn.tell("capture", "6.7", text, captor, ship, weight=Weight.LOSS)
    for ship in empty:
        for enemy in table.grappled_to(ship):
            table.cast_off(ship, enemy)
            text = "Nobody is left on {ship} or {target} to take a prize. The grapples drop."
            turn.tell("part", "6.8", text, ship, enemy, weight=Weight.HARM)


def _sum_up(turn: AncientTurn, group: list[Galley], before: dict[str, int]) -> None:
    losses = [
        f"{named(ship)} loses {before[ship.code] - ship.crew} ({ship.crew} left)"
        for ship in group
        if ship.crew < before[ship.code]
    ]
    if losses:
        first = group[0]
        enemy = min((ship for ship in group if ship.side != first.side), key=first.range_to)
        mark = Mark(kind="melee", at=between(first, enemy)["at"])
        text = f"Hand to hand: {listed(losses)}."
        turn.tell("melee", "6.5", text, first, enemy, weight=Weight.HARM, mark=mark)
