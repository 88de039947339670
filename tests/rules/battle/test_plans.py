"""Plans as they are typed, stored, pressed and previewed. Their rules are tested with each game."""

from random import Random

import pytest

from rules.battle.quiet import why_called
from rules.battle.story.results import results
from tests.rules.battle.arena import arena, in_every_game, told
from tests.rules.battle.touching import offered, pressing
from tests.rules.table import refusal
from tests.sampling import seeds


def open_water(game="ancient", **more):
    return arena(game, A1=(10, 20, 90), A2=(10, 26, 90), B1=(40, 20, 0), B2=(40, 10, 0), **more)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("to 14,18 facing south-east", "to 14,18 facing 135"),
        ("to 14,18 then ram B2", "to 14,18, then ram B2"),
        ("ram B2 then B1", "ram B2, then ram B1"),
        ("ahead 3, next turn, port 30 then ahead 2", "ahead 3, next turn port 30, ahead 2"),
        ("ahead 3 for 1 turn then ram B1", "ahead 3 for 1 turn, then ram B1"),
        ("attack for 20 turns then fire", "attack nearest for 20 turns, then fire"),
        ("hold, fire B2, for 2 turns, later evade", "hold, fire B2 for 2 turns, then evade"),
        ("ram B1 if in range every turn", "ram B1 if B1 in range, otherwise hold every turn"),
        ("fire for 2 turns, always cut", "fire for 2 turns\nA1 always cut grapnels"),
        ("ahead 3; A1 hold fire for 1 turn", "ahead 3, hold fire"),
        ("hold fire every turn", "always hold fire"),
        ("ram B1 if B1 beyond 5 from A2", "ram B1 if B1 not within 5 of A2, otherwise hold"),
        (
            "fire if enemy within 4 of A2 else hold fire for 3 turns",
            "fire if enemy within 4 of A2, otherwise hold fire for 3 turns",
        ),
        (
            "follow A2 to port for 2 turns then attack B1",
            "follow A2 to port for 2 turns, then attack B1",
        ),
        ("follow A2 in the van, hold fire", "follow A2 in the van\nA1 hold fire"),
        ("follow A2 at 2,5 inches for 2 turns", "follow A2 at 2.5 for 2 turns"),
        ('follow B1 to port at 2" then ram B1', "follow B1 to port at 2, then ram B1"),
        ("Follow A2 as a Screen at 0 hold fire", "follow A2 as a screen at 0\nA1 hold fire"),
        ("follow A2 at 3 in the van", "follow A2 in the van at 3"),
        ("dodge B1 for 2 turns then ram B2", "evade B1 for 2 turns, then ram B2"),
        ("evade B1 fire B2", "evade B1\nA1 fire B2"),
        ("evade A2 hold", "evade\nA2 hold"),
        ("evade that enemy if within 5", "evade that enemy if enemy within 5, otherwise hold"),
        ("follow A2 abeam if B1 gone", "follow A2 abeam if B1 gone, otherwise hold"),
        ("clear standing orders, evade, never cut", "evade\nA1 clear standing, never cut grapnels"),
        ("never cut, clear standing, ahead 2", "ahead 2, clear standing"),
        ("ram that enemy if within 5", "ram that enemy if enemy within 5, otherwise hold"),
        (
            "ram That Enemy from astern, fire at that enemy if in range",
            "ram that enemy from astern, fire that enemy if enemy in range, otherwise hold",
        ),
        (
            "hold if enemy beyond 5 of A2 else board that enemy for 3 turns",
            "hold if enemy not within 5 of A2, otherwise board that enemy for 3 turns",
        ),
        (
            "follow A2, if an enemy comes within 4 ram that enemy",
            "ram that enemy if enemy within 4, otherwise follow A2",
        ),
        (
            "ram B1 then that enemy if enemy within 5",
            "ram B1, then ram that enemy if enemy within 5, otherwise hold",
        ),
        ("stay 7 from B2", "keep 7 from B2"),
        ("ram B1 if in range", "ram B1 if B1 in range, otherwise hold"),
        ("if B1 beyond 6 then hold else ram B1", "hold if B1 not within 6, otherwise ram B1"),
        ("ram B1 unless B1 is on fire", "ram B1 if B1 not burning, otherwise hold"),
        ("ram B1, withdraw if damaged", "withdraw if self damaged, otherwise ram B1"),
        ("ram B1, if grappled cut", "ram B1, cut if self grappled, otherwise ram B1"),
        (
            "hold if no enemy within 9, otherwise evade",
            "hold if enemy not within 9, otherwise evade",
        ),
        (
            "to 14,18, fire B2 then ram B1, fire B1, always cut",
            "to 14,18, then ram B1, fire B1\nA1 fire B2, always cut grapnels",
        ),
    ],
)
def test_a_plan_has_one_spelling_which_reads_back_as_itself(typed, stored):
    battle = open_water()
    assert battle.draft(f"A1 {typed}") == battle.draft(f"A1 {stored}") == f"A1 {stored}"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ram B1 if damaged", "“if B1 damaged”, or “if self damaged”"),
        ("withdraw if damaged", "Try `A1 withdraw if self damaged, otherwise hold`"),
        ("ram B1 if the wind is fair", "A condition is on range"),
        ("withdraw then ram B1", "no step can follow"),
        ("attack B1, next turn withdraw", "may take more than this turn"),
        ("ahead 3 every turn, then hold", "no step can follow"),
        ("ahead 3 for 21 turns", "1 to 20 whole turns"),
        ("ahead 3 for 0 turns", "1 to 20 whole turns"),
        ("ahead 9, fire B2 for 3 turns", "Try `A1 ahead 6, fire B2 for 3 turns`"),
        ("ram B1 if B1 within 5 of B1", "cannot measure her range to herself"),
        ("ram that enemy", "needs a condition on “enemy”"),
        ("ram B1 or that enemy", "needs a condition on “enemy”"),
        ("ram that enemy if B1 within 5", "needs a condition on “enemy”"),
        ("ram that enemy if damaged", "needs a condition on “enemy”"),
        ("hold if enemy within 5, otherwise evade, then face that enemy", "in the same step"),
        ("ram that enemy unless enemy within 5", "when no enemy is within 5"),
        ("hold if enemy in range, otherwise ram that enemy", "when no enemy is in range"),
        ("alongside that enemy if enemy within 5", "needs a friend"),
        ("follow A2 at 81", "The gap to keep may be 80 at most."),
        ("follow A2 at -3", "minus"),
        ("follow A2 at 45 degrees", "no angle"),
        ("follow A2 at 14,18", "no point"),
        ("follow A2 to port at 2 abeam", "Give one station"),
        ("evade A2", "A2 is on your own side"),
        ("face B1 or B2", "Only an attack can"),
        ("ram B1 or A2 hold", "must be followed by an enemy"),
        ("hold then ram A2", "on your own side"),
        ("hold then to 500,5", "off the table"),
    ],
)
def test_a_plan_that_is_unclear_or_wrong_is_refused_whole(typed, cause):
    assert cause in refusal(open_water(), f"A1 {typed}")


