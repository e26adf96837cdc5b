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
    options.checked_flags()
    source = options.readable_data_folder()
    # In this order, a game that moves from one file to the other meanwhile is in at least one.
    names = [name for name in (live.FILE, history.FILE) if (source / name).exists()]
    if not names:
        raise Mistake(f"nothing to back up in {source}; name the right folder with --data")
    folder = folder or Path(time.strftime("shutbox-backup-%Y%m%d-%H%M%S"))
    if any((folder / name).exists() for name in (live.FILE, history.FILE)):
        raise Mistake(f"{folder} already holds games; name a new folder")
    problems = [problem for name in names if (problem := _copied(source / name, folder))]
    if problems:
        saved = [name for name in names if (folder / name).exists()]
        raise Mistake("; ".join(problems + [f"{name} is backed up in {folder}" for name in saved]))
    click.echo(f"Backed up {source} to {folder}")


def _copied(path: Path, folder: Path) -> str | None:
    """What went wrong, if anything. One bad file must not cost the other its backup."""
    try:
        with data.opened(path) as database:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                files.copy(database, folder / path.name)
            except files.FAULTS as error:
                if files.is_damage(error):
                    raise
                return f"cannot write {folder / path.name} ({error}), so name another folder"
    except Mistake as mistake:
        return mistake.message
    return None
