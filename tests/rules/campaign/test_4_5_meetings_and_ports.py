from tests.rules.campaign.war import Trial, damaged


def test_4_1_squadrons_stop_and_fight_where_they_meet():
    trial = Trial(A1="Smokeholm 2", A2="Highmark 1", B1="Tern Rock 2")
    trial.season(A="A1 sail Wrack End; A2 sail Crown Isle", B="B1 sail Glass Sea")
    (battle,) = trial.board.open_battles
    assert battle.places == {"A": "Crown Isle", "B": "Crown Isle"}
    assert battle.ships == {"A": ["Kab", "Kac", "Kad"], "B": ["Kaf", "Kag"]}
    assert [ship.name for ship in trial.table().values()] == ["Kab", "Kac", "Kad", "Kaf", "Kag"]


def test_4_1_crossing_on_a_lane_is_a_meeting_and_following_is_not():
    trial = Trial(A1="Smokeholm 2", B1="Crown Isle 2").season(
        A="A1 to Crown Isle", B="B1 to Smokeholm"
    )
    assert trial.board.open_battles[0].title == "Battle between Smokeholm and Crown Isle"
    chase = Trial(A1="Smokeholm 2", B1="Crown Isle 2").season(
        A="A1 to Crown Isle", B="B1 to Tern Rock"
    )
    assert not chase.board.battles


def test_4_1_only_the_twenty_strongest_take_part():
    trial = Trial(A1="Glass Sea 21", B1="Glass Sea 10")
    trial["A1"].ships[0].wear = damaged(10)
    assert trial.season().board.battles[0].ships["A"] == trial.names("A")[1:]


def test_4_2_one_that_avoids_slips_away_on_a_three():
    for face, at, fought in ((3, "Tern Rock", 0), (2, "Crown Isle", 1)):
        trial = Trial(A1="Smokeholm 2", B1="Crown Isle 2")
        trial.season([face], A="A1 sail Tern Rock, avoid")
        assert (trial["A1"].at, len(trial.board.battles)) == (at, fought)


def test_4_2_no_die_is_needed_in_harbour_or_if_both_avoid():
    assert not Trial(A1="Highmark 2", B1="Highmark 2").season([1], A="A1 avoid").board.battles
    both = Trial(A1="Glass Sea 2", B1="Glass Sea 2").season([1, 1], A="A1 avoid", B="B1 avoid")
    assert not both.board.battles


def test_4_3_one_that_would_fight_has_its_battle_at_any_odds_but_a_draw_holds_nothing():
    trial = Trial(A1="Smokeholm 8", B1="Crown Isle 2").season(A="A1 to Crown Isle").ends(None)
    assert trial["B1"].at == "Amberhold" and trial.board.owners["Crown Isle"] == "A"
    trial = Trial(A1="Smokeholm 7", B1="Crown Isle 2").season(A="A1 to Crown Isle").ends(None)
    assert trial["B1"].at == "Crown Isle" and "Crown Isle" not in trial.board.owners


def test_4_3_one_that_is_caught_avoiding_at_four_to_one_is_driven_off():
    orders = {"A": "A1 to Wrack End", "B": "B1 avoid"}
    assert Trial(A1="Smokeholm 7", B1="Crown Isle 2").season([1], **orders).board.battles
    trial = Trial(A1="Smokeholm 8", B1="Crown Isle 2").season([1, 1, 2], **orders)
    assert not trial.board.battles and trial.board.laurels["A"] == 1
    assert (trial["A1"].at, len(trial["A1"].ships)) == ("Wrack End", 9)
    assert (trial["B1"].at, len(trial["B1"].ships)) == ("Amberhold", 1)


def test_4_4_of_three_the_two_strongest_fight_and_the_third_stands_off():
    trial = Trial(A1="Smokeholm 2", B1="Crown Isle 3", C1="Wrack End 4")
    trial.season(A="A1 sail Tern Rock", C="C1 sail Crown Isle")
    assert trial.board.battles[0].sides == {"A": "C", "B": "B"}
    assert trial["A1"].at == "Crown Isle" and "A1 must stand off" in trial.told("A")
    assert "Crown Isle" not in trial.ends("C").board.owners
    assert set(trial.season(A="A1 hold").board.open_battles[0].places) == {"A", "C"}


