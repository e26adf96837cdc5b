"""The parts list. Counts and sizes come from the design, so that the two cannot disagree."""

import csv
import io

from hardware.enclosure import bought, fittings
from hardware.enclosure.design import TRAY, Design
from hardware.enclosure.sheets import STOCK, box_sheets
from hardware.markdown import Rows
from hardware.wiring.wires import RESISTOR

JUMPER = 300  # mm: reaches every part with the bottom lying beside the box


def part_rows(*designs: Design) -> Rows:
    """One column of quantities for each design. They may differ only in their levers."""
    lists = [_parts(design) for design in designs]
    counts = [f"{design.levers} levers" for design in designs]
    rows = [("Part", *counts, "What matters", "Alternatives")]
    for same in zip(*lists, strict=True):
        name, _, matters, alternatives = same[0]
        rows.append((name, *(str(part[1]) for part in same), matters, alternatives))
    return rows


def as_csv(rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    # Without the byte-order mark, Excel garbles the multiplication and ohm signs.
    return "\ufeff" + text.getvalue()


def _parts(design: Design) -> list[tuple[str, int | str, str, str]]:
    toggle, module = design.toggle, design.module
    screws, clamps = len(design.screw_holes), len(design.clamp_holes)
    pi = (
        "Pi 3, 4 or 5"
        if design.pi == "b"
        else "Zero 2 W with its header on, or a 2 × 20 one to solder"
    )
    other_pis = {"any": "Pi 3, 4 or 5; a Zero W, which starts slowly", "zero": "Zero W", "b": ""}
    return [
        ("Raspberry Pi", 1, pi, other_pis[design.pi]),
        (
            "Power supply",
            1,
            "5.1 V. Micro-USB, 2.5 A, for a Zero or a Pi 3; USB-C, 3 A, for a Pi 4 or 5",
            "",
        ),
        ("microSD card", 1, "8 GB or more", ""),
        (
            "OLED panel",
            1,
            f"128 × 64, {design.panel} inch, I2C (4 pins), runs on 3.3 V. SSD1306, SH1106 or "
            f"SSD1309. Board typically {module.width:g} × {module.height:g} mm",
            "SPI (7 pins). Another size needs its own window",
        ),
        (
            "Toggle switch",
            design.levers,
            "Latching, two positions (SPDT, ON-ON), solder lugs. Bushing for a "
            f"{design.lever_hole:g} mm hole, typically {toggle.bushing:g} mm long. "
            "Gold contacts suit the tiny current best",
            "ON-OFF (two lugs). Not centre-off, and not one that springs back",
        ),
        (
            "Push button",
            1,
            f"Momentary, normally open, with a nut, for a {design.button_hole:g} mm hole, "
            f"at most {bought.BUTTON_DEPTH:g} mm deep",
            "Any size, with a hole to suit. Leave a lamp unwired",
        ),
        (
            "Buzzer (optional)",
            1,
            f"Passive piezo, up to {bought.BUZZER_DIAMETER:g} mm across",
            "Not an active one, which has only one note",
        ),
        ("Resistor (optional)", 1, f"{RESISTOR}, in series with the buzzer", "Up to 1 kΩ: quieter"),
        (
            "Jumper wire",
            design.levers + 12,  # button 1, ground 2, buzzer 2, panel up to 7
            f"Female to female, {JUMPER // 10} cm. Three are spare with an I2C panel",
            "",
        ),
        (
            "Bare wire",
            "40 cm",
            "Tinned copper, about 0.6 mm, for the ground",
            "Stripped solid wire",
        ),
        ("Heat-shrink tube", "30 cm", "2.5 mm, for the lugs and the resistor", "Insulating tape"),
        (
            "Plywood sheet",
            len(box_sheets(design)),
            f"{STOCK[0]} × {STOCK[1]} mm, {design.thickness:g} mm thick, flat, sold for lasers",
            "MDF; a bought wooden box",
        ),
        (f"Screw, M3 × {fittings.bottom_screw(design)}", screws, "Pan head, for the bottom", ""),
        (
            f"Screw, M3 × {fittings.clamp_screw(design)}",
            clamps,
            "Pan head, for the panel's clamp",
            "",
        ),
        ("Nut, M3", screws + clamps, f"Plain, {bought.M3_NUT:g} mm across the flats", ""),
        (
            f"Screw, M2.5 × {fittings.pi_screw(design)}",
            4,
            f"Nylon, each with a nut and a {bought.PI_SPACER:g} mm spacer, for the Pi",
            "Threaded standoffs of that height",
        ),
        ("Foam", 1, f"Soft, 20 × 10 mm, about {bought.FOAM + 1:g} mm thick", "Draught strip"),
        (
            "Clear plastic",
            1,
            f"{module.width:g} × {design.window[1] + 4:g} mm, up to 0.5 mm thick: guards the glass",
            "Cut from packaging",
        ),
        ("Cable tie", 1, "2.5 mm wide, for the power cable", ""),
        ("Felt", f"{design.width:g} × {TRAY:g} mm", "Self-adhesive, for the tray", "Thin cork"),
        ("Dice (optional)", 2, "The box rolls its own unless you ask it not to", ""),
    ]
