import asyncio
import json
import os
import shutil
import sqlite3
import ssl
import subprocess
from types import SimpleNamespace

import pytest

from bot.cli.doctor import examine_all
from bot.cli.run import run_bot
from bot.features.battles.presenter import with_battles
from bot.referee.referee import Referee
from rules.errors import Refusal
from tests.bot.harness import CHECKOUT, Club, running_bot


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


async def test_doctor_reads_dot_env_and_prints_the_invite_link(whole, discord_, tmp_path):
    dot_env = f'\ufeffDISCORD_TOKEN = "{discord_.token}"\r\nOTHER=1\r\n'
    (tmp_path / ".env").write_text(dot_env)
    assert await finish(whole, "doctor", DISCORD_TOKEN="") == 0
    assert f"client_id={discord_.application_id}" in whole.output
    assert "permissions=309237763072" in whole.output
    assert "scope=bot+applications.commands" in whole.output
    assert not whole.database.exists() and discord_.logins == 0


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
    async with running_bot(
        discord_, with_battles(Referee(referee.store, referee.workers, referee.games))
    ):
        await club.post(1)


@pytest.mark.parametrize(
    ("field", "value", "name"),
    [
        ("interactions_endpoint_url", "https://example.org/hook", "Interactions Endpoint URL"),
        ("bot_require_code_grant", True, "Requires OAuth2 Code Grant"),
    ],
)
async def test_doctor_names_a_switch_that_breaks_the_bot(child, discord_, field, value, name):
    discord_.portal[field] = value
    assert await finish(child, "doctor") == 1
    (failure,) = [line for line in child.output.splitlines() if line.startswith("FAIL")]
    assert name in failure


@pytest.mark.parametrize(("policy", "servers"), [(None, 74), ("https://example.org/privacy", 75)])
async def test_doctor_reminds_of_the_policy_and_verification(child, discord_, policy, servers):
    discord_.portal |= {"privacy_policy_url": policy, "approximate_guild_count": servers}
    assert await finish(child, "doctor") == 0
    assert ("requires a privacy policy" in child.output) == (policy is None)
    assert ("cannot pass 100" in child.output) == (servers == 75)


async def test_an_entry_point_command_is_named_at_start_up(child, discord_):
    discord_.fail("PUT", "/commands$", status=400, code=50240)
    assert await finish(child, "run", NAVARCH_WORKERS="2") == 1
    assert "Activities" in child.output and "Entry Point" in child.output
    assert "Try again" not in child.output and "Traceback" not in child.output


async def test_an_old_sqlite_is_refused_by_run_and_doctor(discord_, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr("bot.cli.run.start_logging", lambda level: None)
    monkeypatch.setattr("bot.cli.run._stop_on_signals", lambda: None)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NAVARCH_DB", "old.db")
    monkeypatch.setenv("DISCORD_TOKEN", discord_.token)
    with pytest.raises(Refusal, match=r"needs 3\.35 or later"):
        await run_bot(adopt=False)
    assert discord_.requests == []
    assert not await examine_all(as_json=False)
    assert "FAIL database: This Python has SQLite 3.34.1" in capsys.readouterr().out
    assert not (tmp_path / "old.db").exists()


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
async def test_an_untrusted_certificate_is_named(child, tmp_path):
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert"
    await asyncio.to_thread(subprocess.run, making.split(), cwd=tmp_path, check=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    listening = asyncio.start_server(lambda _, out: out.close(), "127.0.0.1", 0, ssl=context)
    async with await listening as server:
        url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        child.server = SimpleNamespace(url=url, token="never.sent")
        assert await finish(child, "doctor") == 1
    assert "does not trust the certificate of 127.0.0.1 (self" in child.output
    assert "network" not in child.output


# On every Python process of the bot, this takes away what Windows lacks.
AS_WINDOWS = """
import asyncio, os, signal

def refuse(*arguments):
    raise NotImplementedError

asyncio.SelectorEventLoop.add_signal_handler = refuse
for name in "setitimer alarm pthread_sigmask SIGALRM SIGKILL SIGHUP SIGPROF".split():
    delattr(signal, name)
del os.fork, os.nice, os.killpg
open(f"pid-{os.getpid()}", "w").close()
"""


async def test_a_turn_is_played_without_the_calls_that_windows_lacks(whole, discord_, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(AS_WINDOWS)
    await whole.start(PYTHONPATH=os.pathsep.join(map(str, (tmp_path, CHECKOUT))))
    club = Club(discord_)
    await club.begin()
    assert (await club.play(1)).files
    assert len(list(tmp_path.glob("pid-*"))) >= 3 and "Fault" not in whole.output
