import pytest

from rules.campaign.game import CAMPAIGN
from rules.campaign.theatre import theatres
from rules.campaign.view import Sighting
from rules.catalogue import rulesets
from rules.errors import Refusal
from tests.rules.campaign.war import Trial, clash, damaged, opening


@pytest.mark.parametrize("chart", ["aegean", "north-sea", "sundered-isles"])
def test_1_1_each_faction_has_its_home_and_the_other_ports_are_free(chart):
    assert 12 <= len(theatres()[chart].places) <= 24
    for count in range(2, 7):
        laid = opening(chart=chart, factions=count)
        assert sorted(laid.state.board.owners.values()) == list("ABCDEF"[:count])
        assert set(laid.book.contested.values()) == {1, 2, 3}
        assert not set(laid.book.contested) & set(laid.state.board.owners)


@pytest.mark.parametrize("game", rulesets())
def test_1_2_seventy_gold_buys_one_squadron_at_home(game):
    laid = opening(game, factions=6)
    for side, faction in laid.state.factions.items():
        (squadron,) = faction.squadrons.values()
        spent = sum(laid.book.designs[ship.design].price for ship in squadron.ships)
        assert (squadron.at, spent + faction.gold) == (laid.book.homes[side], 70)
        assert spent >= 60


def test_1_2_a_man_o_war_faction_builds_one_race():
    trial = Trial("manowar", gold=50)
    assert not trial.check("Highmark build wolfship").problems
    assert "only these: greatship" in trial.refusal("Highmark build hulk").reason


def test_1_3_ships_are_seen_within_one_lane_of_own_ships_and_ports():
    trial = Trial(A1="Wrack End 1", B1="Pearl Cay 2", B2="Saltgate 3", C1="Crown Isle 1")
    assert trial.view("A").sightings == (
        Sighting("B", "Pearl Cay", ("trireme",) * 2),
        Sighting("C", "Crown Isle", ("trireme",)),
    )
    assert trial.view(None).sightings == () and trial.view(None).faction is None


def test_1_3_no_secret_changes_what_an_enemy_or_the_public_gets():
    def seen(trial, orders):
        before = trial.view("A"), trial.view(None), CAMPAIGN.suggest(trial.view("A"), ["A"])
        trial.season(A="Highmark build trireme", B=orders)
        news = [event for event in trial.events if event.seen_by("A")]
        return before, news, trial.view("A"), trial.view(None)

    plain = Trial(gold=30, A1="Highmark 2", B1="Widow Sound 2", B2="The Races 2")
    other = Trial(
        gold=30, A1="Highmark 2", B3="Widow Sound 1", B4="Widow Sound 1", B1="Glass Sea 5"
    )
    other.war.factions["B"].gold, other["B3"].ships[0].wear = 99, damaged(50)
    other["B4"].ships[0].battles, other["B4"].ships[0].name = 4, "Renamed"
    assert seen(plain, "") == seen(other, "B3 avoid; B1 sail Amberhold; Amberhold build 3 biremes")


def test_2_1_the_season_closes_only_after_its_last_battle():
    trial = clash(C1="Old Mole 3")
    assert (trial.board.season, trial.gold("C"), trial.board.ports_of("C")) == (1, 0, ["Gullhaven"])
    trial.ends(None)
    assert (trial.board.season, trial.gold("C"), trial.board.owners["Old Mole"]) == (2, 8 + 6, "C")


def test_2_2_a_voyage_and_a_stance_last_until_changed():
    trial = Trial(A1="Highmark 1").season(A="A1 sail Redwater, avoid")
    assert trial["A1"].at != "Redwater"
    assert (trial.season()["A1"].at, trial["A1"].stance) == ("Redwater", "avoid")
    halfway = trial.season(A="A1 sail Highmark")["A1"].at
    assert trial.season(A="A1 hold").season()["A1"].at == halfway


def test_2_3_repairs_are_paid_first_and_what_is_left_over_lapses():
    trial = Trial(gold=21, A1="Highmark 1")
    trial["A1"].ships[0].wear = damaged(40)
    trial.season(A="Highmark build 2 triremes; A1 repair")
    assert (len(trial.names("A")), trial.gold("A")) == (2, 21 - 2 - 10 + 8)
    assert "does not build 1 trireme: the gold has run out" in trial.told("A")
    assert "“A7 hold” lapses" in trial.step({"A": "A7 hold"}).told("A")


def test_2_4_all_may_write_during_a_battle_and_they_count_on_their_pay():
    trial = clash(gold=3, C1="Gullhaven 1")
    assert list(CAMPAIGN.owes(trial.war)) == ["A", "B", "C"]
    assert not trial.check("Gullhaven build trireme", "C").problems
    assert "you have 11" in trial.refusal("Gullhaven build quadrireme", "C").reason
    with pytest.raises(Refusal, match="last season"):
        clash(seasons=1).check("Gullhaven build bireme", "C")


def test_3_1_two_lanes_a_season_by_the_way_chosen():
    trial = Trial(owns={"Smokeholm": "B"}, A1="Highmark 1", A2="Highmark 1")
    trial.season(A="A1 sail Wrack End via Smokeholm; A2 to Saltgate via Widow Sound")
    assert (trial["A1"].at, trial["A2"].at) == ("Crown Isle", "Saltgate")
    assert "A1 sails from Highmark to Crown Isle, by way of Smokeholm" in trial.told("A")


