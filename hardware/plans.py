"""Which files make up the plans. Each name comes with the function that draws it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from hardware.enclosure.design import Design
from hardware.enclosure.drilling import bought_box_size, template
from hardware.enclosure.laser import sheet_dxf, sheet_svg
from hardware.enclosure.pieces import outside_size
from hardware.enclosure.sheets import box_sheets, fit_test
from hardware.markdown import Rows, with_tables
from hardware.parts import as_csv, part_rows
from hardware.pictures import sketches, stages
from hardware.pictures.assembled import assembled
from hardware.wiring.checklist import checklist, wire_rows
from hardware.wiring.diagram import diagram
from hardware.wiring.header import header_picture
from shutbox.config import Config, load
from shutbox.config.wiring import BUZZER_PIN, PANEL_PINS

Plans = dict[str, Callable[[], str | bytes]]

GENERATED = Path(__file__).parent / "generated"
GUIDE = Path(__file__).parents[1] / "docs" / "building.md"
SIZES = (Design(levers=9), Design(levers=12))


def own_plans(config: Config, design: Design) -> Plans:
    """For one builder's wiring and wood."""
    return _wiring(config) | _enclosure(design) | {"parts.csv": lambda: as_csv(part_rows(design))}


def standard_plans() -> Plans:
    """What `generated/` holds: both sizes, each with both kinds of panel."""
    plans: Plans = {"parts.csv": lambda: as_csv(part_rows(*SIZES))}
    for design in SIZES:
        files = _enclosure(design)
        for bus in PANEL_PINS:
            files |= _wiring(standard_config(design.levers, bus))
        plans |= {f"{design.levers}-levers/{name}": draw for name, draw in files.items()}
    return plans | {
        "guide/walls.svg": partial(stages.walls, SIZES[0]),
        "guide/sides.svg": partial(stages.sides, SIZES[0]),
        "guide/under-deck.svg": partial(stages.under_deck, SIZES[0]),
        "guide/mounted-pi.svg": partial(stages.mounted_pi, SIZES[0]),
        "guide/solder-header.svg": sketches.solder_header,
        "guide/toggle.svg": sketches.toggle,
        "guide/panel-pins.svg": sketches.panel_pins,
        "guide/flaps.svg": sketches.flaps,
    }


def standard_config(levers: int, bus: str) -> Config:
    return load(flags=[f"game.levers={levers}", f"display.bus={bus}", f"pins.buzzer={BUZZER_PIN}"])


def refreshed_guide() -> str:
    tables = {
        "files": _file_rows(),
        "parts": part_rows(*SIZES),
        "wires": wire_rows(standard_config(9, "i2c")),
    }
    return with_tables(GUIDE.read_text(encoding="utf-8"), tables)


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def _file_rows() -> Rows:
    names = ("", "Outside", "Fit test", "Laser sheets", "Bought box", "Wiring")
    return list(zip(names, *map(_file_column, SIZES), strict=True))


def _file_column(design: Design) -> tuple[str, ...]:
    def link(words: str, name: str) -> str:
        return f"[{words}](../hardware/generated/{design.levers}-levers/{name})"

    def both(stem: str) -> str:
        return f"{link('SVG', f'{stem}.svg')} or {link('DXF', f'{stem}.dxf')}"

    outside, inside = (
        " × ".join(f"{length:.0f}" for length in size) + " mm"
        for size in (outside_size(design), bought_box_size(design))
    )
    return (
        f"{design.levers} levers",
        f"{outside} ({link('picture', 'box.svg')})",
        both("fit-test"),
        "; ".join(f"{n}: {both(f'sheet-{n}')}" for n, _ in enumerate(box_sheets(design), 1)),
        f"{link('drilling template', 'drilling.pdf')}; at least {inside} inside",
        ", ".join(link(f"{bus.upper()} panel", f"wiring-{bus}.md") for bus in PANEL_PINS),
    )


def _wiring(config: Config) -> Plans:
    wiring, header = (f"{name}-{config.display.bus}" for name in ("wiring", "header"))
    return {
        f"{wiring}.md": partial(checklist, config, f"{wiring}.svg", f"{header}.svg"),
        f"{wiring}.svg": partial(diagram, config),
        f"{header}.svg": partial(header_picture, config),
    }


def _enclosure(design: Design) -> Plans:
    plans: Plans = {
        "box.svg": partial(assembled, design),
        "drilling.pdf": partial(template, design),
    }
    sheets = {f"sheet-{n}": sheet for n, sheet in enumerate(box_sheets(design), 1)}
    for name, sheet in (sheets | {"fit-test": fit_test(design)}).items():
        plans[f"{name}.svg"] = partial(sheet_svg, sheet)
        plans[f"{name}.dxf"] = partial(sheet_dxf, sheet)
    return plans
