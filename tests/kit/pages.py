"""Reading a kit: its PDF as a reader would, and its pages as boxes."""

import io
from itertools import combinations

from pypdf import PdfReader

from rulelang.kit.paper import MARGIN
from rulelang.kit.shapes import Box, Group, Label
from rulelang.kit.typesetter import Typesetter

SLACK = 0.9  # points, for the widths of lines and the room that letters do not fill


def read_pdf(pdf):
    return PdfReader(io.BytesIO(pdf), strict=True)


def read_text(pdf):
    """All the text, with single spaces."""
    return " ".join(word for page in read_pdf(pdf).pages for word in page.extract_text().split())


def list_parts(shape, typesetter, origin=0j):
    """Each line of text and each picture, with its box on the page. A picture is a group that is scaled or clipped."""
    if isinstance(shape, Group) and shape.scale == 1 and not shape.clip:
        for inner in shape.shapes:
            yield from list_parts(inner, typesetter, origin + shape.origin)
    elif not isinstance(shape, Group) or shape.shapes:
        low, high = typesetter.find_box(shape)
        yield shape, Box(low + origin, high + origin)


def find_faults(pages, paper):
    """What lies in the margins, and each line of text that overlaps other text or a picture."""
    typesetter = Typesetter()
    room = Box(0j, paper.size).grow(SLACK - MARGIN)
    faults = []
    for number, page in enumerate(pages, 1):
        parts = [(shape, box) for shape, box in list_parts(page, typesetter) if getattr(shape, "text", "picture")]
        faults += [(number, "margin", box) for _, box in parts if not (room.holds(box.low) and room.holds(box.high))]
        for (one, box), (other, other_box) in combinations(parts, 2):
            texts = [shape.text for shape in (one, other) if isinstance(shape, Label)]
            if texts and box.grow(-SLACK).meets(other_box.grow(-SLACK)):
                faults.append((number, "overlap", texts))
    return faults
