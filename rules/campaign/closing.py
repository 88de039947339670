"""The end of a season: ports change hands and pay, and the war may be won."""

from rules.campaign import building
from rules.campaign.retreat import fall_back
from rules.campaign.season import Log, Season, named
from rules.campaign.state import Blockade, ships_in, strength
from rules.errors import Refusal
from rules.events import Weight
from rules.game import Result, Side
from rules.words import counted, listed


def close(season: Season) -> None:
    """End the season: settle who holds each port, launch ships, pay, and check for victory."""
    board = season.board
    for side in board.resigned:
        disband(season, side)
    for port in season.book.theatre.ports:
        _judge_port(season, port)
    building.launch(season)
    for squadron in season.war.squadrons():
        squadron.beaten = False
        if squadron.blockade and board.owners.get(squadron.blockade) == squadron.side:
            squadron.blockade = None
    for side in board.at_war:
        income = board.income(side, season.book)
        season.war.factions[side].gold += income
        board.laurels[side] += board.held(side, season.book) + season.book.handicap(side)
        season.tell("income", "5.1", f"Your ports pay {income} gold.", side, gold=income)
    _judge_war(season)
    board.season += 1


def _judge_port(season: Season, port: str) -> None:
    board, book = season.board, season.book
    owner, before = board.owners.get(port), board.blockades.pop(port, None)
    there = [squadron for squadron in season.war.squadrons() if squadron.at == port]
    guards = [each for each in there if each.stance == "fight" and not each.beaten]
    side = guards[0].side if len({each.side for each in guards}) == 1 else None
    if side and side != owner and len(ships_in(guards)) < book.needs(port):
        if owner is None or any(each.blockade == port for each in guards):
            text = f"It takes {book.needs(port)} ships to win or blockade {port}: you have too few."
            season.tell("too few", "5.4", text, side, weight=Weight.HARM)
        side = None
    if side and owner is None:
        _hand_over(season, port, side, "5.4", f"{named(side)} takes {port}.")
    elif side and owner and side != owner and any(each.blockade == port for each in guards):
        seasons = before.seasons + 1 if before and before.side == side else 1
        stormed = any(
            (battle.season, battle.site, battle.result)
            == (board.season, [port], Result(winner=side))
            and owner in battle.places
            for battle in board.battles
        )
        if port in book.contested and (stormed or seasons >= book.figures.victory.siege):
            _hand_over(
                season, port, side, "5.6", f"{named(side)} takes {port} from {named(owner)}."
            )
            fall_back(season, [each for each in there if each.side == owner], [port])
        else:
            board.blockades[port] = Blockade(side=side, seasons=seasons)
            text = f"{named(side)} blockades {port}."
            season.tell("blockade", "5.5", text, weight=Weight.HARM)
    elif before:
        season.tell("relief", "5.5", f"The blockade of {port} is lifted.", weight=Weight.HARM)


def _hand_over(season: Season, port: str, side: Side, rule: str, text: str) -> None:
    season.board.owners[port] = side
    season.tell("port", rule, text, weight=Weight.HARM)


def disband(season: Log, side: Side) -> None:
    """Remove a faction's ships, ports and blockades from the war."""
    board, faction = season.board, season.war.factions[side]
    for ship in faction.ships:
        season.record(ship, "paid off.")
    faction.lost += faction.ships
    faction.squadrons, faction.building = {}, {}
    board.owners = {port: owner for port, owner in board.owners.items() if owner != side}
    board.blockades = {
        port: blockade
        for port, blockade in board.blockades.items()
        if blockade.side != side and port in board.owners
    }


def resign(season: Log, side: Side) -> None:
    """Take a faction out of the war. Its ships go only after its open battles are fought."""
    board = season.board
    if side in board.resigned:
        raise Refusal("Your faction has already made peace.")
    board.resigned.append(side)
    season.tell("resign", "7.4", f"{named(side)} sues for peace.", weight=Weight.LOSS)
    if len(board.at_war) == 1:
        _end(season, board.at_war[0], "7.4", "Nobody is left to fight.")
    elif not board.open_battles:
        disband(season, side)


def _judge_war(season: Season) -> None:
    board, book = season.board, season.book
    if master := next((s for s in board.at_war if board.held(s, book) >= book.mastery), None):
        _end(season, master, "7.2", f"{named(master)} is master of the sea.")
    elif board.season >= book.seasons:
        marks = {
            side: (
                board.laurels[side],
                board.held(side, book),
                round(strength(season.war.factions[side].ships, book), 3),
            )
            for side in board.at_war
        }
        best = [side for side in marks if marks[side] == max(marks.values())]
        laurels = counted(board.laurels[best[0]], "laurel")
        why = f"The last season is over, and the best score is {laurels}."
        if best[1:]:
            why += f" Nothing parts {listed([named(side) for side in best])}."
        _end(season, None if best[1:] else best[0], "7.3", why)


def _end(season: Log, winner: Side | None, rule: str, why: str) -> None:
    season.board.result = Result(winner=winner)
    verdict = f"{named(winner)} wins the war!" if winner else "The war is drawn."
    season.tell("victory", rule, f"{why} {verdict}", weight=Weight.HEADLINE, winner=winner)
