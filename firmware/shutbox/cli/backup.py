"""`shutbox backup`."""

import time
from pathlib import Path

import click

from shutbox.cli import data
from shutbox.cli.options import Mistake, Options, shared_options
from shutbox.storage import files, history, live


@click.command("backup")
@click.argument("folder", type=Path, required=False)
@shared_options
def command(options: Options, folder: Path | None) -> None:
    """Copy the saved game and the history into a new FOLDER. Safe while the box is running."""
    source = options.readable_data_folder()
    # In this order, a game that moves from one file to the other meanwhile is in at least one.
    names = [name for name in (live.FILE, history.FILE) if (source / name).exists()]
    if not names:
        raise Mistake(f"nothing to back up in {source}; name the right folder with --data")
    folder = folder or Path(time.strftime("shutbox-backup-%Y%m%d-%H%M%S"))
    if any((folder / name).exists() for name in (live.FILE, history.FILE)):
        raise Mistake(f"{folder} already holds games; name a new folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            with data.opened(source / name) as database:
                files.copy(database, folder / name)
    except OSError as error:
        raise Mistake(f"cannot write to {folder}: {error.strerror}; name another folder") from None
    click.echo(f"Backed up {source} to {folder}")