def test_5_1_home_pays_eight_and_a_port_three_times_its_worth():
    trial = Trial(owns={"Crown Isle": "A", "Lantern": "A"}, B1="Lantern 3")
    assert trial.season().gold("A") == 8 + 9 + 6
    assert trial.season(B="B1 blockade").gold("A") == 23 + 8 + 9


def test_5_2_ships_are_paid_for_at_once_and_launched_at_the_close():
    trial = Trial(gold=60, owns={"Lantern": "A"}, A1="Highmark 1")
    assert "2 ships a season" in trial.refusal("Lantern build 3 biremes").reason
    assert "3 ships a season" in trial.refusal("Highmark build 4 biremes").reason
    trial.season(A="Lantern build 2 triremes; Highmark build quadrireme")
    assert trial.gold("A") == 60 - 20 - 15 + 8 + 6
    assert [ship.design for ship in trial["A1"].ships] == ["trireme", "quadrireme"]
    assert (trial["A2"].at, len(trial["A2"].ships)) == ("Lantern", 2)
    assert "20 ships" in Trial(gold=60, A1="Highmark 20").refusal("build bireme").reason


def test_5_2_ships_on_the_slips_go_with_the_port():
    trial = Trial(gold=10, owns={"Lantern": "A"}, A1="Lantern 1", B1="Lantern 3")
    trial.season(A="Lantern build trireme", B="B1 blockade").ends("B")
    assert (len(trial.names("A")), len(trial.names("B"))) == (1, 4)


def test_5_3_repair_costs_half_the_share_damaged_and_mends_the_worst_first():
    trial = Trial(gold=5, A1="Highmark 3", A2="Glass Sea 1")
    for ship, percent in zip(trial.war.factions["A"].ships, (10, 70, 50, 50), strict=True):
        ship.wear = damaged(percent)
    assert trial.refusal("A2 repair").suggestion == "A2 sail Highmark"
    trial.season(A="A1 repair")
    assert [ship.wear.percent for ship in trial["A1"].ships] == [0, 0, 50]
    assert trial.gold("A") == 5 - 4 - 1 + 8


def test_5_4_a_free_port_goes_to_whoever_is_alone_there():
    trial = Trial(A1="Highmark 2", B1="Crown Isle 4", C1="Crown Isle 4")
    trial.season(A="A1 sail Saltgate via Pearl Cay").ends(None)
    assert trial.board.ports_of("A") == ["Highmark", "Saltgate"]
    assert "Crown Isle" not in trial.board.owners


def test_5_4_it_takes_a_ship_more_than_a_port_is_worth_to_win_or_blockade_it():
    trial = Trial(owns={"Lantern": "C"}, A1="Crown Isle 3", A2="Lantern 2", B1="Highmark 3")
    trial.season(A="A2 blockade", B="B1 blockade")
    assert "Crown Isle" not in trial.board.owners and not trial.board.blockades
    assert "4 ships to win or blockade Crown Isle" in trial.told("A") and not trial.told()
    assert trial.season(A="A2 sail Crown Isle").board.owners["Crown Isle"] == "A"


def test_5_5_a_blockade_stops_a_port_until_the_blockader_leaves():
    trial = Trial(gold=10, A1="Highmark 1", B1="Widow Sound 4")
    trial["A1"].ships[0].wear = damaged(50)
    trial.season(A="A1 avoid", B="B1 blockade Highmark")
    assert trial.gold("A") == 10 and "blockaded" in trial.refusal("build bireme").reason
    assert "blockaded" in trial.refusal("A1 repair").reason
    assert trial.season(B="B1 sail Widow Sound").gold("A") == 18


def test_5_6_a_port_falls_in_the_second_season_and_a_home_never():
    trial = Trial(owns={"Lantern": "A"}, A1="Lantern 1", B1="Lantern 3", C1="Highmark 4")
    trial.season(A="A1 avoid", B="B1 blockade", C="C1 blockade")
    assert trial.board.owners["Lantern"] == "A"
    assert (trial.season().board.owners["Lantern"], trial["A1"].at) == ("B", "Highmark")
    assert trial.season().board.owners["Highmark"] == "A"


def test_5_6_a_port_falls_at_once_to_one_who_beats_its_owner_there():
    trial = Trial(owns={"Lantern": "A"}, A1="Lantern 2", B1="Amberhold 3")
    assert trial.season(B="B1 blockade Lantern").ends("B").board.owners["Lantern"] == "B"
