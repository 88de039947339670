"""The last post: the look back, the animation, a rematch, and a draw by agreement."""

import asyncio
from io import BytesIO

import pytest
from PIL import Image

from bot.archive.export import read_export
from bot.archive.verify import verify
from bot.features.battles.posts import finale
from bot.features.battles.seen_battle import SeenBattle
from bot.posts.markup import plain
from rules.battle.story.review import Played, review
from rules.catalogue import rulesets
from rules.dice.dice import Roll
from rules.game import Result
from tests.bot.features.battles.test_story import sinking, steps_of, table_of
from tests.recorded.previews import SCENARIOS


@pytest.fixture
def with_finale(no_finale, monkeypatch):
    monkeypatch.setattr(finale, "animated", no_finale)


async def conceded(postal, **options):
    await postal.begin(**options)
    await postal.play("all ahead 1", "all ahead 1")
    await postal.press(postal.bob, await postal.club.ask(postal.bob, "battle concede"), "Concede")
    return postal.last


def battle(*turns, winner):
    """Each turn is its events and the score after it."""
    steps = [Played(table_of("ancient"), [], {"A": 0, "B": 0})]
    for number, (events, (a, b)) in enumerate(turns, 2):
        table = table_of("ancient")
        table.turn = number
        for event in events:
            table.ships[event.target].fate = "sunk"
        steps.append(Played(table, events, {"A": a, "B": b}))
    steps[-1].table.result = Result(winner=winner)
    return review(steps, rulesets()["ancient"].story)


def test_the_turning_point_is_when_the_winner_overtook_for_good():
    found = battle(
        ([sinking("B1", "A1")], (0, 3)),
        ([], (0, 3)),
        ([sinking("A2", "B2")], (4, 3)),
        ([sinking("A3", "B3"), sinking("A3", "B4")], (12, 3)),
        winner="A",
    )
    assert found.turning_point == (3, ("A2", "sinks", "B2"))
    assert [turn for turn, _ in found.scores] == [1, 3, 4]
    assert found.heroics == [("A3", "sinks", "B3"), ("A3", "sinks", "B4")]


def test_a_save_is_the_luck_of_the_ship_that_makes_it():
    rolls = (Roll(why="ram", face=6), Roll(why="bows save", face=1), Roll(why="location", face=2))
    found = battle(([sinking("A1", "B1").model_copy(update={"rolls": rolls})], (3, 0)), winner="A")
    assert found.luck == {"A": (1, 6), "B": (1, 1)}


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_recorded_game_is_looked_back_on_in_a_few_lines(name):
    steps = [SeenBattle("", None, position) for position in steps_of(name)[1:]]
    text = plain("\n".join(finale.look_back(steps)))
    assert "Ship of the day" in text and "Fighting dice" in text and len(text) < 500
    last = steps[-1]
    final = "–".join(f"{last.ruleset.score(last.view, side):g}" for side in "AB")
    assert (
        text.partition("Score by turn: ")[2]
        .partition(".\n")[0]
        .rpartition(", ")[2]
        .startswith(final)
    )


async def test_the_last_post_shows_the_whole_battle_in_public(with_finale, postal):
    post = await conceded(postal)
    assert "wins!" in post.content and "Digest of the record" in post.content
    assert Image.open(BytesIO(post.files["battle.gif"])).n_frames > 2
    assert "turn-01.png" in post.files


@pytest.mark.parametrize("mishap", ["fails", "is slow"])
async def test_the_result_is_posted_without_an_animation_that(
    mishap, with_finale, postal, monkeypatch
):
    run = postal.referee.workers.run

    async def failing(job, **how):
        if getattr(job, "func", None) is not finale.animation:
            return await run(job, **how)
        if mishap == "is slow":
            await asyncio.Event().wait()
        raise ValueError

    monkeypatch.setattr(postal.referee.workers, "run", failing)
    monkeypatch.setattr(finale, "PATIENCE", 0.01)
    post = await conceded(postal)
    assert "wins!" in post.content and list(post.files) == ["turn-01.png"]


async def test_a_rematch_is_the_same_battle_with_the_sides_swapped(postal):
    post = await conceded(postal, scenario="mylae", options="limit=7", deadline="21:00 Paris")
    old = await postal.look()
    assert "Only this battle's players" in (await postal.press(postal.cat, post, "Rematch")).text
    assert "**Rome** (A)" in (await postal.press(postal.bob, post, "Rematch")).text
    assert "kept" in await postal.says(postal.cat, "battle join")
    assert "**Carthage** (B)" in (await postal.press(postal.ann, post, "Rematch")).text
    new = await postal.look()
    assert "the fleets are in sight" in postal.last.content and "Turn 1 of 7" in postal.last.content
    assert new.game.secret != old.game.secret and new.clock.schedule == old.clock.schedule
    assert "already being played" in (await postal.press(postal.ann, post, "Rematch")).text


async def test_a_rematch_with_the_computer_starts_at_once_at_the_same_level(postal):
    await postal.begin(opponent="computer", level="easy")
    await postal.press(postal.ann, await postal.club.ask(postal.ann, "battle concede"), "Concede")
    assert "It starts now" in (await postal.press(postal.ann, postal.last, "Rematch")).text
    seats = [(s.side, s.computer, s.user_id) for s in (await postal.look()).seats]
    assert seats == [("A", True, None), ("B", False, postal.ann.id)]
    assert (await postal.look()).seats[0].level == "easy"


async def test_a_draw_needs_the_other_side_and_counts_as_one(postal):
    await postal.begin()
    await postal.play()
    await postal.says(postal.ann, "battle draw")
    offer = postal.last
    assert "call the battle a draw" in offer.content and (await postal.look()).game.live
    assert "side B" in (await postal.press(postal.ann, offer, "Agree")).text
    await postal.press(postal.bob, offer, "Agree")
    assert "The battle is drawn." in postal.last.content and "Rematch" in postal.last.buttons
    assert "drew 1" in await postal.says(postal.cat, "battle record")
    (data,) = (await postal.club.ask(postal.cat, "battle export")).files.values()
    assert verify(read_export(data), rulesets()).status == "sound"


async def test_one_player_cannot_draw_for_a_team(postal):
    dan = postal.guild.member("Dan")
    await postal.says(postal.ann, "battle new", ruleset="ancient", seats=2)
    for member, side in ((postal.cat, "A"), (postal.bob, "B"), (dan, "B")):
        await postal.says(member, "battle join", side=side)
    await postal.says(postal.ann, "battle draw")
    offer = postal.last
    for member in (postal.bob, dan, postal.cat):
        assert (await postal.look()).game.live
        await postal.press(member, offer, "Agree")
    assert "The battle is drawn." in postal.last.content


async def test_nobody_can_draw_with_the_computer_or_from_outside(postal):
    await postal.begin(opponent="computer")
    assert "the computer fights on" in await postal.says(postal.ann, "battle draw")
    assert "seat" in await postal.says(postal.cat, "battle draw")
    assert (await postal.look()).game.live
