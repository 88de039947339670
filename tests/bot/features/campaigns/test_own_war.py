"""A club's own chart, races, fleets and names, as its members give them."""

import asyncio
import io

import pytest
from PIL import Image

from bot.features.house_rules import charts
from rules.campaign.founding import races_in
from rules.house.theatres.reading import EXAMPLE
from tests.bot import campaigning
from tests.bot.features.house_rules import test_houses
from tests.bot.harness import query
from tests.rules.house.test_theatres import GRID

seeded, no_charts, war = campaigning.seeded, campaigning.no_charts, campaigning.war
boss, elsewhere = test_houses.boss, test_houses.elsewhere


@pytest.fixture
def no_picture(monkeypatch):
    monkeypatch.setattr(charts, "draw_campaign", lambda *given: b"a chart")


async def add_chart(club, boss, text):
    shown = await club.ask(boss, "house chart", file=("sea.txt", text.encode("utf-16")))
    return await boss.click(shown, "Save")


async def book(war):
    return war.referee.position(await war.look()).book()


async def offered(war, member, command, option, **options):
    return [pair[1] for pair in await member.autocomplete(war.channel, command, option, **options)]


async def test_a_chart_is_mended_seen_saved_and_outlived_by_its_war(war, club, boss, elsewhere):
    assert "Manage Server" in await war.says(war.ann, "house chart")
    form = (await boss.command(war.channel, "house chart")).form
    slip = form.values[0].replace("Redcliff - East", "Redclif - East")
    shown = (await boss.submit(form, slip)).message
    assert "Line 20" in shown.text and "Did you mean Redcliff?" in shown.text
    form = (await boss.click(shown, "Edit")).form
    assert form.values == [slip]
    await boss.submit(form, EXAMPLE)
    assert "Not saved yet" in shown.text and "10 places and 12 lanes" in shown.text
    assert Image.open(io.BytesIO(shown.files["chart.png"])).width == 1400
    new = {"ruleset": "ancient", "chart": "bitter sea"}
    assert "no chart called" in await war.says(war.ann, "campaign new", **new)
    await boss.click(shown, "Save")
    assert "The Bitter Sea" in await war.says(war.bob, "house show")
    assert "The Bitter Sea" in await offered(war, war.ann, "campaign new", "chart")
    assert "no charts" in (await elsewhere.ask(elsewhere.ann, "house charts")).text
    assert "homes for 3" in await war.says(war.ann, "campaign new", factions=4, **new)
    await war.declare(**new)

    form = (await boss.command(war.channel, "house chart", name="the bitter sea")).form
    changed = (await boss.submit(form, form.values[0].replace("Seal Rock", "Orca"))).message
    assert "will replace" in changed.text
    await boss.click(changed, "Save")
    seen = await club.ask(boss, "house charts", name="The Bitter Sea")
    await boss.click(seen, "Remove")
    assert b"Orca: worth 2" in seen.files["thebittersea-chart-old.txt"]
    assert "no charts" in await war.says(war.bob, "house charts")
    await war.season("A1 sail Seal Rock", "B1 hold", "C1 hold")
    assert (await war.war()).board.owners["Seal Rock"] == "A"


async def test_a_server_has_so_many_charts_and_only_a_manager_removes_one(
    war, club, boss, no_picture, monkeypatch
):
    monkeypatch.setattr(charts, "MOST_CHARTS", 1)
    await add_chart(club, boss, GRID)
    added = await club.ask(boss, "house add", file=("sea.txt", EXAMPLE.encode()))
    assert "may have 1 charts" in (await boss.click(added, "Save")).text
    assert not (await club.ask(war.ann, "house charts", name="The Narrow Sea")).buttons
    seen = await club.ask(boss, "house charts", name="The Narrow Sea")
    await add_chart(club, boss, GRID.replace("G1", "G2"))
    assert "changed or removed since" in (await boss.click(seen, "Remove")).text
    boss.permissions.manage_guild = False
    assert "Manage Server" in (await boss.click(seen, "Remove")).text


async def test_a_race_goes_to_the_home_that_is_named_for_it(war, club, boss, no_picture):
    await add_chart(club, boss, GRID)
    new = {"ruleset": "manowar", "chart": "The Narrow Sea", "race": "orc"}
    assert "**Orcs** (B)" in await war.says(war.ann, "campaign new", **new)


async def test_two_friends_play_orcs_against_dwarfs(war):
    ships = "hulk Gutsplitta\nbigchukka Lobba"
    await war.says(war.ann, "fleet new", ruleset="manowar", name="Waaagh", ships=ships)
    assert await offered(war, war.ann, "campaign new", "fleet", ruleset="manowar") == ["Waaagh"]
    new = {"ruleset": "manowar", "chart": "sundered-isles", "factions": 2}
    said = await war.says(war.ann, "campaign new", fleet="waaagh", faction_name="Da Boyz", **new)
    assert "**Da Boyz** (A), with 1 hulk and 1 bigchukka" in said
    lobby = war.last
    assert "Da Boyz (A)" in lobby.text and "Orc ships: a fleet of its own" in lobby.text
    assert "hulk" not in lobby.text and "`race`" in lobby.text
    assert "Dwarf" in await offered(war, war.bob, "campaign join", "race")
    assert "Did you mean Dwarf?" in await war.says(war.bob, "campaign join", race="dwarv")
    assert "called Da Boyz" in await war.says(war.bob, "campaign join", faction_name="da boyz")
    assert not (await war.look()).seat_of(war.bob.id)
    assert "starts now" in await war.says(war.bob, "campaign join", race="Dwarves")
    assert "Dwarf Hold (B)" in lobby.text and "Dwarf Hold (B)" in war.last.text
    assert "are fixed" in await war.says(war.bob, "campaign join", race="Orc")
    assert races_in(await book(war)) == {"A": "Orc", "B": "Dwarf"}
    await war.season("A1 sail Crown Isle", "B1 sail Crown Isle")
    table = war.referee.position(await war.battle(war.channel.threads[0])).state().table
    assert {fleet.name for fleet in table.fleets.values()} == {"Da Boyz", "Dwarf Hold"}
    assert {"Gutsplitta", "Lobba"} <= {ship.name for ship in table.ships.values()}


