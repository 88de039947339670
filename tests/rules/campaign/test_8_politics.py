"""Rule 8, by typed orders. Homes: A Highmark, B Amberhold, C Gullhaven."""

import pytest

from rules.campaign import battles
from rules.campaign.display import choices, news
from rules.campaign.display.news import Chapter
from rules.campaign.display.preview import preview
from rules.campaign.game import CAMPAIGN
from rules.campaign.state import Pact
from rules.campaign.view import view_of
from tests.rules.campaign.selfplay import audit, madman, play
from tests.rules.campaign.war import Trial, damaged, opening


def bound(kind, sides="AB", **more):
    trial = Trial(**more)
    trial.board.pacts.append(Pact(kind=kind, sides=tuple(sides), since=1))
    return trial


def pacts(trial):
    return {"".join(pact.sides): pact.kind for pact in trial.board.pacts}


def test_8_1_an_offer_is_told_to_one_faction_and_stands_for_two_seasons():
    trial = Trial().season(A="offer truce to B")
    assert "{A} offers {B} a truce." in trial.told("B") and "truce" not in trial.told("C")
    assert not pacts(trial)
    assert pacts(trial.season(B="offer truce to A")) == {"AB": "truce"}
    assert "{A} and {B} make a truce." in trial.told()
    late = Trial().season(A="offer truce to B").season()
    assert "has not taken up" in late.told("A")
    assert not pacts(late.season(B="offer truce to A"))


def test_8_1_offers_that_differ_make_a_truce_and_the_alliance_can_follow():
    trial = Trial().season(A="offer alliance to B", B="offer truce to A")
    assert pacts(trial) == {"AB": "truce"}
    assert pacts(trial.season(B="accept")) == {"AB": "alliance"}


def test_8_2_fleets_pass_under_a_truce_from_the_season_that_it_is_made():
    trial = Trial(A1="Crown Isle 3", B1="Glass Sea 3")
    trial.season(A="offer truce to B; A1 sail Glass Sea", B="offer truce to A; B1 sail Crown Isle")
    assert not trial.board.battles
    assert (trial["A1"].at, trial["B1"].at) == ("Glass Sea", "Crown Isle")


def test_8_2_a_truce_lifts_a_blockade():
    trial = Trial(owns={"Lantern": "B"}, A1="Lantern 4").season(A="A1 blockade")
    assert "Lantern" in trial.board.blockades
    trial.season(A="offer truce to B", B="offer truce to A")
    assert not trial.board.blockades and trial.board.owners["Lantern"] == "B"


@pytest.mark.parametrize(
    ("theirs", "lead", "owner"), [(3, 1, "A"), (4, 1, "B"), (4, 0, "A"), (5, 0, "B")]
)
def test_8_2_a_port_that_both_claim_goes_to_the_stronger(theirs, lead, owner):
    trial = bound("truce", A1="Lantern 4", B1=f"Lantern {theirs}")
    trial.board.laurels["A"] = lead
    assert trial.season().board.owners.get("Lantern") == owner


@pytest.mark.parametrize(("kind", "shares"), [("truce", False), ("alliance", True)])
def test_8_3_only_allies_share_sight_and_ports(kind, shares):
    trial = bound(kind, gold=9, owns={"Lantern": "B"}, A1="Lantern 1", B1="Gullhaven 1")
    trial.war.factions["C"].form("Gullhaven", Trial(A1="Lantern 2")["A1"].ships)
    trial["A1"].ships[0].wear = damaged(40)
    assert any(each.side == "C" for each in trial.view("A").sightings) == shares
    assert (not trial.check("A1 repair").problems) == shares
    if shares:
        assert not trial.season(A="A1 repair", C="C1 avoid")["A1"].ships[0].wear.percent


def test_8_3_a_second_alliance_is_a_truce():
    trial = bound("alliance").season(A="offer alliance to C", C="offer alliance to A")
    assert pacts(trial) == {"AB": "alliance", "AC": "truce"}


def allied_battle(**more):
    fleets = {"A1": "Glass Sea 2", "B1": "Glass Sea 3", "C1": "Glass Sea 1"}
    return bound("alliance", "AC", **fleets | more)


def test_8_4_allies_fight_as_one_side_and_share_the_laurels_and_prizes():
    trial = allied_battle().season()
    (battle,) = trial.board.battles
    assert battles.commands(battle) == {
        **{"A1": "A", "A2": "A", "A3": "C"},
        **{"B1": "B", "B2": "B", "B3": "B"},
    }
    assert list(trial.table()) == list(battles.commands(battle))
    trial.ends("A", Kad="taken", Kaf="taken", Kag="sunk", Kab="sunk")
    assert trial.board.laurels == {"A": 2, "B": 0, "C": 2}
    assert (trial.names("A"), trial.names("C")) == (["Kac", "Kad"], ["Kah", "Kaf"])


