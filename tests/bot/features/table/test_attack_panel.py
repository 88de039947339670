"""The attack panel, walked by taps. As on a phone, a menu counts as two."""

import asyncio

import pytest

from rules.sheets.sheet import all_sheet_rules

EMPIRE = "greatship; 3x wargalley; 3x wargalley; 3x wolfship"
BRETONNIA = 'galleon "Merle"; 3x corsair; 3x corsair; 3x buccaneer'


class Thumb:
    """One player's panel, and the taps that they have spent on it."""

    def __init__(self, member):
        self.member, self.taps, self.panel, self.result = member, 0, None, None

    async def open(self, under):
        self.taps += 1
        self.panel = (await self.member.click(under, "Attack")).message
        assert self.panel.ephemeral
        return self

    @property
    def labels(self):
        return list(self.panel.buttons)

    async def tap(self, start):
        self.taps += 1
        label = next(each for each in self.labels if each.removeprefix("🎲 ").startswith(start))
        return await self._follow(await self.member.click(self.panel, label))

    async def pick(self, menu, *values):
        self.taps += 1 + len(values)
        return await self._follow(await self.member.select(self.panel, list(values), menu=menu))

    async def type(self, faces):
        form = (await self.member.click(self.panel, "Type them")).form
        return await self._follow(await self.member.submit(form, faces))

    async def _follow(self, reply):
        if not reply.ephemeral:
            await reply.interaction.server.until(lambda: self.panel.deleted)
            self.result, self.panel = reply.messages
        return reply.message


async def begin(club, game, ships, enemy, alone=False):
    sheet = await club.ann.command(club.channel, "sheet new", game=game, ships=ships, enemy=enemy)
    if not alone:
        await club.bob.click(sheet, "Join")
    return sheet


async def history(club):
    return (await club.ann.command(club.channel, "sheet history")).text.count("\n- ")


async def test_a_first_attack_takes_six_taps_and_the_next_on_that_target_two(club):
    ann = await Thumb(club.ann).open(await begin(club, "manowar", "2x greatship", BRETONNIA))
    await ann.pick(1, "B1")
    assert ann.labels[:5] == ["Port 3", "Starboard 3", "Fore 2", "Aft 2", "Board"]
    await ann.tap("Starboard")
    await ann.tap("Aim low")
    assert "Long 9″: damages her" in ann.panel.text
    await ann.tap("Long")
    assert ann.taps == 6 and not ann.result.ephemeral and ann.result.text.startswith("## ")
    assert "A2" in ann.panel.text
    await ann.tap("Fore")
    await ann.tap("Long")
    assert ann.taps == 6 + 2
    assert "fires 2 cannon at B1 Merle (long 9″, aim low)" in ann.result.text


async def test_any_squadron_fires_as_one_attack_in_six_taps(club):
    ann = await Thumb(club.ann).open(await begin(club, "manowar", EMPIRE, BRETONNIA))
    await ann.pick(0, "A5,A6,A7")
    await ann.pick(1, "B1")
    await ann.tap("Close")
    assert ann.taps == 6 and "A5-A7 fire 3 cannon at B1" in ann.result.text
    assert await history(club) == 1


async def test_a_turn_of_twenty_ships_takes_sixty_taps_at_most(club):
    """Each unit takes a new target, and taps its weapon, whether or not that is needed."""
    sheet, taps = await begin(club, "manowar", EMPIRE, BRETONNIA), 0
    for player, targets in ((club.ann, "B1 B2 B5 B8"), (club.bob, "A1 A2 A5 A8")):
        thumb = await Thumb(player).open(sheet)
        for target in targets.split():
            await thumb.pick(1, target)
            await thumb.tap(thumb.labels[0])
            if "Aim low" in thumb.labels:
                await thumb.tap("Aim low")
            await thumb.tap(next(e for e in reversed(thumb.labels) if "🎲" in e)[2:])
        assert "No ship of yours is still to attack" in thumb.panel.text
        taps += thumb.taps
    assert "End of turn 1" in (await club.bob.click(thumb.panel, "End turn 1")).text
    assert await history(club) == 8 + 1 and taps + 1 <= 60


