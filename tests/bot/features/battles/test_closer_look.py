"""Look closer and Watch, as a spectator uses them."""

from io import BytesIO

from PIL import Image


async def first_fight(club):
    await club.begin()
    for turn in range(1, 7):
        await club.play(turn, "all attack", "all attack")
        if (post := await club.post(turn)).selects:
            return turn, post
    raise AssertionError("The fleets never met.")


async def test_a_fight_is_shown_close_up_with_its_dice_even_from_an_old_post(club):
    turn, post = await first_fight(club)
    await club.play(turn + 1)
    (menu,) = post.selects
    assert menu["placeholder"] == "Look closer"
    first = menu["options"][0]
    assert first["label"].startswith("① ") and "①" in post.content
    reply = await club.cat.select(post, [first["value"]])
    assert reply.ephemeral
    assert f"turn {turn}" in reply.content and first["label"] in reply.content
    assert "🎲" in reply.content
    assert Image.open(BytesIO(reply.files[f"turn-{turn:02}-fight-1.png"])).format == "PNG"


async def test_watch_plays_the_turn_of_its_own_post(club):
    await club.begin()
    await club.play(1, "all ahead 3", "all ahead 2")
    await club.play(2)
    post = await club.post(1)
    assert not post.selects
    reply = await club.cat.click(post, "Watch")
    assert reply.ephemeral and "replay of turn 1" in reply.content
    assert Image.open(BytesIO(reply.files["replay-01.gif"])).n_frames == 13


async def test_a_turn_that_was_taken_back_is_not_shown_as_if_it_stood(club):
    await club.begin(opponent="computer")
    for turn in (1, 2):
        await club.ask(club.ann, "ready")
        post = await club.post(turn)
    await club.ask(club.ann, "gm rewind")
    assert "taken back" in (await club.cat.click(post, "Watch")).content
    assert "rewound" in (await club.cat.click(await club.post(1), "Watch")).content
