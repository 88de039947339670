from dataclasses import replace

import pytest

from rules.battle.display.lessons import port_wing, tutor_of
from rules.catalogue import rulesets
from rules.orders.language import MOVE
from rules.rulebook import rules_of
from tests.rules.games.ancient.fleet import galleys, trireme
from tests.rules.selfplay import admiral, play_out
from tests.rules.table import scenario, sea, ship_class


def tutor(battle):
    kind = tutor_of(battle.ruleset)
    return kind(battle.ruleset, replace(battle.view(None), side=kind.side))


@pytest.mark.parametrize("game", rulesets())
def test_a_learner_who_follows_the_tips_is_never_refused(game):
    kind, tips, reasons = tutor_of(rulesets()[game]), [], set()
    battle = scenario(game, kind.scenario, "limit=6")

    def player(battle, side):
        if side != kind.side:
            return admiral(battle, side)
        tips.append(tutor(battle).tip(battle.units(side)))
        return tips[-1].order

    for report in play_out(battle, 1, player):
        if explained := tutor(battle).explain(report):
            assert explained[0].rule in {rule.number for rule in rules_of(game)}
            reasons.add(explained[1])
    assert len({tip.text for tip in tips}) >= 3 and reasons


def test_the_tip_comes_from_the_position():
    def tip(crew):
        ships = {"A1": trireme((10, 10), crew=crew), "B1": trireme((10.6, 10), crew=10)}
        battle = galleys(**ships, grapples=[("A1", "B1")])
        battle.table.turn = 2
        return tutor(battle).tip(["A1"]).order

    assert (tip(5), tip(20)) == ("all attack; A1 cut", "A1 board B1")


def test_a_loss_is_explained_before_a_scratch():
    battle = galleys(A1=trireme((10, 10), 90), B1=trireme((14, 10)))
    event, why = tutor(battle).explain(battle.play("A1 ram B1", dice={"ram": [6]}, otherwise=6))
    assert (event.kind, event.rule) == ("ram", "4.2") and "side or stern" in why


def test_the_ship_told_to_turn_to_port_has_no_friend_there():
    ships = {f"A{n}": trireme((10 + 2 * n, 4), 180) for n in (1, 2, 3)}
    table = galleys(**ships).table
    assert port_wing([table.ships[code] for code in ships]).code == "A3"


def test_a_blow_is_proposed_only_when_it_is_in_reach():
    def tip(gap):
        battle = galleys(A1=trireme((10, 10), 90), B1=trireme((10 + gap, 10), disabled=2))
        battle.table.turn = 2
        return tutor(battle).tip(["A1"]).order

    assert (tip(4), tip(15)) == ("A1 ram B1", "all attack")


def test_a_ship_that_was_steered_by_hand_is_given_an_order_again():
    battle = scenario("ancient", "first-blood", "limit=3")
    taught = {tutor(battle).tip(battle.units("A")).topic}

    def player(battle, side):
        if side == "B":
            return "all hold"
        tip = tutor(battle).tip(battle.units(side), taught)
        taught.add(tip.topic)
        orders = battle.ruleset.orders(battle.view(side), battle.check(tip.order, side).draft)
        assert all(orders.get(code, MOVE) for code in battle.units(side))
        return tip.order

    list(play_out(battle, 1, player))
    assert any("port" in topic for topic in taught)


def test_trierarchs_lessons_send_no_boats_at_a_leviathan_and_stop_nobody_in_her_reach():
    battle = sea(
        "trierarch",
        A1=ship_class("boats")((10, 15), 90, rank="flagship", way=6.5),
        B1=ship_class("leviathans")((18, 15), 270, rank="flagship"),
    )
    battle.table.turn, battle.table.pips = 2, {"A": 6, "B": 6}
    tutor = tutor_of(battle.ruleset)(battle.ruleset, battle.view("A"))
    assert tutor.tip(["A1"]).order == "all attack"
    battle["B1"].kind = "boats"
    assert tutor.tip(["A1"]).order == "A1 attack B1"