async def test_real_dice_are_called_for_and_taken_a_handful_at_a_time(club):
    ann = await Thumb(club.ann).open(await begin(club, "manowar", "3x wargalley", "galleon"))
    await ann.tap("Own dice")
    assert "3 dice for locations" in (await ann.tap("Medium")).text
    assert "has no 7" in (await ann.type("4 7 1")).text
    assert "2 dice" in (await ann.type("451")).text and await history(club) == 0
    await ann.tap("1")
    await ann.tap("6")
    assert ann.result.text.startswith("## B1") and "Location: 4, 5, 1" in ann.result.text
    assert await history(club) == 1


async def test_a_double_tap_rolls_once(club):
    ann = await Thumb(club.ann).open(await begin(club, "gladiator", "Flamma", "Priscus"))
    await ann.pick(0, "B1")
    both = await asyncio.gather(*(club.ann.click(ann.panel, "🎲 Roll") for _ in range(2)))
    assert sorted(each.ephemeral for each in both) == [False, True]


async def test_a_ship_that_has_sunk_since_the_panel_was_drawn_is_not_attacked(club):
    ann = await Thumb(club.ann).open(await begin(club, "ancient", "trireme", "3x trireme"))
    await ann.pick(1, "B2")
    await club.bob.command(club.channel, "sheet correct", ship="B2", changes="sunk")
    assert "Nothing was rolled" in (await ann.tap("Roll")).text
    assert await history(club) == 1


async def test_the_panel_remembers_and_only_the_players_may_open_it(club):
    sheet = await begin(club, "manowar", EMPIRE, BRETONNIA, alone=True)
    ann = await Thumb(club.ann).open(sheet)
    await ann.pick(1, "B1")
    await ann.tap("Long")
    assert "**A2-A4** → **B1 Merle**" in (await ann.open(ann.result)).panel.text
    ended = await club.ann.click(sheet, "End turn 1")
    assert "**A1 " in (await ann.open(ended)).panel.text
    assert "Only its players" in (await club.bob.click(ended, "Attack")).text


async def test_every_ship_of_a_hundred_can_be_picked(club):
    ann = await Thumb(club.ann).open(await begin(club, "ancient", "50x trireme", "50x bireme"))
    for menu, code in ((0, "A50"), (1, "B50")):
        await ann.pick(menu, "more")
        await ann.pick(menu, "more")
        await ann.pick(menu, code)
    await ann.pick(0, "several")
    await ann.pick(0, "A49", "A50")
    await ann.tap("Roll")
    assert "A49 and A50 ram B50" in ann.result.text


@pytest.mark.parametrize("game", all_sheet_rules())
async def test_two_turns_of_any_game_are_played_by_taps_alone(club, game):
    example = all_sheet_rules()[game].example
    sheet, ann = await begin(club, game, example, example, alone=True), Thumb(club.ann)
    for turn in (1, 2):
        await ann.open(sheet)
        for _ in range(2):
            if "Pick the target" in ann.panel.text:
                await ann.pick(
                    len(ann.panel.selects) - 1, ann.panel.selects[-1]["options"][0]["value"]
                )
            if rolls := [each for each in ann.labels if "🎲" in each]:
                assert "%" in ann.panel.text
                assert (await ann.tap(rolls[0][2:])).text.startswith("## ")
        await club.ann.click(sheet, f"End turn {turn}")
        sheet = await club.sheet(f"turn {turn + 1}", replacing=getattr(sheet, "message", sheet))
    assert ann.result


