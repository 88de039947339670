from io import BytesIO

import pytest
from PIL import Image


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("quinqreme", "Quinquereme"),
        ("great ship", "Greatship"),
        ("dreadnaught", "Dreadnought"),
        ("levi", "Leviathans"),
        ("galley", "Galley"),
        ("manowar gal", "Galleon"),
    ],
)
async def test_a_class_is_found_from_a_few_letters_or_a_misspelling(club, typed, title):
    assert (await club.ask(club.ann, "ship", name=typed)).content.startswith(f"**{title}**")


async def test_a_card_is_a_picture_and_the_same_in_words_even_in_a_dm(club):
    card = await club.ann.dm_command("ship", name="quinquereme")
    for fact in ("9 points", "4 in ahead, 2 astern, pivots 90°", "**Crew**: 50", "corvus (+1)"):
        assert fact in card.text
    assert "- fire: 3" in card.text and "house figures" in card.text
    assert Image.open(BytesIO(card.files["ship.png"])).width == 1200
    assert "Crew: 50" in card.alt_texts["ship.png"]


async def test_two_classes_are_compared_by_option_or_by_menu(club):
    both = await club.ask(club.ann, "ship", name="trireme", compare="quinq")
    assert "**Crew**: 20 against 50" in both.text and len(both.files) == 2
    card = await club.ask(club.ann, "ship", name="trireme")
    assert (await club.ann.select(card, ["ancient quinquereme"], menu=1)).text == both.text


async def test_a_games_classes_are_listed_for_a_user_who_installed_the_app(club):
    guild = club.server.foreign_guild()
    dan, channel = guild.member("Dan"), guild.channel()
    every = await dan.command(channel, "ship")
    assert all(
        kind in every.text for kind in ("bireme (2)", "cog (7)", "boats (1.5)", "hulk (150)")
    )
    listed = await dan.command(channel, "ship", ruleset="medieval")
    assert "**cog**: round ship, 7 points" in listed.text and "bireme" not in listed.text
    await dan.select(listed, ["medieval cog"])
    assert listed.content.startswith("**Cog**")


async def test_nothing_alike_is_refused_and_a_suggestion_finds_its_class(club):
    assert "No class of ship is like" in (await club.ask(club.ann, "ship", name="zzzz")).text
    first, *_ = await club.ann.autocomplete(club.channel, "ship", "name", "wolf")
    assert "Wolfship" in (await club.ask(club.ann, "ship", name=first[1])).text


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("five", "Quinquereme"),
        ("six", "Hexareme"),
        ("trieres", "Trireme"),
        ("liburna", "Liburnian"),
    ],
)
async def test_a_galley_is_found_by_her_number_or_another_name(club, typed, title):
    assert (await club.ask(club.ann, "ship", name=typed)).content.startswith(f"**{title}**")


async def test_the_channels_game_answers_first_and_another_games_ship_is_called_so(club):
    guess = await club.ask(club.ann, "ship", name="gal")
    assert "No class is called “gal”. The nearest is the galleon of" in guess.text
    await club.ann.command(club.channel, "sheet new", game="medieval", ships="cog")
    ours = await club.ask(club.ann, "ship", name="gal")
    assert ours.content.startswith("**Galley**") and "⚠️" not in ours.text
    for typed in ("trireme", "trirem"):
        theirs = await club.ask(club.ann, "ship", name=typed)
        assert f"the game in this channel, has no “{typed}”. This is the trireme" in theirs.text
    assert "⚠️" not in (await club.ask(club.ann, "ship", name="ancient trireme")).text
