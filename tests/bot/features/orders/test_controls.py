"""The touch panel's menus, for fleets too large for one."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.features.battles.preview import SeatDrafts
from bot.features.battles.touch import rows
from bot.features.battles.touch.panel import Panel
from bot.features.battles.touch.state import PanelState
from bot.referee.asker import Stamp
from tests.rules.games.ancient.fleet import trireme
from tests.rules.table import sea

START = PanelState(Stamp(1, 1, 0), ("A1",))


@pytest.fixture(scope="module")
def panel():
    fleets = (("A", 5), ("B", 30))
    ships = {f"{side}{n}": trireme((x, 2 * n), 90) for side, x in fleets for n in range(1, 31)}
    battle = sea("ancient", size=(40, 64), **ships)
    seen = SimpleNamespace(ruleset=battle.ruleset, view=battle.view("A"), side="A")
    return Panel(seen, SeatDrafts(tuple(battle.units("A")), "", (), ""))


def leaf_through(panel, state, row):
    """Each page's picks, by following “More”."""
    while True:
        picks = rows.rows(panel.editor(state.ships), state)[row].picks
        assert len(picks) <= 25
        yield from picks
        more = [pick for pick in picks if pick.label.startswith("More")]
        if not more:
            return
        state = panel.press(state, more[0].value, ()).state


def test_every_ship_and_every_target_is_on_some_page(panel):
    ships = {pick.label.split()[0]: pick for pick in leaf_through(panel, START, 0)}
    enemies = {p.label.split()[0] for p in leaf_through(panel, replace(START, page="enemies"), 1)}
    assert all(f"A{n}" in ships and f"B{n}" in enemies for n in range(1, 31))
    last = panel.press(START, ships["A30"].value, ()).state
    assert panel.press(last, "do=ram B30", ()).text == "A30 ram B30"
    (chosen,) = (p for p in rows.rows(panel.editor(last.ships), last)[0].picks if p.chosen)
    assert chosen.label.startswith("A30")


def test_ticks_are_kept_from_page_to_page(panel):
    state = panel.press(replace(START, page="several"), "several", ["A2", "A3"]).state
    state = panel.press(state, "leaf=1", ()).state
    state = panel.press(state, "several", ["A29"]).state
    assert state.ships == ("A2", "A3", "A29")


def test_any_choice_of_200_ships_fits_a_route():
    ships = tuple(f"B{n}" for n in range(2, 201, 3))
    state = PanelState(
        Stamp(10**7, 999, 99), ships, "with/spin starboard", 9, 9, True, True, "mark"
    )
    route = state.route("helm=faster")
    assert len(route) <= 97 and PanelState.read(route.split(":")[1:]) == (state, "helm=faster")


def test_a_menu_for_many_ships_is_made_from_a_sample_but_orders_them_all(panel):
    state = replace(START, ships=panel.drafts.units)
    ram = next(pick for pick in leaf_through(panel, state, 1) if pick.label.startswith("Ram"))
    assert "only" not in ram.note
    assert panel.press(state, ram.value, ()).text.startswith("A1-A30 ram B")
