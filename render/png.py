"""Pictures as small files."""

from io import BytesIO

from PIL import Image


def png(picture: Image.Image) -> bytes:
    """Encode a picture in 256 colours, which makes a smaller file and packs sooner."""
    # Choosing colours is the slow half of quantising, and one pixel in sixteen is enough for it.
    sample = picture.resize((picture.width // 4, picture.height // 4), Image.Resampling.NEAREST)
    colours = sample.quantize(256, Image.Quantize.FASTOCTREE)
    file = BytesIO()
    picture.quantize(palette=colours, dither=Image.Dither.NONE).save(file, "PNG", compress_level=3)
    return file.getvalue()
