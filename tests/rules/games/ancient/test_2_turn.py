"""Section 2 of the rules: the turn."""

from tests.rules.games.ancient.fleet import bireme, galleys, trireme


def test_2_1_phases_come_in_order():
    battle = galleys(
        A1=trireme(at=(10, 10), heading=90, fire={"caught": 0}), B1=trireme(at=(14, 10))
    )
    battle.table.limit = 1
    report = battle.play("A1 ahead 6, grapple B1", dice={"grapple": [4]})
    kinds = list(dict.fromkeys(event.kind for event in report))
    assert kinds == ["move", "ram", "shot", "grapple", "strike", "melee", "fire", "victory"]


def test_2_1_a_ship_sunk_by_a_ram_does_not_shoot():
    battle = galleys(A1=trireme(at=(10, 10), heading=90), B1=trireme(at=(14, 10)))
    assert not battle.play("A1 ram B1", "B1 fire A1", dice={"ram": [5]}).of("shot")


def test_2_2_two_ships_can_sink_each_other():
    battle = galleys(A1=trireme(at=(10, 10), heading=90), B1=trireme(at=(16, 10), heading=270))
    # No natural roll sinks an equal bow to bow, so this battle's book is kinder.
    ram = battle.book.ram.model_copy(update={"bow_to_bow": -1})
    battle.book = battle.book.model_copy(update={"ram": ram})
    report = battle.play("A1 ahead 6", "B1 ahead 6", dice={"ram": [6, 6]})
    assert battle["A1"].fate == battle["B1"].fate == "sunk"
    assert "She is sinking" in report.says("ram", "B1")


def test_2_2_a_ship_that_is_sunk_still_lands_her_own_later_ram():
    battle = galleys(
        A1=trireme(at=(11.8, 8.2), heading=90),
        A2=trireme(at=(14, 13), heading=90),
        B1=trireme(at=(14, 7)),
    )
    battle.play("A1 ahead 6", "B1 ahead 6", dice={"A1 ram": [5], "B1 ram": [5]})
    assert battle["B1"].fate == battle["A2"].fate == "sunk"


def test_2_2_a_ship_shoots_with_the_crew_she_had_when_shooting_began():
    battle = galleys(A1=trireme(at=(10, 10), crew=11), B1=trireme(at=(11, 10), crew=2))
    battle.play(dice={"to hit": [6, 6]})
    assert (battle["A1"].crew, battle["B1"].crew) == (10, 0)


def test_2_3_a_plotted_move_lasts_one_turn_and_then_she_holds():
    battle = galleys(A1=trireme(at=(10, 10)))
    battle.play("A1 ahead 2")
    assert battle.play() == []
    assert battle.is_at("A1", 10, 12)


def test_2_3_an_order_to_shoot_lasts_one_turn_and_a_standing_order_until_changed():
    battle = galleys(A1=trireme(at=(10, 10)), B1=trireme(at=(11, 10)))
    battle.play("A1 hold fire", "B1 always hold fire")
    assert [shot.ship for shot in battle.play().of("shot")] == ["A1"]
    assert battle.play("", "B1 fire").of("shot", "B1")
    assert not battle.play().of("shot", "B1")
    battle.play("", "B1 always fire")
    assert battle.play().of("shot", "B1")


def test_2_3_an_intent_lasts_until_it_is_done():
    battle = galleys(A1=trireme(at=(10, 10)))
    battle.play("A1 to 10,20")
    assert battle.carried("A") == "A1 to 10,20"
    report = battle.play()
    assert battle.is_at("A1", 10, 20) and battle.carried("A") == ""
    assert report.says("arrive") == "A1 has carried out “to 10,20”."


def test_2_3_a_replaced_intent_does_not_come_back():
    battle = galleys(A1=trireme(at=(10, 5)))
    battle.play("A1 to 10,25")
    battle.play("A1 hold")
    battle.play()
    assert battle.is_at("A1", 10, 11)


def test_2_4_an_impossible_order_lapses_with_its_reason():
    battle = galleys(A1=trireme(at=(10, 10)), B1=trireme(at=(11, 10)))
    report = battle.play("A1 grapple B1", "B1 ahead 6")
    assert report.says("lapse") == "A1's order “grapple B1” lapses: B1 is out of reach."


def test_2_4_a_second_grapple_that_cannot_be_thrown_lapses_too():
    battle = galleys(
        A1=trireme(at=(10, 10)),
        B1=trireme(at=(10.6, 10)),
        B2=trireme(at=(20, 10)),
        grapples=[("A1", "B1")],
    )
    assert "B2 is out of reach" in battle.play("A1 grapple B2").says("lapse")


def test_2_4_only_her_own_side_hears_that_an_intent_has_ended():
    battle = galleys(
        A1=trireme(at=(10, 10), heading=90), A2=trireme(at=(5, 25)), B1=trireme(at=(14, 10))
    )
    report = battle.play("A1 ahead 6; A2 board B1", dice={"ram": [5]})
    assert report.seen_by("A").says("lapse") == "A2's order “board B1” lapses: B1 is sunk."
    assert not report.seen_by("B").of("lapse") and not report.seen_by(None).of("lapse")
    assert battle.carried("A") == ""


def test_2_4_boarding_lapses_with_the_last_of_her_crew():
    battle = galleys(A1=bireme(at=(10, 10), crew=1), B1=trireme(at=(10.6, 10)))
    report = battle.play("A1 board B1", dice={"B1 to hit": [6]})
    assert "she has no crew left" in report.says("lapse")


def test_2_4_an_intent_that_moves_nothing_leaves_no_public_trace():
    battle = galleys(A1=trireme(at=(10, 10)))
    assert battle.play("A1 to 10,10").seen_by("B") == []