@in_every_game
def test_a_whole_plan_can_be_pressed(game):
    battle, draft = open_water(game), "A1 to 20,20"
    for labels in (
        ("End facing…", "North"),
        ("Then…", "Attack B1"),
        ("Or else attack…", "B2"),
        ("If…", "Any enemy…", "…is within 4", "Evade"),
    ):
        page = "plan"
        for label in labels:
            found = offered(battle, "A1", page, draft)
            choice = next(each.choice for name, each in found.items() if name.startswith(label))
            page = choice.removeprefix("open=")
        draft = pressing(battle, "A1", choice, draft=draft)
    assert draft == "A1 to 20,20 facing 0, then evade if enemy within 4, otherwise attack B1 or B2"
    drop = offered(battle, "A1", "plan", draft)["Drop the last step"].choice
    assert pressing(battle, "A1", drop, draft=draft) == "A1 to 20,20 facing 0"


@pytest.mark.parametrize(
    ("page", "label", "draft"),
    [
        ("for", "For 3 turns", "A1 ahead 2 for 3 turns"),
        ("for", "Every turn", "A1 ahead 2 every turn"),
        ("ship/A2", "Follow A2 in the van", "A1 follow A2 in the van"),
        ("ship/A2", "Follow A2 as a screen", "A1 follow A2 as a screen"),
        ("gap/A2/0", "Follow A2 at 0", "A1 follow A2 at 0"),
        ("gap/B1/4", "Follow B1 in the van at 3", "A1 follow B1 in the van at 3"),
        ("ship/B1", "Evade B1", "A1 evade B1"),
        ("standing", "Clear standing", "A1 ahead 2, clear standing"),
    ],
)
def test_a_count_a_station_and_clearing_can_be_pressed(page, label, draft):
    battle = open_water()
    choice = offered(battle, "A1", page, "A1 ahead 2")[label].choice
    assert pressing(battle, "A1", choice, draft="A1 ahead 2") == draft


