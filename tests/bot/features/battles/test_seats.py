import pytest


async def says(club, member, command, /, **options):
    return (await club.ask(member, command, **options)).content


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scenario": "salamas"}, "Did you mean salamis?"),
        ({"options": "limit=99"}, "limit should be less than or equal to 20"),
        ({"options": "kraken=yes"}, "no option called “kraken”"),
        ({"seats": 4}, "1 to 3 players a side"),
    ],
)
async def test_a_bad_proposal_opens_nothing(club, options, cause):
    assert cause in await says(club, club.ann, "battle new", ruleset="ancient", **options)
    assert "no battle" in await says(club, club.ann, "battle status")


async def test_a_missing_permission_is_named_when_the_battle_is_made(club):
    club.channel.permissions.attach_files = False
    assert "Attach Files" in await says(club, club.ann, "battle new", ruleset="ancient")


async def test_a_channel_holds_one_battle_and_a_thread_another(club):
    await club.begin()
    assert "already being played" in await says(club, club.cat, "battle new", ruleset="ancient")
    club.channel = club.channel.thread()
    assert "Turn 1" in (await club.begin()).content


async def test_nobody_sits_twice_and_strangers_give_no_orders(club):
    await club.ask(club.ann, "battle new", ruleset="ancient")
    assert "already have a seat" in await says(club, club.ann, "battle join", side="B")
    assert "not started" in await says(club, club.ann, "orders", text="A1 hold")
    assert "on side A is taken" in await says(club, club.bob, "battle join", side="A")
    await club.ask(club.bob, "battle join")
    post = await club.post(0)
    assert "is taken" in await says(club, club.cat, "battle join")
    for command in ("orders", "ready", "unready", "battle concede", "battle leave"):
        assert "no seat" in await says(club, club.cat, command)
    assert "no seat" in (await club.cat.click(post, "Orders")).content


async def test_an_invitation_keeps_the_seat(club):
    assert "yourself" in await says(
        club, club.ann, "battle new", ruleset="ancient", invite=club.ann
    )
    await club.ask(club.ann, "battle new", ruleset="ancient", side="B", invite=club.bob)
    assert (await club.channel.next_message()).pings == {club.bob.id}
    assert "invited" in await says(club, club.cat, "battle join")
    assert "Athens" in await says(club, club.bob, "battle join")


async def test_an_umpire_has_no_seat(club):
    await club.ask(club.cat, "battle new", ruleset="ancient", side="umpire")
    assert "At least one player" in await says(club, club.cat, "battle start")
    await club.ask(club.ann, "battle join")
    await club.ask(club.bob, "battle join")
    assert (await club.post(0)).pings == {club.ann.id, club.bob.id}
    assert "no seat" in await says(club, club.cat, "orders")


async def test_the_maker_can_start_early_and_the_computer_takes_an_empty_side(club):
    await club.ask(club.ann, "battle new", ruleset="ancient", seats=2)
    lobby = await club.channel.next_message()
    assert "maker" in (await club.bob.click(lobby, "Start now")).content
    assert "computer" in (await club.ann.click(lobby, "Start now")).content
    assert "**Corinth (B)**: the computer" in (await club.post(0)).content
    await club.server.until(lambda: "has begun" in lobby.content)
    assert "❌" not in await says(club, club.ann, "orders", text="A3 hold")


async def test_team_mates_share_out_the_ships_and_concede_together(club):
    await club.ask(club.ann, "battle new", ruleset="ancient", seats=2, opponent="computer")
    await club.ask(club.bob, "battle join")
    assert f"<@{club.ann.id}> (A1, A2) and <@{club.bob.id}> (A3)" in (await club.post(0)).content
    assert "team-mate" in await says(club, club.bob, "orders", text="A1 hold")
    assert "A1" not in await says(club, club.cat, "roster", player=club.bob)
    await club.play(1, "all ahead 1", "all ahead 2")
    report = await says(club, club.cat, "battle report")
    assert "Argo** moves to 9," in report and "Paralos** moves to 10," in report
    first = await club.ann.click(await club.ask(club.ann, "battle concede"), "Concede")
    assert "if all of its players" in first.content
    await club.bob.click(await club.ask(club.bob, "battle concede"), "Concede")
    await club.channel.next_message(lambda m: "concedes" in m.content)


async def test_the_maker_leaving_an_empty_lobby_calls_it_off(club):
    await club.ask(club.ann, "battle new", ruleset="ancient")
    lobby = await club.channel.next_message()
    assert "closed" in (await club.ann.click(lobby, "Leave")).content
    await club.server.until(lambda: "called off" in lobby.content)
    assert "is open" in await says(club, club.bob, "battle new", ruleset="ancient")


async def leave(club, member):
    await member.click(await club.ask(member, "battle leave"), "Leave the battle")


async def test_a_newcomer_takes_over_the_draft_but_not_the_readiness(club):
    await club.begin()
    await club.ask(club.bob, "orders", text="B1 ahead 3.21", ready=True)
    await leave(club, club.bob)
    await club.channel.next_message(lambda m: "has left" in m.content)
    assert "no seat" in await says(club, club.bob, "orders")
    await club.ask(club.cat, "battle join")
    draft = await says(club, club.cat, "orders")
    assert "ahead 3.21" in draft and "not posted" in draft


async def test_a_leaver_cannot_change_sides_and_the_computer_can_fill_in(club):
    await club.begin()
    await leave(club, club.ann)
    await club.ask(club.cat, "battle join")
    await leave(club, club.bob)
    assert "both sides" in await says(club, club.ann, "battle join", side="B")
    await club.ask(club.cat, "ready")
    await club.ask(club.cat, "battle start")
    assert (await club.post(1)).pings == {club.cat.id}


async def test_a_game_master_who_takes_a_seat_gets_an_empty_draft(club):
    await club.ask(club.cat, "battle new", ruleset="ancient", side="umpire")
    await club.ask(club.ann, "battle join")
    await club.ask(club.bob, "battle join")
    await club.post(0)
    await club.ask(club.bob, "orders", text="B1 ahead 3.21")
    await leave(club, club.bob)
    await club.ask(club.cat, "battle join")
    assert "3.21" not in await says(club, club.cat, "orders")
