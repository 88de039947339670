from io import BytesIO

from PIL import Image

from render.map.replay import draw_replay
from rules.battle.display.mapping import scene_of
from tests.rules.table import scenario


def test_a_unit_that_goes_out_and_comes_back_is_seen_to_move():
    battle = scenario("trierarch")
    before = scene_of(battle.ruleset, battle.view(None))

    def frames():
        after = scene_of(battle.ruleset, battle.view(None))
        return Image.open(BytesIO(draw_replay([before, after], 9 << 20))).n_frames

    assert frames() == 1
    pose = battle["A1"].pose
    battle["A1"].wake = (pose.point, pose.ahead(4).point, pose.point)
    assert frames() > 6


def test_a_battle_too_long_to_show_whole_is_shown_at_even_steps_to_its_end(monkeypatch):
    battle, painted = scenario("trierarch"), []
    scene = scene_of(battle.ruleset, battle.view(None))
    fleet = scene.model_copy(update={"figures": scene.figures[:1] * 400})

    def paint(each, frame):
        painted.append(int(each.moment))
        return Image.new("RGB", (8, 8))

    monkeypatch.setattr("render.map.replay.paint_map", paint)
    draw_replay([fleet.model_copy(update={"moment": str(n)}) for n in range(61)], 9 << 20)
    assert painted == list(range(4, 61, 4))
