import pytest

from rules.campaign import battles
from rules.campaign.battles import Report
from rules.campaign.game import CAMPAIGN, REPORT
from rules.errors import Refusal
from tests.rules.campaign.war import Trial, clash


def test_6_1_a_galley_keeps_her_lost_crew_and_oars():
    trial = clash()
    ships = trial.table()
    ships["A1"].crew, ships["A1"].swiped, ships["A2"].crew, ships["B1"].fate = 12, 2, 0, "sunk"
    again = {ship.name: ship for ship in trial.leaves(ships).season().table().values()}
    # Both have since become seasoned, which adds 2.
    assert (again["Kab"].crew, again["Kab"].swiped, again["Kac"].crew) == (12 + 2, 1, 5 + 2)
    assert (
        trial.names("B") == ["Kaf"]
        and "sunk at Glass Sea" in trial.war.factions["B"].lost[0].history[0]
    )


def test_6_1_a_cog_keeps_her_sectors_and_one_that_was_sinking_is_lost():
    trial = clash("medieval", "cog")
    ships = trial.table()
    ships["A2"].lost, ships["A2"].crew, ships["B1"].founders = {"bow": 4, "mast": 10}, 20, 9
    again = trial.leaves(ships).season().table()
    assert (again["A2"].name, again["A2"].lost) == ("Kac", {"bow": 4, "mast": 9})
    assert (again["A2"].crew, again["A2"].complement, trial.names("B")) == (23, 33, ["Kaf"])


def test_6_1_a_beaten_unit_is_shaken_unless_it_withdrew():
    trial = clash("trierarch", "rammers")
    ships = trial.table()
    ships["B2"].fate = "withdrawn"
    trial.leaves(ships, "A").season(A="A1 sail Crown Isle", B="B1 sail Crown Isle")
    assert {s.name: s.quality for s in trial.table().values()} == {
        "Kab": 1,
        "Kac": 1,
        "Kad": 0,
        "Kaf": 1,
    }


def test_6_1_a_warship_keeps_her_lost_boxes_but_gets_a_jury_mast():
    trial = clash("manowar", "wolfship")
    ships = trial.table()
    ships["A2"].damage, ships["A2"].holes, ships["A2"].crew = (2, 2, 0, 1, 0), 2, 0
    again = trial.leaves(ships).season().table()["A2"]
    assert (again.damage, again.holes, again.crew) == ((1, 2, 0, 1, 0), 2, 1)


def test_6_2_a_prize_changes_sides_unless_her_own_side_won():
    trial = clash()
    trial["B1"].ships[0].battles = 5
    trial.ends("A", Kab="taken", Kad="taken", hurt=["Kad"])
    assert (trial.names("A"), trial.names("B")) == (["Kab", "Kac", "Kad"], ["Kaf"])
    prize = trial["A1"].ships[-1]
    assert (prize.battles, prize.wear.percent, prize.history) == (
        0,
        30,
        ["Season 1: taken by {A}."],
    )


def test_6_2_in_a_draw_both_keep_their_prizes_even_with_nothing_else_left():
    trial = clash().ends(None, Kab="taken", Kac="sunk", Kad="taken", Kaf="sunk")
    assert (trial.names("A"), trial.names("B")) == (["Kad"], ["Kab"])


def test_6_3_crews_are_seasoned_after_one_battle_and_veteran_after_three():
    trial, crews = clash(), []
    for _ in range(4):
        crews.append(trial.table()["A1"].crew)
        trial.ends(None).season()
    assert crews == [20, 22, 22, 24]


def test_6_3_a_warships_experience_is_cards():
    trial = clash("manowar", "greatship")
    trial["A1"].ships[0].battles, trial["A1"].ships[1].battles = 1, 3
    cards = [ship.cards for ship in trial.table().values()]
    assert cards == [("master gunner",), ("master gunner", "veteran boarders"), (), ()]


def test_6_4_the_beaten_get_away_on_two_or_on_four_if_damaged():
    assert clash().ends("A", [2, 4], hurt=["Kaf"]).names("B") == ["Kad", "Kaf"]
    assert clash().ends("A", [1, 3], hurt=["Kaf"]).names("A") == ["Kab", "Kac", "Kad", "Kaf"]


def test_6_4_a_ship_that_withdrew_is_safe():
    assert clash().ends("A", [1, 1], hurt=["Kad"], Kad="withdrawn").names("B") == ["Kad"]


