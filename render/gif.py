"""Pictures as an animated GIF that fits an upload."""

from collections.abc import Callable, Iterable
from io import BytesIO
from itertools import chain

from PIL import Image

# In milliseconds: a pause on a map, and the pause at the end.
STILL, LAST = 1600, 4000
# A picture, and the milliseconds that it is shown for.
Shot = tuple[Image.Image, int]
# A map, its time, and the shots that lead up to it.
Take = tuple[Image.Image, int, Iterable[Shot]]


def fitted(gif: Callable[[int, float], bytes], between: int, scale: float, most: int) -> bytes:
    """Give up the frames between the maps, and then size, until it is at most so many bytes."""
    while len(data := gif(between, scale)) > most:
        between, scale = (between // 3, scale) if between else (0, scale * 0.7)
    return data


def shrunk(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    if picture.size == (2 * size[0], 2 * size[1]):
        # Several times as quick.
        return picture.reduce(2)
    return picture.resize(size, Image.Resampling.BOX)


def write_gif(takes: Iterable[Take]) -> bytes:
    frames: list[Image.Image] = []
    times: list[int] = []
    for still, pause, shots in takes:
        # One palette for the take lets the file leave out each pixel that stays the same.
        colours = still.quantize(255, Image.Quantize.FASTOCTREE)
        for picture, time in chain(shots, [(still, pause)]):
            frames.append(picture.quantize(palette=colours, dither=Image.Dither.NONE))
            times.append(time if frames[1:] else STILL)
    file, durations = BytesIO(), [*times[:-1], LAST]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
