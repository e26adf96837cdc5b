"""The holes at full size on paper, for those who start from a bought box."""

import io
import math

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from shapely.geometry.base import BaseGeometry

from hardware.enclosure import bought
from hardware.enclosure.controls import BEHIND_WOOD, clamp, pi_header, pi_outline
from hardware.enclosure.shapes import Hole, Point, Vector, rectangle, rings, snap
from hardware.enclosure.shell import socket_cutout
from hardware.toggle_box.design import ToggleBox

# The page has Letter's length and A4's width, so that it fits either sheet without being shrunk.
PAGE = (279, 210)
MARGIN = 14.0
CORNER_DRILL = 4.0


def template(design: ToggleBox) -> bytes:
    file = io.BytesIO()
    size = (PAGE[0] * mm, PAGE[1] * mm)
    # A date or a compressor would make the file differ between machines.
    pdf = Canvas(file, size, invariant=True, pageCompression=False)
    pdf.setTitle(f"Shut the Box: drilling template for {design.levers} levers")
    pdf.setViewerPreference("PrintScaling", "None")
    _lid(pdf, design)
    pdf.showPage()
    _base(pdf, design)
    pdf.save()
    return file.getvalue()


def bought_box_size(design: ToggleBox) -> Vector:
    """The least room inside, in round figures. The panel's plugs may hang over the Pi's."""
    depth = design.back_y - design.divider_y - design.thickness
    pi = bought.PI_SPACER + bought.PI_THICKNESS
    height = pi + 2 * bought.JUMPER_PLUG + BEHIND_WOOD - bought.FOAM
    x, y, z = (math.ceil(length / 10) * 10 for length in (design.width, depth, height))
    return x, y, z


def _lid(pdf: Canvas, design: ToggleBox) -> None:
    _sheet(
        pdf,
        f"Lid, seen from above: {design.levers} levers, {design.panel}-inch panel",
        "Tape this on, prick each cross with an awl, and drill 2 mm first. "
        "Dashed lines show the parts underneath: keep those places clear.",
    )
    levers, toggle, module = design.lever_holes, design.toggle, design.module
    pdf.translate(snap((PAGE[0] - design.width) / 2), snap(58 + toggle.length / 2 - levers[0].v))
    for number, hole in enumerate(levers, 1):
        _outline(pdf, rectangle((hole.u, hole.v), toggle.width, toggle.length), dashed=True)
        _cross(pdf, hole)
        _cross(pdf, design.washer_hole(hole))
        _write(pdf, str(number), (hole.u, design.numbers_v - 3), 8, bold=True)
    for hole in design.lamp_holes:
        _cross(pdf, hole)
    below = levers[0].v - toggle.length / 2 - 12
    words = f"levers: {design.levers} holes of {design.lever_hole:g} mm, {design.pitch:g} mm apart"
    washers = f"locking washers: {design.washer_hole(levers[0]).diameter:g} mm"
    _write(pdf, f"{words}; {washers}. The player sits on this side.", (design.width / 2, below))

    (u, v), (width, height) = design.window_centre, design.window
    _outline(pdf, rectangle((u, v), width, height))
    _outline(pdf, rectangle((u, v), *module.board), dashed=True)
    for right, up in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        du, dv = right * (width - CORNER_DRILL) / 2, up * (height - CORNER_DRILL) / 2
        _cross(pdf, Hole(u + du, v + dv, CORNER_DRILL))
    for hole in design.clamp_holes:
        _cross(pdf, hole)
    words = (
        f"window: {width:g} × {height:g} mm. Drill its corners {CORNER_DRILL:g} mm, then saw.\n"
        f"clamp screws: {bought.M3_HOLE:g} mm"
    )
    _write(pdf, words, (u, v + module.board[1] / 2 + 8))
    for name, hole, body in (
        ("button", design.button, design.button_hole + 2 * bought.BUTTON_RIM),
        ("buzzer", design.buzzer, bought.BUZZER_DIAMETER),
    ):
        _outline(pdf, hole._replace(diameter=body).shape, dashed=True)
        _cross(pdf, hole)
        _write(pdf, f"{name}: {hole.diameter:g} mm", (hole.u, hole.v + body / 2 + 3))