def test_6_5_the_beaten_fall_back_to_their_nearest_port():
    assert clash(owns={"Old Mole": "B"}).ends("A")["B1"].at == "Old Mole"
    assert clash().ends("A")["B1"].at == "Amberhold"
    at_home = Trial(owns={"Pearl Cay": "A"}, A1="Highmark 2", B1="Highmark 4")
    assert at_home.season(B="B1 blockade").ends("B")["A1"].at == "Highmark"
    assert "Highmark" in at_home.board.blockades


def test_6_5_on_a_lane_the_victor_goes_on_and_after_a_draw_neither():
    for winner, places in (("A", ["Crown Isle", "Amberhold"]), (None, ["Smokeholm", "Crown Isle"])):
        trial = Trial(A1="Smokeholm 2", B1="Crown Isle 2")
        trial.season(A="A1 to Crown Isle", B="B1 to Smokeholm").ends(winner)
        assert [trial["A1"].at, trial["B1"].at] == places


def test_a_battle_cannot_be_reported_twice():
    trial = clash(A2="Lantern 2", C1="Lantern 2")
    report = {REPORT: Report(battle=1, winner="A", how="by post", ships={}).model_dump_json()}
    with pytest.raises(Refusal, match="not being fought"):
        trial.step(report).step(report)


def test_7_1_laurels_come_from_battles_and_contested_ports():
    trial = clash(owns={"Crown Isle": "C", "Lantern": "C"}).ends("B")
    assert trial.board.laurels == {"A": 0, "B": 2, "C": 5}


def test_7_2_three_quarters_of_the_ports_win_at_once():
    # They are worth 15 in all, and these 11.
    ports = ["Crown Isle", "Lantern", "Old Mole", "Pearl Cay", "Saltgate", "Redwater"]
    trial = Trial(owns=dict.fromkeys(ports, "C"), C1="Gullhaven 2")
    assert trial.season().board.result is None
    assert trial.season(C="C1 sail Wrack End").board.result.winner == "C"


def test_7_3_the_most_laurels_win_and_then_the_stronger_fleet():
    trial = Trial(seasons=2, A1="Smokeholm 2", B1="Amberhold 9").season()
    assert trial.board.result is None and trial.season().board.result.winner == "A"
    assert Trial(seasons=1, A1="Highmark 1", B1="Amberhold 2").season().board.result.winner == "B"
    assert Trial(seasons=1).season().board.result.winner is None


def test_7_4_a_faction_that_concedes_is_paid_off_after_the_battles():
    trial = clash(owns={"Lantern": "C"}, C1="Lantern 1")
    trial.war, _ = CAMPAIGN.concede(trial.war, "C")
    assert trial.names("C") and list(CAMPAIGN.owes(trial.war)) == ["A", "B"]
    assert not trial.ends("A").names("C") and not trial.board.ports_of("C")
    assert CAMPAIGN.result(CAMPAIGN.concede(trial.war, "A")[0]).winner == "B"


def test_a_game_master_can_correct_gold_laurels_and_ports():
    trial = Trial(gold=5)
    war, _ = CAMPAIGN.correct(
        trial.war, trial.book, "A gold -9; Maravel laurels +2; lantern owner=A"
    )
    assert (war.factions["A"].gold, war.board.laurels["B"], war.board.owners["Lantern"]) == (
        0,
        2,
        "A",
    )
    for bad, why in (("A gold 5", "cannot read"), ("Highmark owner=B", "no contested port")):
        with pytest.raises(Refusal, match=why):
            CAMPAIGN.correct(trial.war, trial.book, bad)


def test_a_correction_that_overdraws_tells_what_was_really_taken():
    trial = Trial(gold=5)
    _, events = CAMPAIGN.correct(trial.war, trial.book, "A gold -9")
    assert events[0].text.endswith(": -5 gold.")


def test_6_1_a_flagships_extra_men_do_not_hide_her_losses():
    trial = clash("medieval", "cog")
    ships = trial.table()
    ships["A1"].crew -= 7
    report = battles.report(
        trial.war, trial.book, trial.board.battles[0], ships.values(), None, "by post"
    )
    assert (ships["A1"].rank, report.ships["Kab"].wear.lost) == ("flagship", {"crew": 7})


def test_7_1_a_badly_placed_home_is_given_its_handicap_every_season():
    trial = Trial()
    theatre = trial.book.theatre.model_copy(update={"handicaps": {3: (0, 2, 1)}})
    trial.book = trial.book.model_copy(update={"theatre": theatre})
    assert trial.season().season().board.laurels == {"A": 0, "B": 4, "C": 2}
