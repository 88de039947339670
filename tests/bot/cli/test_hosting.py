import json

import pytest

from bot.referee.referee import Referee
from tests.bot.harness import Club, running_bot


async def finish(child, *arguments, **settings):
    return await (await child.spawn(*arguments, **settings)).wait()


@pytest.mark.parametrize(
    ("token", "cause"), [("", "No Discord token"), ("not.the.token", "not a token that Discord")]
)
async def test_run_says_how_to_get_a_token(child, token, cause):
    assert await finish(child, "run", DISCORD_TOKEN=token) == 1
    assert cause in child.output and "Reset Token" in child.output
    assert "Traceback" not in child.output and "not.the.token" not in child.output
    assert len(child.output.splitlines()) < 12


async def test_a_bad_database_stops_the_bot_before_it_logs_in(child, discord_):
    child.database.write_text("Dear diary. " * 100)
    assert await finish(child, "run") == 1
    assert "cannot be used" in child.output and discord_.requests == []


async def test_doctor_reads_dot_env_and_prints_the_invite_link(child, discord_, tmp_path):
    dot_env = f'\ufeffDISCORD_TOKEN = "{discord_.token}"\r\nOTHER=1\r\n'
    (tmp_path / ".env").write_text(dot_env)
    assert await finish(child, "doctor", DISCORD_TOKEN="") == 0
    assert f"client_id={discord_.application_id}" in child.output
    assert "permissions=309237763072" in child.output
    assert "scope=bot+applications.commands" in child.output
    assert not child.database.exists() and discord_.logins == 0


async def test_doctor_names_each_thing_that_is_wrong(child):
    child.database.write_text("Dear diary. " * 100)
    assert await finish(child, "doctor", "--json", DISCORD_TOKEN="wrong") == 1
    verdicts = {each["check"]: each["ok"] for each in json.loads(child.output)["checks"]}
    assert verdicts == {"settings": True, "database": False, "token": False}


async def test_a_turn_that_fell_due_as_the_bot_died_is_played_when_it_starts(
    discord_, referee, monkeypatch
):
    club = Club(discord_)
    async with running_bot(discord_, referee):
        await club.begin()
        with monkeypatch.context() as patch:
            patch.setattr(referee, "changed", lambda game_id: None)
            await club.ask(club.ann, "ready")
            await club.ask(club.bob, "ready")
    assert not club.posts(1)
    async with running_bot(discord_, Referee(referee.store, referee.workers, referee.games)):
        await club.post(1)
