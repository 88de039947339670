"""A war's replay and its last post."""

from io import BytesIO

from PIL import Image

from bot.features.battles.posts import finale
from bot.features.campaigns import chronicle
from tests.bot import campaigning
from tests.bot.campaigning import ONE_BATTLE, AtWar
from tests.bot.harness import Club, running_bot

seeded, no_charts, war = campaigning.seeded, campaigning.no_charts, campaigning.war


async def test_a_replay_and_the_status_have_only_what_the_asker_may_know(
    no_charts, hourglass, discord_, referee, monkeypatch
):
    # The picture is made from its scenes alone.
    monkeypatch.setattr(chronicle, "draw_replay", lambda scenes, *_: repr(scenes).encode())

    async def seen(cats_orders):
        war = AtWar(Club(discord_), referee)
        await war.declare()
        assert "nothing to replay" in await war.says(war.ann, "campaign replay")
        await war.season("A1 hold", "B1 hold", cats_orders)
        members = war.guild.member("Dan"), war.ann, war.bob, war.cat
        films = [(await war.club.ask(each, "campaign replay")).files for each in members]
        return films, [await war.says(each, "campaign status") for each in members]

    async with running_bot(discord_, referee):
        idle, _ = await seen("C1 hold")
        busy, status = await seen("C1 sail Glass Sea; give 1 gold to B; offer truce to B")
    assert [one == other for one, other in zip(idle, busy, strict=True)] == [1, 1, 0, 0]
    assert b"C gives B 1 gold" in busy[2]["war.gif"]
    assert [text.count("🔒") for text in status] == [0, 0, 2, 2]


async def test_the_last_post_looks_back_over_the_war_with_the_fog_lifted(
    war, no_finale, monkeypatch
):
    await war.declare(seasons=2)
    await war.season(*ONE_BATTLE)
    (thread,) = war.channel.threads
    await war.concede(thread, war.bob)
    monkeypatch.setattr(finale, "animated", no_finale)
    await war.season("A1 hold; offer truce to C", "B1 hold", "C1 sail Glass Sea; offer truce to A")
    post = war.last
    assert "**Corvane (A)** wins the war" in post.content
    assert "decisive battle:** in season 1, Corvane beats Maravel at Crown Isle" in post.content
    assert f"<#{thread.id}>" in post.content and "of Corvane, won 1 battle" in post.content
    assert "Corvane and Skerrow make a truce (season 2)" in post.content
    assert list(post.files) == ["war.gif", "laurels.png", "season-02.png"]
    assert "Corvane: 5, 8." in post.alt_texts["laurels.png"]
    assert Image.open(BytesIO(post.files["war.gif"])).n_frames > 10
    steps = await chronicle.whole_war(war.referee, await war.look(), None)
    scenes = list(chronicle.scenes(steps, unveiled=True))
    assert all({each.side for each in scene.view.sightings} == {*"ABC"} for scene in scenes)
    assert [v.track[-1] for v in scenes[-1].voyages if v.side == "C"] == ["Glass Sea"]