def _base(pdf: Canvas, design: ToggleBox) -> None:
    size = " × ".join(f"{length:g}" for length in bought_box_size(design))
    _sheet(
        pdf,
        "Base, seen from inside; back wall; clamp",
        f"The box needs {size} mm inside. Keep the Pi from under the button, "
        f"with {bought.POWER_PLUG:g} mm free in front of its power socket.",
    )
    _outline(pdf, socket_cutout((210, 145)))
    for right, diameter in (
        (0, 9),
        (-bought.SOCKET_SCREWS / 2, 3.2),
        (bought.SOCKET_SCREWS / 2, 3.2),
    ):
        _cross(pdf, Hole(210 + right, 145, diameter))
    _write(pdf, "back wall, for the power socket:\ndrill 9 and 3.2 mm, then file", (210, 130))
    _write(pdf, "the panel's clamp:\ncut it from a scrap of 3 mm wood", (210, 88))
    bar, (u, v) = clamp(design), design.window_centre
    pdf.saveState()
    pdf.translate(snap(210 - u), snap(100 - v))
    _outline(pdf, bar.outline)
    for hole in bar.holes:
        _cross(pdf, hole)
    pdf.restoreState()

    x, y = design.pi_corner
    pdf.translate(snap(60 - x), snap(150 - y))
    for pi in design.pis:
        _outline(pdf, pi_outline(design.pi_corner, pi), dashed=True)
        _write(pdf, f"Pi {pi.name}", (x + 32.5, y - pi.width + 2.5))
    for hole in design.mounting_holes:
        _cross(pdf, hole)
    _outline(pdf, pi_header(design.pi_corner), dashed=True)
    _write(pdf, "header", (x + 32.5, y - 4.6))
    words = f"Pi: {bought.M2_5_HOLE:g} mm. Drill the two by the header, and the two for your model."
    _write(pdf, words, (x + 40, y + 5))


def _sheet(pdf: Canvas, title: str, advice: str) -> None:
    """The heading and the scale bars. From here on, lengths are in millimetres."""
    pdf.scale(mm, mm)
    pdf.setLineWidth(0.2)
    _write(pdf, title, (PAGE[0] / 2, PAGE[1] - MARGIN - 5), 6, bold=True)
    _write(pdf, advice, (PAGE[0] / 2, PAGE[1] - MARGIN - 12))
    corner = MARGIN + 2
    for ticks, step, start in ((10, 10, corner), (4, 25.4, 160)):
        pdf.line(start, corner, start + ticks * step, corner)
        for tick in range(ticks + 1):
            pdf.line(start + tick * step, corner, start + tick * step, corner + 2.5)
    pdf.line(corner, corner, corner, corner + 30)
    for tick in (10, 20, 30):
        pdf.line(corner, corner + tick, corner + 2.5, corner + tick)
    _write(pdf, "30 mm", (corner + 9.5, corner + 29))
    _write(pdf, "100 mm", (corner + 50, corner + 4.5))
    _write(pdf, "4 inches", (160 + 50.8, corner + 4.5))
    warning = 'Print at 100% ("actual size") on A4 or Letter. Measure these bars before you drill.'
    _write(pdf, warning, (PAGE[0] / 2, corner + 14), 4, bold=True)


def _cross(pdf: Canvas, hole: Hole) -> None:
    u, v, reach = snap(hole.u), snap(hole.v), min(hole.diameter / 2 + 1, 5)
    pdf.circle(u, v, hole.diameter / 2)
    pdf.lines([(u - reach, v, u + reach, v), (u, v - reach, u, v + reach)])


def _outline(pdf: Canvas, shape: BaseGeometry, dashed: bool = False) -> None:
    pdf.saveState()
    if dashed:
        pdf.setDash(1, 1)
        pdf.setStrokeGray(0.5)
    [(start, *corners)] = rings(shape)
    path = pdf.beginPath()
    path.moveTo(*start)
    for corner in corners:
        path.lineTo(*corner)
    path.close()
    pdf.drawPath(path)
    pdf.restoreState()


def _write(pdf: Canvas, words: str, at: Point, size: float = 3.4, bold: bool = False) -> None:
    pdf.setFont("Helvetica-Bold" if bold else "Helvetica", size)
    for row, line in enumerate(words.splitlines()):
        pdf.drawCentredString(snap(at[0]), snap(at[1] - row * size * 1.35), line)
