"""The opening post and the score line say what ends the battle."""

import pytest

from tests.bot.features.battles.test_archive import concede

POINTS = "cost the enemy over half its points (lost: "
HONOURS = "take three fifths of the enemy's honours ("
UNITS = "sink more units than you lose, including the flagship or a third of the fleet ("


@pytest.mark.parametrize(
    ("ruleset", "scenario", "options", "terms"),
    [
        ("ancient", "first-blood", "", POINTS + "Athens 0 of "),
        ("ancient", "convoy", "", "or as Rhodes bring 3 of 5 cargoes home"),
        ("medieval", "svolder", "", POINTS + "Norway 0 of "),
        ("trierarch", "chios", "", UNITS + "5 for Pergamum, 5 for Macedon)"),
        ("manowar", "scrap-iron", "", HONOURS + "19.2 for Dwarfs, 15.6 for Orcs)"),
        ("manowar", "scrap-iron", "victory=wipeout", "leave the enemy no crewed ship"),
        ("manowar", "toll-of-the-narrows", "deploy=players", "(7.2 for Empire, 7.2 for Bretonnia)"),
    ],
)
async def test_the_terms_are_given_until_the_end(no_maps, club, ruleset, scenario, options, terms):
    options = f"limit=9 {options}"
    await club.ask(club.ann, "battle new", ruleset=ruleset, scenario=scenario, options=options)
    await club.ask(club.bob, "battle join")
    opening = await club.post(0)
    (told,) = (line for line in opening.content.split("\n") if line.startswith("To win: "))
    assert terms in told and told.endswith(", or lead after turn 9.") and len(told) < 160
    score = (await club.ask(club.cat, "roster")).text.split("\n")[-1]
    assert score.startswith("Score: ") and score.endswith(told)
    await concede(club, club.bob)
    assert "To win" not in (await club.ask(club.cat, "roster")).text


async def test_each_turns_post_has_them_in_its_score_line(no_maps, club):
    await club.ask(club.ann, "battle new", ruleset="manowar")
    await club.ask(club.bob, "battle join")
    await club.post(0)
    assert (
        "Score: Empire **0** · Bretonnia **0**. To win: take three fifths of the enemy's honours "
        "(7.2 for Empire, 7.2 for Bretonnia), or lead after turn 15."
    ) in (await club.play(1, "all hold", "all hold")).content.split("\n")
