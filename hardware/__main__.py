"""`python -m hardware`: redraw the committed plans, or draw a builder's own."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from hardware import plans
from hardware.enclosure import bought
from hardware.enclosure.design import LIMITS, Design
from shutbox.config import ConfigError, load

Command = Callable[..., None]


class Refused(click.ClickException):
    exit_code = 2


def _millimetres(_: click.Context, option: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    low, high = LIMITS[str(option.name)]
    try:
        length = float(text.lower().removesuffix("mm").replace(",", "."))
    except ValueError:
        length = math.nan
    if not low <= length <= high:
        raise Refused(f"{option.opts[0]} {text}: give millimetres, from {low:g} to {high:g}")
    return length


def _length(name: str, meaning: str) -> Callable[[Command], Command]:
    low, high = LIMITS[name]
    return click.option(
        f"--{name.replace('_', '-')}",
        metavar="MM",
        callback=_millimetres,
        help=f"{meaning}, {low:g} to {high:g} (default {getattr(Design, name):g}).",
    )


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--out", type=Path, metavar="DIR", help="The folder for your own plans.")
@click.option("--config", type=Path, metavar="FILE", help="Draw this config's levers and pins.")
@click.option("--levers", type=click.Choice(["9", "10", "12"]), help="Overrides the config.")
@_length("thickness", "The wood, as measured")
@_length("kerf", "The width that the laser burns away")
@_length("lever_hole", "For a toggle's bushing")
@_length("button_hole", "For the button")
@click.option(
    "--panel",
    type=click.Choice(list(bought.PANELS)),
    help=f"The panel's diagonal in inches (default {Design.panel}).",
)
@click.option(
    "--pi",
    type=click.Choice(list(bought.PIS), case_sensitive=False),
    help=f"Which Pi to make room for; b is a 3, 4 or 5 (default {Design.pi}).",
)
def main(out: Path | None, config: Path | None, levers: str | None, **sizes: Any) -> None:
    """Draw the plans of the box.

    With --out, draws your own wiring and enclosure there. With no options, redraws
    hardware/generated and the tables in docs/building.md.
    """
    chosen = {name: value for name, value in sizes.items() if value is not None}
    if out is None and (config or levers or chosen):
        raise Refused("your own plans need a folder of their own: add --out DIR")
    try:
        if out is None:
            _write(plans.standard_plans(), plans.GENERATED)
            plans.GUIDE.write_bytes(plans.refreshed_guide().encode())
        else:
            settings = load(config, [f"game.levers={levers}"] if levers else [])
            design = Design(levers=settings.rules.levers, **chosen)
            _write(plans.own_plans(settings, design), out)
    except ConfigError as error:
        raise Refused(str(error)) from None
    except OSError as error:
        raise Refused(f"cannot write {error.filename}: {error.strerror}") from None


def _write(files: plans.Plans, folder: Path) -> None:
    for name, draw in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(plans.as_bytes(draw()))
    click.echo(f"Drew {len(files)} files in {folder}")
    # A design that needs fewer sheets than the last one leaves a sheet that would spoil wood.
    for path in sorted(folder.glob("sheet-*")):
        if path.name not in files:
            click.echo(f"{path} is not part of these plans: do not cut it", err=True)


if __name__ == "__main__":
    main(prog_name="python -m hardware")