def test_8_4_an_ally_that_comes_later_joins_in_unless_it_has_a_truce_with_the_enemy():
    orders = {"A": "A1 sail Crown Isle", "B": "B1 sail Crown Isle", "C": "C1 sail Crown Isle"}
    far = opening().book.theatre.distances("Crown Isle")
    fleets = {"A1": "Crown Isle 2", "B1": "Crown Isle 3"}
    fleets["C1"] = f"{next(place for place in far if far[place] == 2)} 2"
    trial = allied_battle(**fleets).season(**orders)
    assert trial.board.battles[0].teams == {"A": ["A", "C"], "B": ["B"]}
    trial = allied_battle(**fleets)
    trial.board.pacts.append(Pact(kind="truce", sides=("B", "C"), since=1))
    assert trial.season(**orders).board.battles[0].teams == {"A": ["A"], "B": ["B"]}


def test_8_5_a_gift_is_secret_and_is_paid_before_the_yards():
    trial = Trial(gold=15).season(A="give 10 gold to B; build trireme")
    assert [trial.gold(side) for side in "ABC"] == [5 + 8, 25 + 8, 15 + 8]
    assert not trial.names("A") and "{A} gives {B} 10 gold." in trial.told("B")
    assert "gives" not in trial.told("C")


def test_8_5_gifts_go_as_far_as_the_gold_does():
    trial = Trial(gold=15).season(A="give 10 gold to B; give 10 gold to C")
    assert [trial.gold(side) - 8 for side in "ABC"] == [0, 25, 20]
    assert "5 gold is not given to {C}" in trial.told("A")


def test_8_6_a_ceded_port_pays_its_new_holder_unless_it_is_blockaded_first():
    trial = Trial(owns={"Lantern": "A"}).season(A="cede Lantern to B")
    worth = trial.book.contested["Lantern"]
    assert trial.board.owners["Lantern"] == "B" and "cedes Lantern" in trial.told()
    assert (trial.gold("B"), trial.board.laurels["B"]) == (8 + 3 * worth, worth)
    trial = Trial(owns={"Lantern": "A"}, C1="Lantern 4")
    trial.season(A="cede Lantern to B", C="C1 blockade")
    assert trial.board.owners["Lantern"] == "A" and "ceded" not in trial.told("B")


def test_8_7_notice_is_free_and_keeps_the_peace_for_a_season():
    trial = bound("truce", A1="Glass Sea 2", B1="Glass Sea 2").season(A="break with B")
    assert "gives notice" in trial.told() and not trial.board.battles and not pacts(trial)
    assert trial.season().board.open_battles


@pytest.mark.parametrize(("had", "left"), [(9, 5), (3, 0)])
def test_8_7_a_betrayal_costs_laurels_and_the_fleets_fight_at_once(had, left):
    trial = bound("alliance", A1="Glass Sea 2", B1="Glass Sea 2")
    trial.board.laurels["A"] = had
    trial.season(A="break with B now")
    assert trial.board.open_battles and trial.board.laurels["A"] == left


@pytest.mark.parametrize(
    ("winner", "laurels"), [("A", {"A": 9, "B": 4, "C": 5}), ("B", {"A": 4, "B": 12, "C": 0})]
)
def test_8_8_a_beaten_leader_pays_each_victor(winner, laurels):
    trial = allied_battle()
    trial.board.laurels |= {"A": 4, "B": 10}
    assert "3 laurels at stake" in trial.season().told()
    before = Chapter(trial.board, [])
    assert trial.ends(winner).board.laurels == laurels
    told = " ".join(news.laurels(trial.book, [before, Chapter(trial.board, trial.events)]))
    assert "correction" not in told and ("{B} 4 (-6 leader's stake)" in told) == (winner == "A")


def test_8_8_the_stake_is_half_of_a_long_lead():
    trial = Trial(A1="Glass Sea 2", B1="Glass Sea 2")
    trial.board.laurels |= {"A": 1, "B": 20, "C": 5}
    assert trial.season().ends("A").board.laurels == {"A": 1 + 2 + 7, "B": 13, "C": 5}


def test_a_campaign_from_before_politics_has_none():
    trial = Trial(A1="Glass Sea 2", B1="Glass Sea 2")
    figures = trial.book.figures.model_dump(
        exclude={"betrayal": True, "victory": {"stake", "stake_share"}}
    )
    trial.book = trial.book.model_validate(trial.book.model_dump() | {"figures": figures})
    trial.board.laurels["B"] = 30
    trial.board.season = 5
    assert "before there were pacts" in trial.refusal("offer truce to B").reason
    assert not choices.rivals(trial.view("A"))
    assert "offer" not in CAMPAIGN.suggest(trial.view("A"), ["A"])
    assert trial.season().ends("A").board.laurels == {"A": 2, "B": 30, "C": 0}


