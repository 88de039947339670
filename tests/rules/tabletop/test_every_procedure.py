"""What must hold for every procedure that is registered, and the worked values."""

import json
import math
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from bot.cli.procedures import odds, resolve
from bot.features.table.odds import replies as odds_posts
from bot.features.table.requests.routes import RollMessage
from bot.features.table.resolve import replies
from rules.catalogue import procedures
from rules.dice.dice import Dice
from rules.dice.inputs import fields
from rules.dice.sources import Fresh
from rules.errors import Refusal
from rules.tabletop import filling, settling
from rules.tabletop.finding import known
from rules.tabletop.questions import questions
from rules.tabletop.request import Request

TRIALS = 400
MESSAGE = RollMessage("0" * 16, 1, False)


def from_the_menus(name, count):
    """Requests that the rule allows, with every input picked at random from its menu."""
    (shelf, procedure), random = procedures()[name], Random(name)
    book, made = shelf.standard_book(), {}
    for _ in range(20 * count):
        values = {}
        for question in questions(known()[name], book, {}):
            if not question.name:
                values |= {flag: random.random() < 0.3 for flag in question.answers}
            elif question.several:
                values[question.name] = random.sample(question.answers, random.randint(0, 1))
            elif question.answers:
                # The lower numbers only: a volley of many stones takes seconds to weigh.
                answers = question.answers
                most = max(2, len(answers) * 2 // 3) if answers[0].isdigit() else None
                values[question.name] = random.choice(answers[:most])
        request = Request(what=name, values=values)
        try:
            procedure(settling.inputs_of(request), book, Dice(Fresh(random)))
        except Refusal:
            continue
        made[str(values)] = request
        if len(made) == count:
            break
    assert made, "its menus lead to no roll"
    return book, list(made.values())


@pytest.mark.parametrize("name", known())
def test_odds_sum_to_exactly_one_and_agree_with_seeded_rolls(name):
    procedure, source = known()[name], Fresh(Random(1))
    book, requests = from_the_menus(name, 3)
    for request in requests:
        inputs = settling.inputs_of(request)
        found = procedure.odds(inputs, book)
        assert found.exact and sum(found.chances.values()) == 1
        seen = Counter(procedure(inputs, book, Dice(source)) for _ in range(TRIALS))
        assert set(seen) <= set(found.chances)
        for outcome, chance in found.chances.items():
            spread = math.sqrt(TRIALS * chance * (1 - chance))
            assert abs(seen[outcome] - TRIALS * chance) <= 4 * spread + 2


@pytest.mark.parametrize("name", known())
def test_its_menus_result_and_follow_ons_can_all_be_shown(name):
    procedure = known()[name]
    book, requests = from_the_menus(name, 8)
    assert set(procedure.asks) <= set(fields(procedure.inputs))
    for seed, request in enumerate(requests):
        menus = replies.asking(request.but(page=seed), book, MESSAGE).rows[:-1]
        assert len(menus) <= 4 and all(len(menu.picks) <= 25 for menu in menus)
        assert all(len(menu.route) <= 97 for menu in menus)
        settled = settling.settle(request, book, Fresh(Random(seed)))
        assert f"({procedure.standing})" in replies.result(request, settled, False, MESSAGE).text
        assert len(settled.offers) <= 5
        for offer in settled.offers:
            assert filling.completed(request.after(offer), book).what in known()
    found = settling.chances(requests[0], book, None)
    assert len(odds_posts.of_procedure(requests[0], found, False, MESSAGE).text) < 2000


def chance(ask, **wanted):
    name, _, inputs = ask.partition(" ")
    found = json.loads(odds(name, inputs, as_json=True))
    assert found["exact"]
    outcomes = found["outcomes"]
    return sum(Fraction(e["p"]) for e in outcomes if wanted.items() <= e["outcome"].items())


CHARGE = "trierarch.combat attacker=rammers defender=boarders charged=yes"


@pytest.mark.parametrize(
    ("ask", "wanted", "expected"),
    [
        ("ancient.artillery weapon=stone range=1", {"hit": True}, "1/2"),
        ("ancient.artillery weapon=stone range=1", {"ship": "sunk"}, "1/6"),
        ("ancient.dolphin", {"ship": "sunk"}, "2/3"),
        ("ancient.sail angle=30 cargo=yes", {"inches": 9}, "1"),
        ("medieval.speed-loss oared=yes port=5", {"inches": 2}, "1"),
        ("trierarch.cost type=rammers quality=3", {"points": 2.6}, "1"),
        ("trierarch.cost type=leviathans quality=-1", {"points": 2.7}, "1"),
        (CHARGE, {"attacker": "destroyed"}, "5/12"),
        (CHARGE, {"defender": "destroyed"}, "5/12"),
        ("manowar.boarding attacker-crew=3 defender-crew=2 grapeshot=1", {"winner": "draw"}, "1/6"),
        ("criticals.vehicle facing=front", {"effect": "stunned"}, "5/9"),
        ("criticals.vehicle facing=front", {"effect": "destroyed"}, "1/36"),
        ("criticals.warship", {"sunk": True}, "1/78"),
    ],
)
def test_worked_odds(ask, wanted, expected):
    assert chance(ask, **wanted) == Fraction(expected)


def test_worked_rolls():
    shot = json.loads(resolve("ancient.artillery", "weapon=stone range=2", "5,3,6", as_json=True))
    assert shot["dice"] == [5, 3, 6]
    assert shot["outcome"] == {"hit": True, "casualties": 5, "ship": "sunk", "alight": False}
    burn = json.loads(resolve("medieval.burn", "crew=12 bow=7 port=4", "3", as_json=True))
    assert burn["outcome"] == {"turns": 4}
    with pytest.raises(Refusal, match="Out of range"):
        odds("ancient.artillery", "weapon=stone range=3", as_json=True)
