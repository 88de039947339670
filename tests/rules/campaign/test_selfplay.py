import pytest

from rules.campaign import battles
from rules.campaign.display import choices
from rules.campaign.display.preview import preview
from rules.campaign.founding import found
from rules.campaign.game import CAMPAIGN
from rules.campaign.theatre import theatres
from rules.catalogue import rulesets
from rules.edition import Edition
from rules.errors import Refusal
from tests.rules.campaign.selfplay import admiral, audit, madman, play, unchecked
from tests.rules.campaign.war import Trial, clash, damaged, opening
from tests.sampling import seeds


def test_campaigns_conserve_ships_and_gold_and_come_to_blows():
    for seed in seeds(28, 100):
        game, chart = list(rulesets())[seed % 4], list(theatres())[seed % 3]
        # Most are short, to save time. The bench plays hundreds at full length.
        seasons = 3 if seed % 5 else 8
        laid = opening(game, chart, 2 + (seed % 20 == 0) + 3 * (seed == 0), seasons)
        wild = seed % 13 == 1
        player = madman if wild else unchecked if seed % 25 else admiral
        for before, war, events in play(laid, seed, player=player):
            audit(laid.book, before, war, events)
        assert war.board.season - 1 <= seasons
        assert wild or war.board.battles[0].season <= 2, seed


@pytest.mark.parametrize("game", rulesets())
def test_a_battle_fought_for_real_carries_into_the_war(game):
    trial = clash(game, opening(game).state.factions["A"].ships[-1].design)
    report = battles.fight_out(trial.war, trial.book, trial.board.battles[0], "secret")
    trial.step({"report": report.model_dump_json()})
    sunk = sorted(name for name, ship in report.ships.items() if ship.fate == "sunk")
    assert sorted(ship.name for f in trial.war.factions.values() for ship in f.lost) == sunk
    assert len(trial.names("A") + trial.names("B") + sunk) == len(report.ships) == 4
    assert trial.board.battles[0].result.winner == report.winner and trial.board.season == 2


def test_the_preview_tells_what_the_orders_will_do_and_what_may_go_wrong():
    trial = Trial(gold=12, owns={"Lantern": "B"}, A1="Highmark 3", B1="Widow Sound 2")
    draft = trial.check("A1 to Lantern via Widow Sound, split 1 to Pearl Cay; build trireme").draft
    told = preview(trial.view("A"), draft)
    assert "(2 seasons: Crown Isle in the first)" in told.lines[2]
    assert told.lines[-1] == "That leaves 2 of 12 gold."
    assert told.warnings == [
        "A1 may meet {B} at Widow Sound: 2 triremes.",
        "A1 will only lie off Lantern. To take it, order “A1 blockade Lantern”.",
        "It takes 3 ships to win or blockade Pearl Cay: A2 is too few alone.",
    ]
    assert trial.gold("A") == 12 and len(trial["A1"].ships) == 3


def test_a_campaign_that_cannot_be_played_is_refused_as_it_is_made():
    assert CAMPAIGN.set_up("The North Sea", "medieval factions=2").summary.title == "The North Sea"
    for settings, why in (
        ({"factions": 7}, "2 to 6"),
        ({"seasons": 0}, "1 to 24"),
        ({"options": "fog"}, "fog"),
        ({"chart": "baltic"}, "no chart"),
    ):
        with pytest.raises(Refusal, match=why):
            found(Edition("ancient"), **settings)


def test_a_servers_house_rules_set_the_prices_and_the_ships():
    laid = found(Edition("ancient", "[classes.trireme]\npoints = 6\ncrew = 24"), factions=2)
    assert laid.book.designs["trireme"].price == 15
    trial = clash()
    trial.book = trial.book.model_copy(update={"battle_book": laid.book.battle_book})
    assert trial.table()["A1"].crew == 24


def test_the_computer_can_fight_out_a_battle_with_deployment_and_alternating_turns():
    trial = clash("trierarch", "rammers")
    options = {"battle_options": "deploy=players turns=alternating limit=3"}
    book = trial.book.model_copy(update=options)
    report = battles.fight_out(trial.war, book, trial.board.battles[0], "secret")
    assert sorted(report.ships) == ["Kab", "Kac", "Kad", "Kaf"]


def test_every_order_on_a_menu_is_accepted():
    trial = Trial(gold=25, owns={"Lantern": "A", "Old Mole": "B"}, A1="Lantern 4", A2="Old Mole 1")
    trial["A1"].ships[0].wear = damaged(30)
    view = trial.view("A")
    offered = [*choices.builds(view, "Lantern"), *choices.voyages(view, trial["A1"], 2)]
    for squadron in view.mine.squadrons.values():
        offered += choices.voyages(view, squadron) + choices.duties(view, squadron)
    assert {"A1 repair", "A2 blockade Old Mole", "A2 merge A1"} <= {each.text for each in offered}
    assert not [problem for each in offered for problem in trial.check(each.text).problems]


def test_a_faction_with_no_ships_is_told_its_way_back():
    trial = Trial(gold=5, B1="Highmark 4")
    assert "Build some" in preview(trial.view("A"), "").lines[0]
    view = trial.season(B="B1 blockade").view("A")
    assert "once a blockade is lifted" in preview(view, "").lines[0]
    assert not choices.subjects(view) and not CAMPAIGN.suggest(view, ["A"])