def test_3_2_a_squadron_that_avoids_takes_no_port():
    trial = Trial(A1="Pearl Cay 3").season(A="A1 avoid")
    assert "Pearl Cay" not in trial.board.owners
    assert trial.season(A="A1 fight").board.owners["Pearl Cay"] == "A"


def test_3_3_a_split_takes_the_weakest_or_those_named():
    trial = Trial(owns={"Smokeholm": "B"}, A1="Highmark 5")
    trial["A1"].ships[1].wear = damaged(50)
    trial.season(A="Kad, Kaf split to Smokeholm; A1 split 1 to Pearl Cay, avoid")
    found = {code: [ship.name for ship in trial[code].ships] for code in ("A1", "A2", "A3")}
    assert found == {"A1": ["Kab", "Kag"], "A2": ["Kad", "Kaf"], "A3": ["Kac"]}
    assert (trial["A2"].blockade, trial["A3"].at, trial["A3"].stance) == (
        "Smokeholm",
        "Pearl Cay",
        "avoid",
    )
    crowded = Trial(**{f"A{n}": "Highmark 2" for n in range(1, 9)})
    assert "8 squadrons" in crowded.refusal("A1 split 1 to Pearl Cay").reason


def test_3_4_a_merge_is_made_at_once_or_where_the_two_end():
    trial = Trial(A1="Highmark 1", A2="Highmark 1", A3="Wrack End 1", A4="Lantern 1")
    trial.season(A="A1 sail Crown Isle; A2, A3 merge A1; A4 hold, merge A1")
    assert list(trial.war.factions["A"].squadrons) == ["A1", "A4"]
    assert (trial["A1"].at, len(trial["A1"].ships)) == ("Crown Isle", 3)


def test_3_4_two_that_join_each_other_make_one():
    trial = Trial(A1="Highmark 1", A2="Highmark 2").season(A="A1 merge A2; A2 merge A1")
    assert [len(each.ships) for each in trial.war.squadrons()] == [3]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a1 go to crown isle", "A1 sail Crown Isle"),
        ("sail A1 to the Glass Sea", "A1 sail Glass Sea"),
        ("A1 sail The Races A2 avoid", "A1 sail The Races\nA2 avoid"),
        ("all avoid", "A1 avoid\nA2 avoid"),
        ("A1 sail Highmark Highmark build a bireme", "A1 sail Highmark\nHighmark build bireme"),
        ("build 2 triremes", "Highmark build 2 trireme"),
        ("Build 2x corvus ships at highmark", "Highmark build 2 corvus ship"),
        ("A2 blockade, fight", "A2 blockade, fight"),
        ("A1 attack Lantern via Saltgate", "A1 blockade Lantern, via Saltgate"),
        ("A1 detach 2 ships to Lantern", "A1 split 2 to Lantern"),
        ("A1 hold; A1 clear", ""),
    ],
)
def test_orders_are_read_as_people_type_them(typed, meant):
    trial = Trial(gold=50, A1="Highmark 3", A2="Pearl Cay 1")
    checked = trial.check(typed)
    assert (checked.draft, checked.problems) == (meant, ())
    assert trial.check(meant).draft == trial.check("", draft=meant).draft == meant


@pytest.mark.parametrize(
    ("typed", "reason", "suggestion"),
    [
        ("A1 sail Lantren", "Did you mean Lantern?", "A1 sail Lantern"),
        ("A1 sail Crown", "Did you mean Crown Isle?", "A1 sail Crown Isle"),
        ("A1 sail Atlantis", "no place called “Atlantis”", ""),
        ("A1 Lantern", "Lantern is a place", "A1 sail Lantern"),
        ("A1 Highmark", "Highmark is a place", "A1 sail Highmark"),
        ("B1 hold", "no squadron B1 of yours", ""),
        ("A9 hold", "no squadron A9 of yours", ""),
        ("A1 blockade Glass Sea", "open sea", "A1 sail Glass Sea"),
        ("A1 build trireme", "A1 is not a port", "Highmark build trireme"),
        ("Highmark build 3 triremes", "costs 30 gold, and you have 25", "Highmark build 2 trireme"),
        ("Highmark build 0 triremes", "from 1 up", "Highmark build 2 bireme"),
        ("Highmark build trirem", "Did you mean trireme?", "Highmark build trireme"),
        ("Kab sail Lantern", "Kab sails with A1", "Kab split to Lantern"),
        ("A1 split 3 to Lantern", "can spare 2 ships", "A1 split 2 to Lantern"),
        ("A1 merge Highmark", "not a squadron of yours", ""),
        ("Lantern hold", "not a squadron of yours", ""),
        ("A1 repair", "no damage", ""),
    ],
)
def test_a_bad_order_is_explained_and_mended(typed, reason, suggestion):
    problem = Trial(gold=25, A1="Highmark 3", B1="Highmark 1").refusal(typed)
    assert reason in problem.reason and problem.suggestion == suggestion


def test_3_1_home_is_a_place():
    assert Trial(A1="Lantern 2").check("A1 sail home").draft == "A1 sail Highmark"
