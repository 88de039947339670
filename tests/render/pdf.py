"""The pages of a PDF that Pillow wrote, read back from its bytes."""

import struct
from io import BytesIO

from PIL import Image, PdfParser


def pages_of(data):
    pdf = PdfParser.PdfParser(buf=data)
    for reference in pdf.pages:
        page = pdf.read_indirect(reference)
        stream = pdf.read_indirect(page[b"Resources"][b"XObject"][b"image"])
        yield page[b"MediaBox"], _fax(stream.buf, stream.dictionary.Width, stream.dictionary.Height)


def _fax(data, width, height):
    """A page is a Group 4 fax, which Pillow reads once it is wrapped as a TIFF."""
    tags = {256: width, 257: height, 259: 4, 262: 1, 273: 98, 278: height, 279: len(data)}
    fields = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    head = b"II*\0" + struct.pack("<IH", 8, len(tags)) + fields + bytes(4)
    return Image.open(BytesIO(head + bytes(data)))
