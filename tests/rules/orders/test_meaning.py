"""No word of an order is dropped, doubled or turned into another."""

from functools import cache
from random import Random

import pytest

from bot.referee.seating.teams import _chosen
from rules.battle.deployment.orders import language_of
from rules.campaign.orders import legality, verbs
from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.orders.draft import OrderChecker
from rules.orders.hints import SAMPLES
from rules.orders.names import Named, Names
from rules.orders.order import Orders
from rules.words import choose
from tests.rules.campaign.war import Trial

GAMES = ("ancient", "medieval", "manowar", "trierarch", "deployment", "campaign")
SHIPS = [
    *(Named(f"A{n}", name, "A") for n, name in enumerate(("Argo", "Nike", "Wasp"), 1)),
    *(Named(f"B{n}", name, "B") for n, name in enumerate(("Tanit", "Medea"), 1)),
]


@cache
def war():
    return Trial(gold=100, A1="Highmark 4", A2="Highmark 3", A3="Highmark 1").view("A")


def checker(game):
    """It reads, and leaves the rules out of it."""
    if game == "campaign":
        return OrderChecker(verbs.LANGUAGE, verbs.names_in(war()), lambda order: None, Orders())
    language = language_of(()) if game == "deployment" else rulesets()[game].language
    return OrderChecker(
        language, Names(SHIPS, "A", ("A1", "A2", "A3")), lambda order: None, Orders()
    )


def check(game, text):
    return legality.check(war(), "", text) if game == "campaign" else checker(game).amend("", text)


