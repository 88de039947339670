import pytest

from bot.features.help import rulebook
from bot.posts.markup import plain
from bot.referee.asker import Asker
from rules.rulebook import pages, rules_of


@pytest.fixture(autouse=True)
async def opening(club):
    return await club.begin()


async def test_any_turns_map_and_report(club, opening):
    first = await club.play(1, "A2 ahead 6", "B2 ahead 6")
    await club.play(2, "A2 ahead 1", "B2 hold")
    assert (await club.ask(club.cat, "battle map", turn=0)).files == opening.files
    assert (await club.ask(club.cat, "battle map", turn=1)).files == first.files
    zoomed = await club.ask(club.cat, "battle map", turn=1, ship="nike")
    assert zoomed.files.keys() == first.files.keys() and zoomed.files != first.files
    assert "Nike** moves to 14,12.5" in (await club.cat.click(first, "Full report")).content
    assert "Nike** moves to 15,12.5" in (await club.ask(club.cat, "battle report")).content
    for turn in (3, -1, 2**53 - 1):
        assert "0 (the start) to 2" in (await club.ask(club.cat, "battle map", turn=turn)).content


async def test_a_ships_sheet_by_any_spelling(club):
    for typed in ("A1", "argo", "“Argo” ", "A1 Argo", "ÁRGO"):
        sheet = (await club.ask(club.cat, "roster", ship=typed)).content
        assert "**A1 Argo** of Athens: trireme, crew 20/20" in sheet
        assert "**B3 Triton**: 18.53 inches, bearing 093°, 3° to starboard" in sheet


async def test_a_name_that_was_never_offered_is_checked_like_any_other(club):
    assert await club.cat.autocomplete(club.channel, "roster", "ship", "peg") == [
        ("B1 Pegasos", "B1")
    ]
    assert await club.cat.autocomplete(club.channel, "roster", "ship", "pegasus") == []
    assert "Did you mean B1 Pegasos?" in (await club.ask(club.cat, "roster", ship="pegasus")).text


async def test_measure(club):
    async def measure(start, end):
        return (await club.ask(club.ann, "measure", **{"from": start, "to": end})).content

    assert "2.5 inches, bearing 180°, 90° to starboard" in await measure("A1", "Nike")
    assert "5 inches, bearing 037°" in await measure("10,10", "13, 14")
    assert "off the table" in await measure("A1", "99,1")
    assert "no ship called" in await measure("A1", "Zebra")


async def test_scenarios_are_offered(club):
    offered = await club.cat.autocomplete(
        club.channel, "battle new", "scenario", "sal", ruleset="ancient"
    )
    assert [value for _, value in offered] == ["salamis"]


async def test_help_fits_where_it_is_asked(club, opening):
    assert "/battle new" in (await club.cat.dm_command("help")).content
    assert "`A1 ram B2`" in (await club.ask(club.ann, "help")).text
    assert "`B1 ram A2`" in (await club.bob.click(opening, "How to play")).text


async def test_rules(club):
    for topic, expected in (
        ("4.2", "On 5 or more the target sinks. On 3 or 4 she is immobile for one turn."),
        ("Ancient 3.2", "Standing: source"),
        ("corvos", "**6.4 The corvus** · ancient"),
        ("ancient classes", "- **trireme**: crew 20, ahead 6,"),
        ("", "4.6 Oar swipe"),
        ("criticals steering", "5 or 6 frees it"),
        ("trierarch pursuit", "**7.9 Pursuit** · trierarch"),
        ("manowar 5.1", "not a rule of ancient"),
        ("kraken", "No rule mentions “kraken”"),
    ):
        assert expected in (await club.ask(club.cat, "rules", topic=topic or None)).text


async def test_rules_are_offered_and_work_without_a_battle(club):
    offered = await club.cat.autocomplete(club.channel, "rules", "topic", "oar swi")
    assert offered[0] == ("ancient 4.6 Oar swipe (house)", "ancient 4.6")
    assert "glances" in (await club.cat.dm_command("rules", topic="ancient 4.6")).text


async def test_every_rule_can_be_shown(referee):
    for rule in (each for page in pages() for each in rules_of(page)):
        post = await rulebook.look_up(referee, Asker(0, 0, 0), rule.citation)
        assert f"{rule.number} {rule.title}" in plain(post.text).splitlines()[0]
        assert f"Standing: {rule.standing}" in post.text and "|--" not in post.text
