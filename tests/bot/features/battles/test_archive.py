"""Lists, records, replays and exports, as a player asks for them."""

import json
import re
from io import BytesIO

from PIL import Image

from bot.archive.export import read_export
from bot.archive.verify import verify
from bot.features.battles import history
from rules.catalogue import rulesets
from tests.bot.harness import Club, query


async def exported(club, member):
    ((name, data),) = (await club.ask(member, "battle export")).files.items()
    return name, data


async def concede(club, member):
    await member.click(await club.ask(member, "battle concede"), "Concede")
    last = await club.channel.next_message(lambda message: "Dice secret" in message.content)
    return re.search("Digest of the record: `([0-9a-f]{64})`", last.content)[1]


async def test_my_battles_are_listed_with_those_waiting_on_me_first(club):
    assert "in no battle" in (await club.ask(club.ann, "battle list")).content
    await club.begin(name="First")
    await club.ask(club.ann, "ready")
    second = club.channel.guild.channel()
    await club.ann.command(second, "battle new", ruleset="medieval", name="@everyone **2**")
    await club.bob.command(second, "battle join")
    await second.next_message(lambda message: "in sight" in message.content)
    _, urgent, other = (await club.ask(club.ann, "battle list")).content.split("\n")
    assert f"<#{second.id}>: turn 1, **waiting for you**. Deadline <t:" in urgent
    assert r"\@everyone \*\*2\*\*" in urgent
    assert "First" in other and "waiting for others" in other


async def test_each_server_keeps_its_own_record(club):
    await club.begin()
    await concede(club, club.bob)
    again = Club(club.server)
    again.ann = club.ann
    await again.begin(opponent="computer")
    await concede(again, club.ann)
    _, first, second = (await club.ask(club.cat, "battle record")).content.split("\n")
    assert first == f"- {club.ann.mention}: won 1, lost 0; against the computer, won 0, lost 1"
    assert second == f"- {club.bob.mention}: won 0, lost 1"
    assert (
        "- ancient: won 0, lost 1"
        in (await club.ask(club.cat, "battle record", player=club.bob)).content
    )
    other = club.server.new_guild()
    reply = await other.member("Dan").command(other.channel(), "battle record")
    assert "No battle has been fought" in reply.content


async def test_a_replay_moves_and_fits_the_upload_limit(club, monkeypatch):
    await club.begin()
    assert "nothing to replay" in (await club.ask(club.cat, "battle replay")).content
    await club.play(1, "all ahead 3", "all ahead 2")
    await club.play(2)
    assert "from 1 to 2" in (await club.ask(club.cat, "battle replay", turn=3)).content
    gif = (await club.ask(club.cat, "battle replay", turn=1)).files["replay-01.gif"]
    assert Image.open(BytesIO(gif)).n_frames == 13
    monkeypatch.setattr(history, "UPLOAD", len(gif) // 2)
    whole = (await club.ask(club.cat, "battle replay")).files["replay.gif"]
    assert len(whole) <= len(gif) // 2 and Image.open(BytesIO(whole)).n_frames >= 2


async def test_a_replay_that_skips_turns_says_so(club, monkeypatch):
    monkeypatch.setattr("render.map.replay._MOST_FRAMES", 2)
    await club.begin()
    await club.play(1, "all ahead 1", "all ahead 1")
    await club.play(2)
    assert "skips" not in (await club.ask(club.cat, "battle replay")).content
    await club.play(3)
    reply = await club.ask(club.cat, "battle replay")
    assert "it skips some turns: these are 2 of its 3 maps, evenly spaced" in reply.content
    assert Image.open(BytesIO(reply.files["replay.gif"])).n_frames == 2
    assert "skips" not in (await club.ask(club.cat, "battle replay", turn=2)).content


async def test_an_export_in_mid_battle_holds_only_what_the_asker_may_see(club, tmp_path):
    await club.begin(scenario="convoy")
    await club.play(1, "A1 to 21.37,14", "B1 to 23.41,9")
    await club.ask(club.ann, "orders", text="A2 to 19.73,8")
    ((secret, state),) = query(
        tmp_path / "navarch.db", "SELECT secret, state FROM games, steps WHERE number = 0"
    )
    hiding = next(side for side, kept in json.loads(state)["kept"].items() if kept["hidden_crew"])
    for member, side in ((club.ann, "A"), (club.bob, "B"), (club.cat, None)):
        text = (await exported(club, member))[1].decode()
        assert ("21.37,14" in text, "23.41,9" in text) == (side == "A", side == "B")
        assert secret not in text and "19.73,8" not in text and "uncharted" not in text
        assert bool(json.loads(text)["steps"][-1]["view"]["kept"]["hidden_crew"]) == (
            side == hiding
        )
    assert verify(read_export(text.encode()), rulesets()).status == "unchecked"


async def test_a_corrected_rewound_and_conceded_battle_verifies(club, monkeypatch):
    await club.ask(club.cat, "battle new", ruleset="manowar", side="umpire")
    await club.ask(club.ann, "battle join", side="A")
    await club.ask(club.bob, "battle join", side="B")
    opening = await club.post(0)
    await club.play(1)
    await club.play(2)
    await club.ask(club.cat, "gm rewind")
    await club.ask(club.cat, "gm correct", text="A1 crew=1")
    await club.channel.next_message(lambda message: "is corrected" in message.content)
    digest = await concede(club, club.ann)
    name, data = await exported(club, club.cat)
    export = read_export(data)
    verdict = verify(export, rulesets(), digest=digest)
    assert name.endswith(".json") and verdict.commitment in opening.content
    assert (verdict.status, verdict.replayed, verdict.corrections) == ("sound", 4, 1)
    assert [act["act"] for act in export.log] == ["rewind", "correct"]
    monkeypatch.setattr(history, "UPLOAD", 1000)
    name, data = await exported(club, club.cat)
    assert name.endswith(".json.gz") and read_export(data) == export


async def test_a_forgotten_player_leaves_the_record_and_its_digest_still_holds(club, tmp_path):
    await club.begin()
    await club.ask(club.ann, "gm extend", by="1 day")
    digest = await concede(club, club.bob)
    assert digest in (await club.ask(club.cat, "battle status")).content
    before = read_export((await exported(club, club.cat))[1])
    assert [each["user_id"] for each in before.players] == [club.ann.id, club.bob.id]
    await club.ann.click(await club.ask(club.ann, "forget-me"), "Delete my data")
    data = (await exported(club, club.cat))[1]
    verdict = verify(read_export(data), rulesets(), digest=digest)
    assert (verdict.status, verdict.forgotten) == ("sound", 2)
    kept = data.decode() + str(query(tmp_path / "navarch.db", "SELECT * FROM seals"))
    assert str(club.ann.id) not in kept and before.players[0]["salt"] not in kept
    assert str(club.bob.id) in data.decode()