@pytest.mark.parametrize(
    ("game", "text", "meant"),
    [
        ("ancient", "A1 move 4 ahead", "A1 ahead 4"),
        ("ancient", "A1 move 4 inches straight ahead", "A1 ahead 4"),
        ("ancient", "A1 move 4 inches, straight ahead", "A1 ahead 4"),
        ("ancient", "A1 go straight ahead 4", "A1 ahead 4"),
        ("ancient", "A1 advance forward 3, port 30", "A1 ahead 3, port 30"),
        ("ancient", "A1 move 2 back", "A1 back 2"),
        ("ancient", "A1 move straight back 2", "A1 back 2"),
        ("ancient", "A1 move half speed astern", "A1 back half"),
        ("ancient", "A1 move - port 30, ahead 2", "A1 port 30, ahead 2"),
        ("ancient", "A1 move, back 2", "A1 back 2"),
        ("ancient", "A1 bk1 f2", "A1 back 1, ahead 2"),
        ("ancient", "A1 back 1, straight ahead", "A1 back 1, ahead full"),
        ("ancient", "A1 ahead 2, ahead full", "A1 ahead 2, ahead full"),
        ("ancient", "A1 port 30 ahead", "A1 port 30, ahead full"),
        ("ancient", 'A1 "port 30"', "A1 port 30"),
        ("ancient", "A1 port 30, then A1 ahead 3", "A1 port 30, ahead 3"),
        ("ancient", "A1 throw grapple at B1", "A1 grapple B1"),
        ("ancient", "A1 fire artillery at B2", "A1 artillery B2"),
        ("ancient", "A1 cut back 2", "A1 back 2, cut"),
        ("ancient", "A1 hold position fire B1", "A1 hold, fire B1"),
        ("ancient", "A1 stop & fire", "A1 hold, fire"),
        ("ancient", "A1 hold fire grapple B1", "A1 grapple B1, hold fire"),
        ("manowar", "A1 aim high fire B1", "A1 fire B1, aim high"),
        ("manowar", "A1 row back 2", "A1 oars, back 2"),
        ("manowar", "A1 row fwd 3", "A1 oars, ahead 3"),
        ("manowar", "A1 pivot to port 90", "A1 spin port 90"),
        ("medieval", "A1 lash to A2, A3 fire", "A1 lash A2\nA3 fire"),
        ("medieval", "A1 lash A2 and A3 hold", "A1 lash A2\nA3 hold"),
        ("medieval", "A1 lash A2 lash", "A1 lash\nA2 lash"),
        ("trierarch", "A1 disengage back 1", "A1 back 1"),
        ("campaign", "build trireme at Highmark, A1 hold", "A1 hold\nHighmark build trireme"),
    ],
)
def test_an_order_is_read_as_meant(game, text, meant):
    checked = check(game, text)
    assert (checked.draft, checked.problems) == (meant, ())


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("ancient", "A1 ahead 2 back", "both ahead and back"),
        ("ancient", "A1 move 4 ahead full speed", "two distances"),
        ("ancient", "cancel A1 ram B1", "Name the ship first"),
        ("ancient", "A1 next turn ram B1", "for this turn"),
        ("ancient", "A1 attack B1 and withdraw", "cannot both be done"),
        ("ancient", "A1 transfer 1,000 to A2", "needs a ship"),
        ("ancient", "A1 turn back", "which way"),
        ("ancient", "A1 move left 3", "sideways"),
        ("ancient", 'A1 right 2"', "degrees, not inches"),
        ("ancient", "A1 ahead 5°", "takes a distance"),
        ("ancient", "A1 ahead 2²", "“²” has no meaning"),
        ("ancient", "A1 port 45,3 ahead", "could be a decimal"),
        ("ancient", "A1 cancel ram B1", "strikes out all"),
        ("ancient", "A1 cancel retreat", "strikes out all"),
        ("ancient", "A1 ahead 3, clear", "must come first"),
        ("ancient", "A1 stay clear", "“stay clear” is not an order"),
        ("ancient", "A1 stop fire", "“stop fire” is not an order"),
        ("ancient", "A1 hold artillery", "“hold artillery” is not an order"),
        ("ancient", "A1 never cut grapple", "is not an order"),
        ("ancient", "A1 throw dolphin", "is not an order"),
        ("ancient", "A1 fire astern", "“fire astern” is not an order"),
        ("ancient", "A1-A3 form line astern", "may mean a column"),
        ("ancient", "A1 port 30, all ahead full", "means all your ships"),
        ("ancient", "A1 hold all fire", "means all your ships"),
        ("ancient", "if B1 closes, A1 ram B1", "Name the ship first"),
        ("ancient", "all hold except A2, A3 fire", "the odd ship"),
        ("ancient", "A1 Nike hold", "both A1 Argo and A2 Nike"),
        ("manowar", "A1 never fire heavy shot", "is not an order"),
        ("manowar", "A1 stop board B1", "is not an order"),
        ("medieval", "A1 tow A2 to 4,10", "A2 may belong to “tow”"),
        ("medieval", "A1 stop tow", "is not an order"),
        ("medieval", "A1 never shoot firebrands", "is not an order"),
        ("deployment", "A1 turn left", "not an order here"),
        ("campaign", "Highmark cancel build trireme", "strikes out all"),
        ("campaign", "A1 guard Highmark", "Highmark cannot follow"),
        ("campaign", "A1 Kab split to Lantern", "names both"),
        ("campaign", "A1 avoid blockade Amberhold", "is not an order"),
        ("campaign", "build triremes", "how many"),
    ],
)
def test_words_with_two_meanings_are_refused_whole_with_the_cause(game, text, cause):
    checked = check(game, text)
    (problem,) = checked.problems
    assert cause in problem.reason and (checked.draft, problem.suggestion) == ("", "")


def test_a_via_in_the_middle_of_a_voyage_is_not_put_after_its_stop():
    (problem,) = check("campaign", "A1 sail Gullhaven via Lantern, blockade Amberhold").problems
    assert problem.suggestion == "A1 sail Lantern, sail Gullhaven, blockade Amberhold"


@pytest.mark.parametrize(
    ("game", "text"), [("ancient", "A1 ahead 2"), ("campaign", "build trireme")]
)
def test_an_order_given_twice_is_said_to_be_done_once(game, text):
    assert "is given twice, and is done once" in check(game, f"{text}; {text}").notes[0]


