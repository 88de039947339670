"""The parts of a plan that are for later turns."""

from render.map.draw import paint_map
from render.map.frame import frame_for
from tests.rules.battle.arena import arena


def test_each_later_step_is_drawn_fainter():
    battle = arena("ancient", A1=(10, 10, 90), B1=(60, 40, 0))
    scene = battle.preview("A1 hold then to 30,10 then to 50,10").scene
    frame = frame_for(scene)
    drawn, bare = (paint_map(s, frame) for s in (scene, scene.model_copy(update={"later": ()})))

    def redder(point):
        pixel = tuple(map(round, frame.pixel(point)))
        return drawn.getpixel(pixel)[0] - bare.getpixel(pixel)[0]

    assert redder((21, 10)) > redder((41, 10)) > 40
