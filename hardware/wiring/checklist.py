"""The wires as a table, on a page to keep beside the soldering iron."""

from hardware.markdown import Rows, table
from hardware.wiring.wires import ALIASES, FIVE_VOLTS, PANEL, heading, pin_name, wires
from shutbox.config import Config


def wire_rows(config: Config) -> Rows:
    rows = [("Part", "Terminal", "Header pin", "Pin's name")]
    for wire in wires(config):
        alias = ALIASES.get(wire.terminal) if wire.part == PANEL else None
        terminal = f"{wire.terminal} (or {alias})" if alias else wire.terminal
        rows.append((wire.part, terminal, str(wire.pin), pin_name(wire.pin)))
    return rows


def checklist(config: Config, diagram: str, header: str) -> str:
    """`diagram` and `header` name the pictures, which lie beside this page."""
    return (
        f"# Wiring: {heading(config)}\n\n"
        f"Unplug the Pi before you move a wire. {FIVE_VOLTS} "
        "Read the names on your panel: some have GND first and some VCC, "
        "and the wrong way round can burn the panel and the Pi.\n\n"
        f"![Every wire, from the header to its part]({diagram})\n\n"
        f"{table(wire_rows(config))}\n"
        f"![The header, with the use of each pin]({header})\n"
    )