@pytest.mark.parametrize(
    ("game", "text", "suggestion"),
    [
        ("ancient", "A1 row 4", ""),
        ("medieval", "A1 tack", ""),
        ("ancient", "A1 ahead 2 half", ""),
        ("ancient", "A1 now fire", ""),
        ("ancient", "A1 move 30 left", ""),
        ("ancient", "A1 to B1", ""),
        ("deployment", "A1 facing -90", ""),
        ("ancient", "A1 turn 45 degrees to port then ahead 2", "A1 port 45 then ahead 2"),
        ("ancient", "A2 port 30; ahead 3", "A2 port 30, ahead 3"),
        ("ancient", "stop A2", "A2 stop"),
        ("ancient", "A2-A3 ram", "A2-A3 ram B1"),
    ],
)
def test_a_suggestion_keeps_the_meaning_or_is_not_given(game, text, suggestion):
    assert [each.suggestion for each in check(game, text).problems] == [suggestion]


def any_order(game, random):
    """A ship and up to three verbs of different kinds, each in any of its spellings."""
    named = {"enemy": "B1", "friend": "A2", "place": "Lantern", "class": "trireme"}
    by_kind = {
        verb.kind: verb
        for verb in random.sample(checker(game).language.verbs, 3)
        if verb.name != "clear"
    }
    clauses = [
        [random.choice((verb.name, *verb.synonyms)), *((SAMPLES | named)[t] for t in verb.takes)]
        for verb in by_kind.values()
    ]
    return f"A1 {' , '.join(map(' '.join, clauses))}".split(), list(by_kind.values())


@pytest.mark.parametrize("game", GAMES)
def test_a_word_or_number_put_into_an_order_changes_it_or_is_refused(game):
    random, reader = Random(game), checker(game)
    others = ["7", "2.5", "half", "not", "if", "or", "twice", "north", "A3", "B2", "Medea"]
    for _ in range(150):
        words, used = any_order(game, random)
        plain = reader.amend("", " ".join(words))
        assert not plain.problems, words
        fresh = [
            verb.name for verb in reader.language.verbs if verb not in used and verb.name != "to"
        ]
        for word in (*random.sample(others, 3), random.choice(fresh)):
            at = random.randint(1, len(words))
            text = " ".join([*words[:at], word, *words[at:]])
            found = reader.amend("", text)
            # "Hold" before "fire", say, makes a longer phrase, which may be another spelling.
            spelt = any(p in f"{text} " and word in p for v in used for p in (v.name, *v.synonyms))
            assert found.problems or found.notes or found.draft != plain.draft or spelt, text


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("word", ["stop", "cancel", "dont", "do not", "never", "no", "hold"])
def test_no_order_is_given_by_telling_a_ship_not_to(game, word):
    reader = checker(game)
    for verb in reader.language.verbs:
        target = {("enemy",): " B1", ("friend",): " A2", ("place",): " Lantern"}.get(verb.takes, "")
        if verb.name.split()[0] in ("always", "never", "hold", "no", "clear"):
            continue
        plain = reader.amend("", f"A1 {verb.name}{target}").draft
        denied = reader.amend("", f"A1 {word} {verb.name}{target}").draft
        assert not plain or plain.removeprefix("A1 ") not in denied[3:].split(", "), verb.name


def test_a_dash_or_a_point_does_not_run_two_numbers_into_a_code():
    codes = [f"A{n}" for n in range(1, 14)]
    names = Names(Named(code, code, "A") for code in codes)
    assert _chosen("A1-3", codes, names.find) == ["A1", "A2", "A3"]
    for typed in ("A1.2", "A1 2", "A1/2"):
        with pytest.raises(Refusal, match="no ship called"):
            _chosen(typed, codes, names.find)
    with pytest.raises(Refusal, match="no ship called"):
        names.find("A1-2")


def test_a_choice_keeps_its_numbers_and_signs():
    known = {"15": 15, "1": 1, "⚓": 0, "Sea Wolf": 2, "Seawolf": 3}
    assert [choose("size", typed, known) for typed in ("⚓", "sea-wolf", "Seawolf")] == [0, 2, 3]
    for typed in ("1.5", "-1", "?"):
        with pytest.raises(Refusal, match="no size called"):
            choose("size", typed, known)


def test_an_option_after_no_and_another_is_not_switched_on():
    with pytest.raises(Refusal, match="towing=no or towing=yes"):
        rulesets()["ancient"].set_up(None, "no artillery and towing")
