"""Opening the stored games for a command that only reads them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from shutbox.cli.options import Mistake, Options
from shutbox.storage import files, history


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a file without disturbing a running daemon, and explain whatever is wrong with it."""
    try:
        with closing(files.for_reading(path)) as database:
            yield database
    except files.FromNewerRelease as error:
        raise Mistake(str(error)) from None
    except (sqlite3.Error, files.Damage) as error:
        if not files.is_damage(error):
            raise Mistake(f"cannot use {path} ({error}); check the disk, or try sudo") from None
        copy = files.good_copy(path)
        advice = f"{copy.name} beside it is the last good copy" if copy.exists() else "keep it"
        raise Mistake(f"{path} is damaged ({error}); {advice}") from None


@contextmanager
def opened_history(options: Options) -> Iterator[sqlite3.Connection]:
    """The history, or an empty one if no game has ended yet."""
    path = options.readable_data_folder() / history.FILE
    if files.is_lost(path):
        raise Mistake(f"{path} is empty or missing; {files.good_copy(path).name} is its last copy")
    simulated = options.data_folder(simulated=True)
    if not path.exists() and (simulated / history.FILE).exists():
        click.echo(f'The simulator keeps its games apart: add --data "{simulated}"', err=True)
    if path.exists():
        with opened(path) as database:
            if files.version(database):
                yield database
                return
    with closing(sqlite3.connect(":memory:")) as empty:
        empty.executescript(history.SCHEMA)
        yield empty
