"""Pictures as small files."""

from io import BytesIO

from PIL import Image


def png(picture: Image.Image) -> bytes:
    # Choosing colours is the slow half of quantising, and a ninth of the pixels is enough for it.
    sample = picture.resize((picture.width // 3, picture.height // 3), Image.Resampling.NEAREST)
    colours = sample.quantize(256, Image.Quantize.FASTOCTREE)
    indexed = picture.quantize(palette=colours, dither=Image.Dither.NONE)
    file = BytesIO()
    indexed.save(file, "PNG", compress_level=2)
    return file.getvalue()
