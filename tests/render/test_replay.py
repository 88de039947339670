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