def test_a_third_faction_cannot_tell_whether_two_others_have_dealt():
    def seen(**orders):
        trial = Trial(gold=20, owns={"Lantern": "A"}, A1="Glass Sea 2", C1="Glass Sea 2")
        trial.season(**orders)
        views = [trial.view(side) for side in ("C", None)]
        return views, trial.told("C"), preview(views[0], ""), CAMPAIGN.suggest(views[0], ["C"])

    assert seen() == seen(A="offer alliance to B; give 9 gold to B; cede Lantern to B")


@pytest.mark.parametrize("seed", range(3))
def test_in_a_wild_war_no_offer_gift_or_squadron_reaches_an_outsider(seed):
    laid, private = opening(factions=4, seasons=6), 0
    for before, war, events in play(laid, seed, player=madman):
        audit(laid.book, before, war, events)
        for event in (each for each in events if each.kind in ("offer", "gift", "snub")):
            private += 1
            assert event.audience in (event.outcome["by"], event.outcome["to"])
        assert not (public := view_of(war, laid.book, None)).deals
        assert war.board.result or not public.sightings
        for side in () if war.board.result else war.factions:
            view, pairs = view_of(war, laid.book, side), war.board.pacts
            eyes = {side}.union(
                *(p.sides for p in pairs if p.kind == "alliance" and side in p.sides)
            )
            posts = {each.at for each in war.squadrons() if each.side in eyes}
            posts |= {port for port, owner in war.board.owners.items() if owner in eyes}
            near = posts.union(*map(laid.book.theatre.neighbours, posts))
            assert all(each.at in near for each in view.sightings)
            assert all(side in deal.sides for deal in view.deals)
    assert private


def test_the_preview_tells_what_politics_will_do_and_changes_nothing():
    trial = bound("truce", gold=30, owns={"Lantern": "B"}, A1="Lantern 4", B1="Lantern 1")
    trial.board.laurels["A"] = 6
    view = trial.season(C="offer alliance to A").view("A")
    told = preview(view, trial.check("A1 blockade; give 5 gold to C").draft)
    assert told.warnings == [
        "{C} offers you an alliance, for this season only. To accept, order “offer alliance to C”.",
        "A1 cannot blockade Lantern while your truce with {B} holds.",
    ]
    assert told.lines[-1] == "That leaves 33 of 38 gold."
    told = preview(view, trial.check("A1 blockade; betray B; accept").draft)
    assert told.warnings == [
        "You break your truce with {B} before the fleets sail. That costs 4 laurels.",
        "A1 may meet {B} at Lantern: 1 trireme.",
    ]
    assert told.lines[0].startswith("You accept an alliance with {C}.")
    assert pacts(trial) == {"AB": "truce"} and trial.board.laurels["A"] == 6


def test_the_menus_have_every_political_order_that_is_allowed():
    view = bound("truce", gold=12, owns={"Lantern": "A"}).view("A")
    assert [each.text for each in choices.dealings(view, "B")] == [
        *("offer alliance to B", "break with B", "break with B now"),
        *(f"give {gold} gold to B" for gold in (5, 10, 12)),
        "cede Lantern to B",
    ]


def advice(trial, side):
    checked = trial.check(CAMPAIGN.suggest(trial.view(side), [side]), side)
    assert not checked.problems
    return [line for line in checked.draft.splitlines() if line.startswith(("offer", "break"))]


def standing(trial, season, **laurels):
    trial.board.season = season
    trial.board.laurels |= laurels
    return trial


def test_the_computer_combines_against_a_runaway_leader_and_refuses_its_offers():
    trial = standing(bound("truce"), 4, A=30, B=10, C=8).season(A="offer truce to C")
    assert advice(trial, "B") == ["break with A", "offer alliance to C"]
    assert advice(trial, "C") == ["offer alliance to B"]


def test_the_computer_takes_a_truce_that_serves_it_and_one_that_is_paid_for():
    def answer(orders, **laurels):
        return advice(standing(Trial(gold=20), 3, **laurels).season(A=orders), "B")

    assert answer("offer truce to B", A=20, B=20, C=21) == ["offer truce to A"]
    assert not answer("offer truce to B", A=21, B=20, C=20)
    assert answer("offer truce to B; give 10 gold to B", A=21, B=20, C=20) == ["offer truce to A"]


def test_the_computer_betrays_the_leader_when_there_is_no_time_for_notice():
    trial = standing(bound("alliance", owns={"Crown Isle": "A"}), 8, A=20, B=21)
    assert advice(trial, "B") == ["break with A now"] and not advice(trial, "A")