async def test_a_faction_is_changed_in_the_lobby_and_goes_with_its_player(war, tmp_path):
    await war.says(war.ann, "campaign new", ruleset="manowar", race="Orc", seats=2)
    lobby, join = war.last, "campaign join"
    assert "**Orc Horde II** (B)" in await war.says(war.bob, join, race="Orc")
    assert "**Red Fangs** (B)" in await war.says(war.bob, join, faction_name="Red Fangs")
    assert "Join Red Fangs" in lobby.buttons
    assert "Only the first" in await war.says(war.cat, join, side="Red Fangs", race="Dwarf")
    assert "**Orc Horde** (A)" in await war.says(war.cat, join, side="A", race="Orc")
    assert races_in(await book(war)) == {"A": "Orc", "B": "Orc", "C": "Empire"}
    await war.press(war.bob, lobby, "Leave")
    assert races_in(await book(war)) == {"A": "Orc", "B": "Empire", "C": "Bretonnia"}
    assert "Red Fangs" not in lobby.text
    assert len(query(tmp_path / "navarch.db", "SELECT hash FROM books")) == 1


async def test_join_asks_a_factions_first_player_for_a_race_before_the_war_can_start(war):
    await war.says(war.ann, "campaign new", ruleset="manowar", race="Orc", chart="sundered-isles")
    lobby, shown = war.last, races_in(await book(war))["B"]
    asked = await war.press(war.bob, lobby, next(iter(lobby.buttons)))
    assert not (await war.look()).seat_of(war.bob.id)
    assert "(B)" in (await war.bob.select(asked, ["0"])).text
    asked = await war.press(
        war.cat, await war.club.ask(war.cat, "club games"), "Join 1: The Sundered Isles"
    )
    assert "starts now" in (await war.cat.select(asked, ["race=Dark Elf"])).text
    await war.quiet()
    assert races_in(await book(war)) == {"A": "Orc", "B": shown, "C": "Dark Elf"}
    assert (await war.look()).game.status == "running"


async def test_two_who_join_at_once_each_get_what_they_asked_for(war):
    await war.says(war.ann, "campaign new", ruleset="manowar")
    asked = {war.bob: "Dark Elf", war.cat: "Orc"}
    await asyncio.gather(
        *(war.says(who, "campaign join", race=race) for who, race in asked.items())
    )
    races, seats = races_in(await book(war)), await war.look()
    assert {who: races[seats.side_of(who.id)] for who in asked} == asked


async def test_what_cannot_be_brought_opens_no_campaign(war):
    await war.says(war.ann, "fleet new", ruleset="manowar", name="Arks", ships="2 black arks")
    await war.says(war.ann, "fleet new", ruleset="ancient", name="Many", ships="8 triremes")
    for options, why in (
        ({"ruleset": "manowar", "fleet": "Arks"}, "rule 1.13"),
        ({"ruleset": "ancient", "fleet": "Many"}, "costs 80 gold"),
        ({"ruleset": "ancient", "race": "Orc"}, "this game has none"),
        ({"ruleset": "manowar", "race": "Orc", "side": "umpire"}, "An umpire has no faction"),
    ):
        assert why in await war.says(war.ann, "campaign new", **options)
    assert not war.channel.messages


async def test_a_squadron_and_a_ship_are_renamed_by_touch(war):
    post = await war.declare()
    preview = (await war.ann.click(post, "Order by touch")).message
    form = (await war.ann.select(preview, ["rename"], menu=2)).form
    first, second, *rest = form.values[1].splitlines()
    assert "own line" in (await war.ann.submit(form, "", "Swift")).text
    form = (await war.ann.select(preview, ["rename"], menu=2)).form
    await war.ann.submit(form, "Sea Wolves", "\n".join(["Swift", "Slow", *rest]))
    assert f"{first} is now called Swift" in preview.text
    form = (await war.ann.select(preview, ["rename"], menu=2)).form
    assert form.values == ["Sea Wolves", "\n".join(["Swift", "Slow", *rest])]
    await war.ann.submit(form, "Sea Wolves", "\n".join(["Swift", second, *rest]))
    assert "Slow" not in preview.text
    await war.season("A1 hold", "rename B1 to Home Fleet", "C1 hold")
    assert not war.told("Swift") and not war.told("Home Fleet")
    squadrons = (await war.ann.click(war.last, "Squadrons")).text
    assert all(name in squadrons for name in ("Sea Wolves", "Swift", second))
    said = await war.says(war.bob, "campaign orders", text="home fleet sail Lantern")
    assert "B1 Home Fleet (7 ships) sails from Amberhold to Lantern" in said
