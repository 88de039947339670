"""A campaign's orders as people type them. All are model-written."""

import pytest

from rules.campaign.state import Deal, Pact
from rules.errors import Refusal
from tests.rules.campaign.war import Trial


@pytest.fixture(scope="module")
def trial():
    """A has a truce with C (Skerrow), and an offer from B (Maravel, of Amberhold)."""
    trial = Trial(gold=40, owns={"Lantern": "A", "Old Mole": "B"}, A1="Highmark 4", A2="Lantern 2")
    trial["A2"].name = "Home Fleet"
    trial.board.pacts.append(Pact(kind="truce", sides=("A", "C"), since=1))
    trial.war.deals.append(Deal(kind="alliance", by="B", to="A"))
    return trial


MEANT = {
    "A1 sail Pearl Cay": (
        "Please have A1 sail to Pearl Cay, thanks!",
        "Could you send A1 to Pearl Cay?",
        "1. I'd like A1 to go to Pearl Cay this season; cheers",
    ),
    "A2 sail Highmark": ("tell the Home Fleet to go home",),
    "A1 blockade Old Mole": ("blockade Old Mole with A1, because B is weak",),
    "A1 split 2 to Pearl Cay": ("A1 please split off two ships to Pearl Cay",),
    "A1 sail Glass Sea; Lantern build 2 trireme": (
        "Hi! Please build a pair of triremes in Lantern. Then take A1 to the Glass Sea.",
    ),
    "A1 rename Peace": ("please rename A1 to Peace, thanks",),
    "offer truce to B": (
        "OFFER A TRUCE TO B",
        "I'd like to offer Maravel a new truce",
        "agree to a truce with b",
        "Could we make peace with Amberhold?",
        "offer truce to everyone",
    ),
    "offer alliance to B": ("accept B's offer", "ally with B", "make B an offer of alliance"),
    "give 25 gold to B": ("give B twenty-five gold", "send 25g to Maravel", "25 gold to B"),
    "give 5 gold to B; give 3 gold to C": ("give B 5 gold and C 3 gold",),
    "cede Lantern to B": ("give Lantern to Amberhold", "hand over Lantern to B please"),
    "break with C": ("declare war on C", "cancel the truce", "give C a season's notice"),
    "break with C now": ("betray Skerrow", "break with C right away", "break without notice"),
    "A1 sail Lantern; Lantern build trireme; give 10 gold to B; offer truce to B": (
        "A1 sail Lantern offer truce to B give 10 gold to B Lantern build trireme",
        "Offer B a truce and give them 10 gold, then send A1 to Lantern. Buy a trireme in Lantern",
    ),
    "": ("offer truce to B; cancel offer to B", "give 5 gold to B; all clear"),
}


@pytest.mark.parametrize(("typed", "meant"), [(t, meant) for meant in MEANT for t in MEANT[meant]])
def test_it_is_read_as_meant(trial, typed, meant):
    checked = trial.check(typed)
    assert not checked.problems and "; ".join(checked.draft.splitlines()) == meant
    assert trial.check("", draft=checked.draft).draft == checked.draft


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A1 don't sail to Lantern", "not an order"),
        ("A1 sail out of Lantern", "“out”"),
        ("build some triremes", "“some”"),
        ("please A1 sail Old Mol", "Did you mean Old Mole?"),
        ("thanks", "no squadron"),
        ("ask B for 10 gold", "only its owner"),
        ("take 10 gold from B", "only its owner"),
        ("B give me 10 gold", "only its owner"),
        ("give 50 gold to B", "only 40"),
        ("give -5 gold to B", "whole number"),
        ("give 50% gold to B", "whole number"),
        ("give A2 to Amberhold", "is a squadron"),
        ("cede Highmark to B", "home port"),
        ("don't break with C", "give no order"),
        ("no break with C", "give no order"),
        ("if B attacks, break with C", "no condition"),
        ("Tomorrow, break with C", "“tomorrow”"),
        ("now break with C", "Say either"),
        ("end the war with B", "Say either"),
        ("break with B", "no pact"),
        ("offer truse to B", "Did you mean “truce”?"),
        ("offer truce to B for 10 gold", "no terms"),
        ("offer truce to D", "no faction D"),
    ],
)
def test_it_is_refused_with_the_cause(trial, typed, cause):
    assert cause in trial.refusal(typed).reason and not trial.check(typed).draft


def test_the_reading_is_said_back(trial):
    notes = trial.check("please send A1 to Lantern; ally with Maravel").notes
    assert notes == ("Read as “A1 sail Lantern”.", "Read as “offer alliance to B”.")


def test_too_many_orders_are_refused(trial):
    with pytest.raises(Refusal, match="500 orders"):
        trial.check("truce B;" * 501)
