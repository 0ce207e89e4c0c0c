"""Pages of shapes as a PDF, by ReportLab."""

from __future__ import annotations

import io
from collections.abc import Sequence
from typing import Final, Literal

from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from rulelang.kit.paper import Paper
from rulelang.kit.shapes import Curve, Group, Label, Outline, Shape
from rulelang.kit.typesetter import Typesetter
from rulelang.view.geometry import Point
from rulelang.view.markup import clean

_ROUND = 1  # for the ends and the corners of lines
_NON_ZERO = 1  # the rule by which overlapping curves are filled, as in SVG
_FILL_TEXT: Final = 0
_STROKE_TEXT: Final = 1


def write_pdf(pages: Sequence[Group], paper: Paper, typesetter: Typesetter, title: str, language: str) -> bytes:
    """It has no date of its own, so equal pages give equal bytes. Every font is embedded."""
    file = io.BytesIO()
    first_font, _ = typesetter.list_runs(" ", False)[0]
    canvas = Canvas(
        file,
        pagesize=(paper.size.real, paper.size.imag),
        invariant=True,
        pageCompression=True,
        initialFontName=first_font.fontName,  # type: ignore[arg-type]  # the stubs have it as a number
        lang=language,
    )
    canvas.setTitle(clean(title))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("rulelang")
    canvas.setViewerPreference("PrintScaling", "None")
    for page in pages:
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)
        _Painter(canvas, typesetter, 0j, 1).paint(page)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


class _Painter:
    """Paints the shapes of one group."""

    def __init__(self, canvas: Canvas, typesetter: Typesetter, origin: Point, scale: complex) -> None:
        self._canvas = canvas
        self._typesetter = typesetter
        self._origin = origin
        self._scale = scale

    def paint(self, shape: Shape) -> None:
        self._canvas.saveState()
        if isinstance(shape, Group):
            self._paint_group(shape)
        elif isinstance(shape, Label):
            self._paint_label(shape)
        else:
            self._paint_outline(shape)
        self._canvas.restoreState()

    def _paint_group(self, group: Group) -> None:
        origin = self._origin + self._scale * group.origin
        inner = _Painter(self._canvas, self._typesetter, origin, self._scale * group.scale)
        if group.clip:
            self._canvas.clipPath(inner.trace(group.clip), stroke=0, fill=0, fillMode=_NON_ZERO)
        for shape in group.shapes:
            inner.paint(shape)

    def _paint_outline(self, outline: Outline) -> None:
        if not outline.curves or not (outline.fill or outline.stroke):
            return
        canvas = self._canvas
        alpha = round(outline.opacity, 2) if outline.opacity < 1 else None
        if outline.fill:
            canvas.setFillColorRGB(*outline.fill, alpha=alpha)
        if outline.stroke:
            canvas.setStrokeColorRGB(*outline.stroke, alpha=alpha)
            canvas.setLineWidth(outline.width * abs(self._scale))
        if outline.dashes:
            canvas.setDash([length * abs(self._scale) for length in outline.dashes])
        path = self.trace(outline.curves)
        canvas.drawPath(path, stroke=int(bool(outline.stroke)), fill=int(bool(outline.fill)), fillMode=_NON_ZERO)

    def trace(self, curves: Sequence[Curve]) -> PDFPathObject:
        path = self._canvas.beginPath()
        for curve in curves:
            first, *others = map(self._place, curve.points)
            path.moveTo(*first)
            if curve.is_smooth:
                for step in range(0, len(others), 3):
                    path.curveTo(*others[step], *others[step + 1], *others[step + 2])
            else:
                for point in others:
                    path.lineTo(*point)
            if curve.is_closed:
                path.close()
        return path

    def _place(self, point: Point) -> tuple[float, float]:
        on_page = self._origin + self._scale * point
        return round(on_page.real, 2), round(on_page.imag, 2)

    def _paint_label(self, label: Label) -> None:
        canvas = self._canvas
        canvas.setFillColorRGB(*label.fill, alpha=round(label.opacity, 2) if label.opacity < 1 else None)
        if label.halo:
            canvas.saveState()
            canvas.setStrokeColorRGB(*label.halo)
            canvas.setLineWidth(label.halo_width * abs(self._scale))
            self._write(label, _STROKE_TEXT)
            canvas.restoreState()
        self._write(label, _FILL_TEXT)

    def _write(self, label: Label, mode: Literal[0, 1]) -> None:
        along = self._scale / abs(self._scale)
        start = self._place(self._typesetter.find_start(label))
        text = self._canvas.beginText()
        text.setTextRenderMode(mode)
        text.setTextTransform(along.real, along.imag, -along.imag, along.real, *start)
        for font, part in self._typesetter.list_runs(label.text, label.is_bold):
            text.setFont(font.fontName, label.size * abs(self._scale))
            text.textOut(part)
        self._canvas.drawText(text)
