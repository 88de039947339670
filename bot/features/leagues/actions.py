"""What a league's commands and buttons do, beyond what any game's do."""

from bot.features.battles.opening import joining
from bot.features.fixtures import actions
from bot.features.fixtures.finding import find_parent, open_fixtures
from bot.features.fixtures.table import DRAW
from bot.features.leagues import entering, posts
from bot.features.leagues.series import NOUN
from bot.gateway.options import matching
from bot.posts.markup import bold, mention
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.tables.entrants import Entrant
from rules.game import Side
from rules.words import key, same_name


async def new(referee: Referee, asker: Asker, design: entering.LeagueProposal) -> Post:
    league = await entering.open_league(referee, asker, design)
    you = "You are its umpire." if design.umpire else "You are its first player."
    return Post(
        f"{bold(league.game.name)} is open. {you} Others join from the post in the channel, and "
        "`/league start` makes the draw."
    )


async def join(referee: Referee, asker: Asker, fleet: str | None = None) -> Post:
    """A player who has saved fleets and names none is asked which, if the league takes them."""
    league = await referee.look(asker)
    # Others fill the places from the first, so the last stays free the longest.
    free = next((seat.side for seat in reversed(league.seats) if seat.empty), None)
    if fleet or free is None:
        return await joining.join(referee, asker, None, fleet)
    return await joining.press_join(referee, asker, free)


async def standings(referee: Referee, asker: Asker) -> Post:
    async with referee.store.read() as transaction:
        league = await find_parent(transaction, asker, NOUN)
    return await posts.standings(referee, league, asker.user_id)


async def _opponents(referee: Referee, asker: Asker) -> dict[Side, Entrant]:
    """By the table's sides: in this thread's battle, or else in the asker's own."""
    async with referee.store.read() as transaction:
        league = await find_parent(transaction, asker, NOUN)
        _, fixtures = await open_fixtures(transaction, asker, None)
        entrants = await transaction.entrants.of(league.game.id)
    fixture = max(fixtures, key=lambda each: league.side_of(asker.user_id) in each.factions)
    seated = zip("AB", fixture.factions, strict=True)
    return {side: entrants[player] for side, player in seated if player in entrants}


async def winners_like(referee: Referee, asker: Asker, typed: str) -> list[tuple[str, str]]:
    opponents = await _opponents(referee, asker)
    pairs = [(f"{each.name} ({side})", mention(each.user_id)) for side, each in opponents.items()]
    return matching([*pairs, (DRAW, DRAW)], typed)


async def submit(referee: Referee, asker: Asker, winner: str) -> Post:
    """The winner may be a player's name or mention, or "me", as well as a side or a draw."""
    typed = winner.strip().replace("<@!", "<@")
    for side, each in (await _opponents(referee, asker)).items():
        # A player who is called "B" or "Draw" does not change what those words mean.
        named = same_name(typed, each.name) and key(typed) not in ("a", "b", "me", DRAW)
        me = key(typed) == "me" and each.user_id == asker.user_id
        if named or me or typed == mention(each.user_id):
            winner = side
    return await actions.submit(referee, asker, winner)
