"""Opening the stored games for a command that only reads them."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from shutbox.cli.options import Mistake, Options
from shutbox.storage import backups
from shutbox.storage.contents import Contents
from shutbox.storage.faults import FromNewerRelease


@contextmanager
def opened(folder: Path) -> Iterator[Contents]:
    """Open a folder without disturbing a running daemon, and explain whatever stops that."""
    with faults_explained(folder):
        yield Contents(folder)


@contextmanager
def faults_explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except FromNewerRelease as error:
        raise Mistake(str(error)) from None
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EIO, errno.EISDIR):
            raise
        problem = f"cannot use {error.filename or folder} ({error.strerror})"
        raise Mistake(f"{problem}; check the disk, or try sudo") from None


@contextmanager
def opened_history(options: Options) -> Iterator[Contents]:
    """Afterwards, this says so if any games could not be read."""
    folder, simulated = options.readable_data_folder(), options.data_folder(simulated=True)
    if not backups.holds_data(folder) and backups.holds_data(simulated):
        click.echo(f'The simulator keeps its games apart: add --data "{simulated}"', err=True)
    with opened(folder) as contents:
        yield contents
        if (problem := loss(contents)) and contents.missing == contents.last_number:
            raise Mistake(f"{problem}; `shutbox restore` brings back a backup")
    if problem:
        click.echo(f"Warning: {problem}", err=True)


def loss(contents: Contents) -> str | None:
    """What going through the games has shown to be lost, if anything."""
    damaged = f"the history in {contents.folder} is damaged"
    if contents.missing:
        missing = game_count(contents.missing)
        return f"{damaged}: {missing} of {contents.last_number:,} cannot be read"
    return f"{damaged}, and may lack its latest games" if contents.may_lack_more else None


def new_loss(contents: Contents) -> str | None:
    """A loss that the box has announced already must not fail every later backup."""
    state = contents.state
    if contents.missing > state.ledger.lost or contents.may_lack_more:
        return loss(contents)
    if state.damage and state.damage.lost != "nothing":
        return f"the saved game in {contents.folder} is damaged"
    return None


def game_count(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"
