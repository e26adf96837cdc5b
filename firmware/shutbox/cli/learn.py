"""`shutbox learn`."""

import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from shutbox.cli.doctor import keep_off_the_service
from shutbox.cli.options import Mistake, Options, shared_options


@click.command("learn")
@click.option("--sim", is_flag=True, help="Try it on a simulated box that is wired its own way.")
@shared_options
def command(options: Options, sim: bool) -> None:
    """Find out how a box is wired, and write that into its config."""
    from shutbox.bringup import learn, signals
    from shutbox.bringup.bench import Bench
    from shutbox.bringup.console import Console
    from shutbox.bringup.findings import Fault
    from shutbox.devices.backend import PinFault

    bench, path = Bench(Console()), options.config_file()
    # Off a box, the user's own config is the one that `shutbox run` reads, so that is spared too.
    rehearsal = sim and not options.config
    with ExitStack() as stack:
        if rehearsal:
            path = Path(stack.enter_context(TemporaryDirectory(prefix="shutbox-")), "config.toml")
        if sim:
            from shutbox.bringup import simulated

            keep_off_the_service(options)
            bench = simulated.odd_box(bench.console)
        stack.enter_context(signals.as_ctrl_c())
        try:
            learn.teach(bench, path, [*options.sets, *options.shorthands])
        except learn.Abandoned:
            sys.exit("Stopped. Nothing was written.")
        except PinFault as error:
            raise Mistake(f"{error}. To practise without a box: `shutbox learn --sim`") from None
        except Fault as fault:
            raise Mistake(str(fault)) from None
    if rehearsal:
        bench.console.tell("That was practice, so the file is gone. --config FILE would keep one.")
