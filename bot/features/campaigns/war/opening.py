"""Opening a campaign, and a faction's leaving it."""

from dataclasses import dataclass, field, replace
from functools import partial

from bot.features.campaigns.war.entering import Wishes
from bot.features.campaigns.war.series import NOUN
from bot.features.fixtures.hooks import MOST_BATTLE_DAYS
from bot.referee import jobs
from bot.referee.asker import Asker, playing, require_current
from bot.referee.clock.schedule import DAY, USUAL, read_schedule
from bot.referee.referee import Referee
from bot.referee.seating import lobby
from bot.referee.seating.new_game import NewGame, create_game
from bot.referee.seating.seats import read_side, show_up
from bot.referee.steps.extra_steps import Commit, attempt, interlude, interpose
from bot.store.database import Transaction
from bot.store.records import Cover, Seat, Snapshot
from bot.store.tables.fixtures import Terms
from bot.store.tables.house_rules import HouseChart
from rules.campaign import founding
from rules.campaign.founding import USUAL_SEASONS, Entrant
from rules.campaign.game import CAMPAIGN, RESIGN
from rules.catalogue import find_ruleset
from rules.edition import Edition
from rules.errors import Refusal
from rules.game import Level, Side

MOST_CAMPAIGNS = 20
USUAL_BATTLE_DEADLINE = "24h"
USUAL_BATTLE_DAYS = 14


@dataclass(frozen=True)
class CampaignProposal:
    ruleset: str
    chart: str | None = None
    factions: int | None = None
    seasons: int = USUAL_SEASONS
    name: str = ""
    # The maker's faction, or "umpire". The first by default.
    side: str | None = None
    seats: int = 1
    deadline: str = USUAL
    silence: Cover = "standing"
    battle_deadline: str = USUAL_BATTLE_DEADLINE
    battle_days: int = USUAL_BATTLE_DAYS
    options: str = ""
    level: Level = "normal"
    wishes: Wishes = field(default_factory=Wishes)


async def open_campaign(referee: Referee, asker: Asker, design: CampaignProposal) -> Snapshot:
    if not 1 <= design.seats <= lobby.MOST_SEATS:
        raise Refusal(f"A faction has 1 to {lobby.MOST_SEATS} players.")
    if not 1 <= design.battle_days <= MOST_BATTLE_DAYS:
        raise Refusal(f"A season's battles may take 1 to {MOST_BATTLE_DAYS} days.")
    battle_deadline = str(read_schedule(design.battle_deadline) or "none")
    async with referee.store.read() as transaction:
        edition = await transaction.houses.edition(
            asker.guild_id, find_ruleset(design.ruleset).name
        )
        charts = await transaction.houses.charts(asker.guild_id)
    job = partial(_set_up, edition, charts, design, await design.wishes.entrant(referee, asker))
    set_up, makers = await referee.workers.run(job, urgent=True)
    sides = [side for side in set_up.summary.sides for _ in range(design.seats)]
    seats = [Seat(number, side) for number, side in enumerate(sides)]
    if makers:
        mine = sides.index(makers)
        seats[mine] = replace(seats[mine], user_id=asker.user_id)
    new = NewGame(
        guild_id=asker.guild_id,
        channel_id=asker.channel_id,
        master_id=asker.user_id,
        kind=CAMPAIGN.name,
        name=design.name,
        noun=NOUN,
        deadline=design.deadline,
        silence=design.silence,
        umpired=makers is None,
        level=design.level,
        limited=True,
    )
    async with referee.store.write() as transaction:
        if await transaction.fixtures.count_live(asker.guild_id, NOUN) >= MOST_CAMPAIGNS:
            raise Refusal(f"A server may have {MOST_CAMPAIGNS} campaigns at once.")
        game_id = await create_game(transaction, referee.clock(), new, set_up, seats)
        terms = Terms(game_id, battle_deadline, design.battle_days * DAY)
        await transaction.fixtures.set_terms(terms)
        opened = await transaction.games.standing(game_id)
    referee.changed(game_id)
    return opened


def _set_up(
    edition: Edition, charts: list[HouseChart], design: CampaignProposal, entrant: Entrant | None
) -> tuple[jobs.SetUp, Side | None]:
    """The opening, and the maker's faction unless they are umpire."""
    theatre = founding.find_chart(design.chart, {each.title: each.theatre() for each in charts})
    opening = founding.found(edition, theatre, design.factions, design.seasons, design.options)
    if (design.side or "").casefold() == lobby.UMPIRE:
        if entrant:
            raise Refusal("An umpire has no faction to give a race, a fleet or a name.")
        return jobs.opened(CAMPAIGN, opening), None
    typed = design.side or (entrant and founding.home_for(opening.book, entrant, ())) or "A"
    side = read_side(opening.summary, typed)
    opening = founding.enter(opening, side, entrant, ()) if entrant else opening
    return jobs.opened(CAMPAIGN, opening), side


async def concede(referee: Referee, asker: Asker) -> bool:
    """As in a battle, it takes the whole team. The other factions keep their drafts."""

    async def prepare(war: Snapshot) -> Commit[bool]:
        seat = playing(war, asker.user_id)
        require_current(war, asker)
        mates = (each for each in war.team(seat.side) if each.user_id and each != seat)
        job = partial(interlude, referee.position(war), war.game.secret, RESIGN, seat.side)
        resign = await interpose(referee, war, job) if all(s.concedes for s in mates) else None

        async def commit(transaction: Transaction) -> bool:
            if resign:
                await resign(transaction)
                await transaction.history.spare_ousted(war.game.id, seat.side)
            mine = await show_up(transaction, war, seat)
            await transaction.games.set_seat(war.game.id, replace(mine, concedes=not resign))
            return resign is not None

        return commit

    return await attempt(referee, (await referee.look(asker)).game.id, prepare)