@in_every_game
def test_the_preview_sketches_each_later_step(game):
    scene = open_water(game).preview("A1 to 30,20 then to 30,10 facing west then attack B1").scene
    assert [(each.goal, each.target, each.depth) for each in scene.later] == [
        ((30, 20), None, 1),
        ((30, 10), None, 1),
        (None, "B1", 2),
    ]
    assert scene.later[1].end == (30, 10, 270)


def test_the_sketch_goes_as_far_as_the_count():
    battle = open_water()
    later = battle.preview("A1 ahead 2 for 4 turns, then ahead 1, fire B1 for 3 turns").scene.later
    assert [each.end for each in later] == [(18, 20, 90), (21, 20, 90)]
    chase, turn = battle.preview("A1 attack B1 for 2 turns, then port 90").scene.later
    assert 20 < chase.end.x < 26 and turn.end.point == chase.end.point


def test_a_count_keeps_the_shooting_going_until_its_target_is_lost():
    battle = arena("ancient", A1=(10, 20, 0), B1=(11, 20, 0), B2=(8.7, 20, 0))

    def shot_at(report):
        return {event.target for event in report if event.ship == "A1" and event.rolls}

    given = ("A1 hold, fire B2 for 2 turns", "", "")
    assert [shot_at(battle.play(each)) for each in given] == [{"B2"}, {"B2"}, {"B1"}]
    given = ("A1 hold, hold fire every turn", "", "")
    assert not any(shot_at(battle.play(each)) for each in given)
    for step, left in (("hold", "A1 withdraw"), ("back 1", "A1 back 1 for 3 turns, then withdraw")):
        battle = open_water()
        battle.play(f"A1 {step}, fire B2 for 5 turns, then withdraw")
        battle.table.lose(battle["B2"], "withdrawn")
        battle.play()
        assert battle.plans() == left


def test_a_repeated_plot_waits_while_it_is_forbidden():
    battle = open_water()
    battle.play("A1 ahead 3 for 2 turns")
    battle["A1"].disabled = 1
    assert "waits: A1 is immobile" in told(battle.play())
    assert battle.is_at("A1", 13, 20) and battle.plans() == "A1 ahead 3 for 1 turn"
    battle.play()
    assert battle.is_at("A1", 16, 20) and not battle.plans()


@pytest.mark.parametrize(("game", "form"), [("ancient", "line, "), ("trierarch", "")])
def test_a_formation_repeats_its_move(game, form):
    beam = 1.2 if form else open_water(game)["A1"].hull.beam
    battle = arena(game, A1=(20, 20, 0), A2=(20 + beam, 20, 0), B1=(60, 50, 0))
    assert len(battle.carry_out(f"A1, A2 {form}ahead 2 for 3 turns")) == 3
    assert battle.is_at("A1", 20, 26) and battle.is_at("A2", 20 + beam, 26)
    assert not battle.carried("A")


def test_the_preview_warns_of_a_later_step_that_could_not_be_done():
    assert "“ahead 9” would wait: A1 has 6 inches" in open_water().briefing("A1 hold then ahead 9")


def test_a_side_is_told_what_became_of_its_plan():
    battle, text = open_water(), "A1 hold, then ram B1"
    game, before = battle.ruleset, battle.view("A")
    report, after = battle.play(text), battle.view("A")
    orders = game.written(before, text), game.written(after)
    (result,) = results(before.table, after.table, *orders, report, game.story, game.distance)
    assert result == ("A1", "hold, then ram B1", "She goes on to “ram B1”.")


@pytest.mark.parametrize(
    "text", ["A1 ahead 1, next turn hold, then ahead 1", "A1 hold for 3 turns"]
)
def test_a_player_who_is_ready_until_contact_is_called_when_a_plan_ends(text):
    battle, calls = open_water(), []
    for given in (text, "", ""):
        before, report = battle.view("A"), battle.play(given)
        calls.append(why_called(battle.ruleset, before, given, battle.view("A"), report, ["A1"]))
    assert calls == ["", "", "the orders of A1 have run out"]


@pytest.mark.parametrize("side", "AB")
@pytest.mark.parametrize(
    "plan", ["ahead 1, next turn ahead 1, then hold", "ahead 1 for 2 turns, then hold"]
)
@pytest.mark.parametrize("game", ["manowar", "trierarch"])
def test_a_step_is_taken_only_in_her_own_bound(game, plan, side):
    battle = arena(game, options={"turns": "alternating"}, A1=(10, 20, 0), B1=(40, 20, 0))
    text, norths = f"{side}1 {plan}", []
    for _ in range(6):
        acts = side in battle.table.acting
        report = battle.play(**{side.lower(): text if acts else ""})
        assert bool(told(report)) == acts
        if acts:
            text = ""
            norths.append(round(battle[f"{side}1"].pose.y))
    assert norths == [21, 22, 22] and not battle.plans(side) and not battle.carried(side)


