"""A database that is put back from a copy, or started by another application."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.archive.export import read_export
from bot.archive.verify import verify
from bot.referee.referee import Referee
from bot.referee.upkeep.restoring import watching_for_restores
from bot.store.backups.copies import copy_database, restore_database
from bot.store.database import open_store
from rules.catalogue import rulesets
from tests.bot.features.privacy.test_privacy import tables_naming
from tests.bot.harness import Club, Threads, query
from tests.recorded.test_formats import restored


def by_hand(database, to):
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(to)) as copy:
        source.backup(copy)


def put_back(copy, database, alone=False):
    """As on a new machine if `alone`, where nothing else is left beside it."""
    for each in database.parent.glob(f"{database.name}*"):
        if alone or each.name.endswith(("-wal", "-shm")):
            each.unlink()
    database.write_bytes(copy.read_bytes())


def hex_in(message, label):
    return re.search(f"{label}: `([0-9a-f]{{64}})`", message.content)[1]


async def concede(club):
    seen = len(club.channel.messages)
    await club.bob.click(await club.ask(club.bob, "battle concede"), "Concede")
    later = lambda: [m for m in club.channel.messages[seen:] if "Dice secret" in m.content]  # noqa: E731
    await club.server.until(later)
    return later()[0]


@pytest.mark.parametrize(
    ("copy", "alone", "by_command"),
    [(copy_database, True, False), (by_hand, False, False), (by_hand, True, True)],
)
async def test_a_restored_battle_has_new_dice_and_old_controls_are_refused(
    child, discord_, tmp_path, copy, alone, by_command
):
    club = Club(discord_)
    await child.start()
    opening = await club.begin()
    old_post = await club.play(1)
    preview = await club.ask(club.ann, "orders", text="A1 ahead 3")
    await club.ask(club.ann, "ready")
    copy(child.database, tmp_path / "copy")
    await club.ask(club.ann, "fleet new", ruleset="ancient", name="Lost", ships="2 triremes")
    old_delete = await club.ask(club.ann, "fleet delete", fleet="Lost")
    published = hex_in(await concede(club), "Dice secret")
    await child.kill()

    if by_command:
        # The killed bot's log is still there, and must not be played into the copy.
        (tmp_path / "child.db-generation").unlink()
        assert await (await child.spawn("restore", "copy")).wait() == 0
    else:
        put_back(tmp_path / "copy", child.database, alone)
    await child.start()
    notice = await club.channel.next_message(lambda m: "restored from a backup" in m.content)
    await discord_.until(lambda: len(club.posts(1)) == 2)
    assert club.posts(1)[0] is old_post and club.posts(1)[1].files
    assert club.posts(1)[1].pings == {club.ann.id, club.bob.id}
    assert query(child.database, "SELECT secret FROM games") != [(published,)]
    assert query(child.database, "SELECT text, ready FROM drafts WHERE seat = 0") == [
        ("A1 ahead 3", 0)
    ]
    assert "before the bot was restored" in (await club.ann.click(preview, "Post orders")).text
    await club.ask(club.ann, "fleet new", ruleset="ancient", name="Newer", ships="3 biremes")
    await club.ann.click(old_delete, "Delete")
    assert query(child.database, "SELECT name FROM fleets") == [("Newer",)]

    await club.play(2, "all attack B2", "all attack A2")
    await club.play(3, "all attack B2", "all attack A2")
    digest = hex_in(await concede(club), "Digest of the record")
    (data,) = (await club.ask(club.cat, "battle export")).files.values()
    posted = [hex_in(opening, "SHA-256"), hex_in(notice, "SHA-256")]
    assert verify(read_export(data), rulesets(), posted, digest).status == "sound"
    used = [step["secret"] == published for step in json.loads(data)["steps"]]
    assert used == [False, True, True, False, False, False]

    await child.kill()
    await child.start()
    assert child.output.count("restored copy") == 1


@pytest.mark.parametrize("way", ["command", "by hand", "an upgrade"])
async def test_a_backup_of_format_2_is_known_for_one_even_on_a_new_machine(tmp_path, way):
    old, copy, path = restored(2, tmp_path), tmp_path / "copy", tmp_path / "navarch.db"
    query(old, "PRAGMA journal_mode = WAL")
    # As that release's `navarch backup` made it.
    by_hand(old, copy)
    query(copy, "PRAGMA journal_mode = DELETE")
    if way == "command":
        restore_database(copy, path)
    else:
        put_back(copy if way == "by hand" else old, path)
    async with (
        open_store(path) as store,
        watching_for_restores(Referee(store, Threads(), rulesets()), path),
    ):
        pass
    live = "SELECT secret FROM games WHERE status = 'running'"
    before, after = set(query(old, live)), set(query(path, live))
    leapt = query(path, "SELECT min(seq) > 1000000 FROM sqlite_sequence") == [(1,)]
    assert before and after
    if way == "an upgrade":
        assert before == after and not leapt
    else:
        assert before.isdisjoint(after) and leapt


async def test_a_restore_does_not_bring_back_a_player_who_was_forgotten(child, discord_, tmp_path):
    club = Club(discord_)
    await child.start()
    await club.begin()
    for member in (club.ann, club.bob):
        await club.ask(member, "fleet new", ruleset="ancient", name=member.name, ships="2 triremes")
    copy_database(child.database, tmp_path / "copy")
    await club.ann.click(await club.ann.dm_command("forget-me"), "Delete my data")
    left = tables_naming(child.database, club.ann.id)
    await child.kill()
    assert str(club.ann.id) not in (tmp_path / "child.db-forgotten").read_text()

    assert await (await child.spawn("restore", "copy")).wait() == 0
    await child.start()
    assert query(child.database, "SELECT name FROM fleets") == [("Bob",)]
    assert tables_naming(child.database, club.ann.id) == left
    # What she keeps after coming back is hers to keep.
    await club.ask(club.ann, "fleet new", ruleset="ancient", name="Anew", ships="2 triremes")
    await child.kill()
    await child.start()
    assert query(child.database, "SELECT name FROM fleets ORDER BY id") == [("Bob",), ("Anew",)]


async def refused(child, *flags):
    return await asyncio.wait_for((await child.spawn("run", *flags)).wait(), 120) == 1


async def test_another_application_is_refused_until_it_adopts_the_database(child, discord_):
    club = Club(discord_)
    await child.start()
    await club.begin()
    await child.kill()
    first = discord_.application_id
    discord_.application_id += 1
    assert await refused(child)
    assert f"belongs to Discord application {first}" in child.output and "--adopt" in child.output
    assert await (await child.spawn("doctor")).wait() == 1
    assert query(child.database, "SELECT * FROM departures") == []
    await child.spawn("run", "--adopt")
    await discord_.until(lambda: len(club.posts(0)) == 2)
    await child.kill()
    await child.start()
    await club.play(1)


async def test_a_database_that_names_no_application_is_known_by_its_servers(child, discord_):
    await child.start()
    await Club(discord_).begin()
    await child.kill()
    with closing(sqlite3.connect(child.database)) as connection, connection:
        connection.execute("DELETE FROM meta WHERE key = 'application'")
        connection.execute("UPDATE games SET guild_id = 5")
    assert await refused(child) and "not in 1 of the 1 servers" in child.output
    assert "Traceback" not in child.output