async def test_twenty_ships_that_each_attack_alone_take_sixty_taps_too(club):
    """Each pair of ships takes a new target, and every other ship another arc."""
    sheet, taps = await begin(club, "manowar", "10x greatship", "10x greatship"), 0
    for player, enemy in ((club.ann, "B"), (club.bob, "A")):
        thumb = await Thumb(player).open(sheet)
        for number in range(1, 11):
            if number % 2:
                await thumb.pick(1, f"{enemy}{number}")
                await thumb.tap(("Fore", "Aft")[number % 4 // 2])
            await thumb.tap("Long")
        taps += thumb.taps
    assert await history(club) == 20 and taps + 1 <= 60


async def test_a_grapple_leads_to_two_rounds_of_melee_and_no_more(club):
    sheet = await begin(club, "ancient", "2x quinquereme", "2x quinquereme", alone=True)
    await club.ann.command(club.channel, "sheet correct", ship="B2", changes="immobile-until=1")
    ann = await Thumb(club.ann).open(sheet)
    await ann.pick(1, "B2")
    await ann.tap("Grapple")
    for told in ("grapples B2", "fights B2", "fights B2"):
        assert told in (await ann.tap("Roll")).text
    assert "**A2 " in ann.panel.text
    await ann.tap("Skip")
    await ann.pick(0, "B2")
    await ann.pick(1, "A1")
    assert "✓ Melee" in ann.labels


async def test_after_the_rams_it_goes_round_the_fleet_again_for_the_shooting(club):
    ann = await Thumb(club.ann).open(await begin(club, "ancient", "2x trireme", "quinquereme"))
    await ann.tap("Oar swipe")
    for _ in range(2):
        await ann.tap("Roll")
    await ann.pick(0, "A1")
    await ann.tap("Shoot")
    for code in ("A1", "A2"):
        assert f"\n{code} " in (await ann.tap("Touching")).text and "shoots" in ann.result.text
    assert "End turn 1" in ann.labels


async def test_a_boarding_goes_on_from_its_result_and_an_empty_ship_is_taken(club):
    sheet = await begin(club, "manowar", "greatship", "wargalley")
    ann = await Thumb(club.ann).open(sheet)
    for label in ("Board", "Own dice", "On her stern"):
        await ann.tap(label)
    await ann.type("6 1")
    assert "loses 1 crew" in ann.result.text
    fought = await club.ann.click(ann.result, "Fight on")
    assert "attacker, defender" in fought.text
    await club.ann.submit((await club.ann.click(fought, "Type them")).form, "6 1")
    await ann.pick(0, "A1")
    await ann.tap("Take her")
    assert "takes her as a prize" in (await ann.tap("Roll")).text.split("\n")[0]


async def test_a_trierarch_combat_takes_what_stands_around_it(club):
    ann = await Thumb(club.ann).open(await begin(club, "trierarch", "3x rammers", "boarders"))
    await ann.pick(2, "defender-overlaps=1")
    await ann.pick(2, "defender-overlaps=1", "defender-overlaps=2")
    assert "−2 overlapped" in (await ann.tap("Already")).text
    assert not any(
        each["default"] for each in ann.panel.selects[-1]["options"] if "=" in each["value"]
    )


async def test_a_card_from_a_real_deck_is_named_and_not_rolled(club):
    ann = await Thumb(club.ann).open(await begin(club, "warship", "Hood", "Bismarck"))
    await ann.pick(0, "B1")
    assert "Which card" in (await ann.tap("Own dice")).text
    await ann.pick(1, "card=8")
    assert "8 hull damage" in (await ann.tap("Roll")).text


async def test_an_option_holds_for_one_attack_and_a_second_tap_turns_it_off(club):
    ann = await Thumb(club.ann).open(await begin(club, "predreadnought", "Mikasa", "Asahi"))
    await ann.pick(0, "B1")
    for taps, penetrates in ((1, True), (0, False), (2, False)):
        for _ in range(taps):
            await ann.tap("Penetrates")
        assert ("penetrates)" in (await ann.tap("Armour")).text) == penetrates