@in_every_game
def test_any_plans_can_be_previewed_and_played(game):
    random = Random(game)
    battle = arena(game, A1=(18, 20, 90), A2=(18, 26, 90), B1=(30, 20, 270), B2=(30, 14, 270))
    steps = (
        *(
            "attack {e}1 or {e}2",
            "ram {e}2",
            "board {e}1",
            "follow {f}",
            "face {e}1",
            "face nearest",
        ),
        *("ahead 1 for 2 turns", "attack {e}2 for 2 turns", "to 20,22 facing 0 for 3 turns"),
        *("follow {f} abeam", "follow {f} in the van", "follow {e}1 to port"),
        *("follow {f} at 0", "follow {f} as a screen at 2", "follow {e}2 at 1", "evade {e}1"),
        *("keep 4 from {e}2", "evade", "hold", "ahead 2", "to 24,12 facing 200", "facing 10"),
        *(
            "evade if enemy within 3, otherwise attack {e}1",
            "hold if {e}1 gone, otherwise ram {e}1",
        ),
    )
    for _ in seeds(3, 8):
        drafts = {}
        for side, enemy in ("AB", "BA"):
            lines = (
                f"{side}{n} {', later '.join(random.sample(steps, 2))}".format(
                    e=enemy, f=f"{side}{3 - n}"
                )
                for n in random.sample((1, 2), random.randint(0, 2))
            )
            drafts[side] = battle.check("\n".join(lines), side).draft
            battle.preview(drafts[side], side)
        report = battle.play(drafts["A"], drafts["B"])
        assert not told(report.seen_by(None))
        for side in "AB":
            planned = {order.ship for order in battle.ruleset.written(battle.view(side)).all()}
            assert not battle.carried(side) and planned <= set(battle.units(side))


@pytest.mark.parametrize(
    ("game", "kind", "verb", "cause"),
    [
        ("medieval", "cog", "ram", "A1 is a round ship, and cannot ram."),
        ("manowar", "greatship", "ram", "A1 has no ram."),
        ("manowar", None, "scuttle", "needs a prize"),
    ],
)
def test_an_order_against_that_enemy_is_vetted_without_a_target(game, kind, verb, cause):
    order = f"A1 {verb} that enemy if enemy within 5, otherwise hold"
    said = refusal(open_water(game, kind=kind), order)
    assert cause in said and "None" not in said


@pytest.mark.parametrize(("sequel", "left"), [("", None), (", then withdraw", "A1 withdraw")])
def test_a_ram_on_that_enemy_ends_its_step_only_if_another_follows(sequel, left):
    battle = arena("ancient", A1=(10, 20, 90), B1=(44, 5, 0), B2=(15, 20, 0))
    order = f"A1 ram that enemy if enemy within 5, otherwise hold{sequel}"
    report = battle.play(order)
    assert [(each.ship, each.target) for each in report.of("ram")] == [("A1", "B2")]
    assert battle.plans() == (left or order)


def test_she_shoots_at_that_enemy_or_else_goes_on():
    battle = arena("manowar", A1=(10, 20, 90), B1=(44, 5, 0), B2=(44, 28, 0))
    order = "A1 hold, fire low that enemy if enemy in range, otherwise ahead 2"
    assert told(battle.play(order)).endswith("so “ahead 2”.") and battle.is_at("A1", 12, 20)
    battle["B2"].pose = battle["B2"].pose._replace(x=18, y=20)
    report = battle.play()
    assert told(report).endswith("so “hold, fire low B2”.") and battle.is_at("A1", 12, 20)
    assert any((each.ship, each.target) == ("A1", "B2") for each in report)
    assert battle.plans() == order


@pytest.mark.parametrize(("heading", "goes"), [(0, True), (220, True), (230, False), (90, False)])
def test_an_enemy_is_side_on_within_45_degrees_of_her_beam(heading, goes):
    battle = arena("ancient", A1=(10, 20, 90), B1=(30, 20, heading))
    battle.play("A1 ahead 2 if B1 side on, otherwise back 1")
    assert battle.table.ships["A1"].pose.point[0] == pytest.approx(12 if goes else 9)


def test_what_is_left_of_a_step_without_its_condition_names_that_enemy():
    battle = arena("medieval", A1=(10, 20, 90), B1=(30, 20, 0))
    step = "to 13,20 facing 270, fire that enemy if enemy within 30, otherwise hold"
    battle.play(f"A1 {step} for 9 turns")
    while " if " in battle.plans():
        battle.play()
    assert battle.plans().startswith("A1 facing 270, fire B1 for")
