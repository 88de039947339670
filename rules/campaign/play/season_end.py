"""The end of a season: ports change hands and pay, and the war may be won."""

from rules.campaign.play import building, politics
from rules.campaign.play.retreat import fall_back
from rules.campaign.play.season import Log, Season, all_named, named
from rules.campaign.state import Blockade, Squadron, ships_in, strength
from rules.errors import Refusal
from rules.events import Weight
from rules.game import Result, Side
from rules.words import counted


def close(season: Season) -> None:
    """End the season: settle who holds each port, launch ships, pay, and check for victory."""
    board = season.board
    for side in board.resigned:
        disband(season, side)
    for port in season.book.theatre.ports:
        _judge_port(season, port)
    building.launch(season)
    politics.cede_ports(season)
    politics.end_noticed_pacts(season)
    for squadron in season.war.squadrons():
        squadron.beaten = False
        owner = board.owners.get(squadron.blockade or "")
        if owner and not board.hostile(owner, squadron.side):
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
    side = _claimant(season, port, guards, before.side if before else None)
    if side and owner is None:
        season.hand_over(port, side, "free", "5.4", f"{named(side)} takes {port}.")
    elif side and owner:
        seasons = before.seasons + 1 if before and before.side == side else 1
        stormed = any(
            (battle.season, battle.site) == (board.season, [port])
            and side in battle.victors
            and owner in battle.places
            for battle in board.battles
        )
        if port in book.contested and (stormed or seasons >= book.figures.victory.siege):
            text = f"{named(side)} takes {port} from {named(owner)}."
            season.hand_over(port, side, "storm" if stormed else "siege", "5.6", text)
            ousted = [s for s in there if s.side in board.friends(owner)]
            fall_back(season, [each for each in ousted if board.hostile(each.side, side)], [port])
        else:
            board.blockades[port] = Blockade(side=side, seasons=seasons)
            text = f"{named(side)} blockades {port}."
            season.tell("blockade", "5.5", text, weight=Weight.HARM, port=port, by=side, was=owner)
    elif before:
        text = f"The blockade of {port} is lifted."
        season.tell("relief", "5.5", text, weight=Weight.HARM, port=port, by=before.side)


def _claimant(
    season: Season, port: str, guards: list[Squadron], blockader: Side | None
) -> Side | None:
    """The faction that holds the water at a port that it may take or blockade."""
    board, book, claims = season.board, season.book, {}
    owner = board.owners.get(port)
    for side in dict.fromkeys(each.side for each in guards):
        own = [each for each in guards if each.side == side]
        wants = not owner or (board.hostile(side, owner) and any(s.blockade == port for s in own))
        if not wants or any(board.hostile(side, each.side) for each in guards):
            continue
        if len(ships_in(s for s in guards if s.side in board.friends(side))) >= book.needs(port):
            power = round(strength(ships_in(own), book), 3)
            claims[side] = side == blockader, power, -board.laurels[side]
        else:
            text = f"It takes {book.needs(port)} ships to win or blockade {port}: you have too few."
            season.tell("too few", "5.4", text, side, weight=Weight.HARM)
    return max(sorted(claims), key=claims.__getitem__, default=None)


def disband(season: Log, side: Side) -> None:
    """Remove a faction's ships, ports and blockades from the war."""
    board, faction = season.board, season.war.factions[side]
    for ship in faction.ships:
        season.record(ship, "paid off.")
    faction.lost += faction.ships
    faction.squadrons, faction.building = {}, {}
    board.pacts = [pact for pact in board.pacts if side not in pact.sides]
    season.war.deals = [d for d in season.war.deals if not (d.pact and side in d.sides)]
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
            why += f" Nothing parts {all_named(best)}."
        _end(season, None if best[1:] else best[0], "7.3", why)


def _end(season: Log, winner: Side | None, rule: str, why: str) -> None:
    season.board.result = Result(winner=winner)
    verdict = f"{named(winner)} wins the war!" if winner else "The war is drawn."
    season.tell("victory", rule, f"{why} {verdict}", weight=Weight.HEADLINE, winner=winner)
