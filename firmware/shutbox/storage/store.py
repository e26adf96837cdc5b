"""The daemon's side of storage. Whatever the disk does, nothing here raises after start-up."""

import logging
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from shutbox.play.events import Damaged, Trouble
from shutbox.play.figures import Figures, Statistics
from shutbox.play.table import Record, Table
from shutbox.storage import codec, files, history, live
from shutbox.storage.lock import InUse, lock

FAULTS = (sqlite3.Error, OSError, files.FromNewerRelease, *codec.UNREADABLE)
# The history is copied each time it has grown by this factor, which keeps the cost per game flat.
HISTORY_GROWTH = 1.1

log = logging.getLogger(__name__)


class Store:
    """Opening raises `InUse` if another daemon has the folder. `table` is what was found there."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock: sqlite3.Connection | None = None
        self._live: sqlite3.Connection | None = None
        self._history: sqlite3.Connection | None = None
        self._trouble: Trouble | None = None
        # A file that could not be read must be moved out of the way before the first write.
        self._unread = False
        self._copy_due = True
        self.damage: Damaged | None = None
        with suppress(*FAULTS):
            self._lock = lock(folder)
        self.table, outbox = self._read()
        self._outbox = {record.game_id: record for record in outbox}

    def save(self, table: Table, records: Iterable[Record] = ()) -> Trouble | None:
        """Put the table on the disk, or say why not. Records wait in memory until they can be."""
        self._outbox |= {record.game_id: record for record in records}
        try:
            live.write(self._live or self._open_live(), table, self._outbox.values())
        except (*FAULTS, InUse) as error:
            self._unread |= files.is_damage(error) and not isinstance(error, InUse)
            self._close_live()
            if self._trouble != files.trouble(error):
                log.warning("not saving: %s", error)
            self._trouble = files.trouble(error)
        else:
            if self._trouble:
                log.info("saving again")
            self._trouble = None
        return self._trouble

    def tidy(self) -> Damaged | None:
        """The work that a roll need not wait for: file the outbox, and renew the good copies."""
        if not self._live or not (self._outbox or self._copy_due):
            return None
        damage = None
        try:
            self._file_outbox(self._live)
        except FAULTS as error:
            damage = self._history_failed(error)
        with suppress(*FAULTS):
            files.copy(self._live, files.good_copy(self._folder / live.FILE))
            self._copy_due = damage is not None
        return damage

    def figures(self, question: Statistics) -> Figures | None:
        try:
            return history.figures(self._history or self._open_history(), question)
        except FAULTS as error:
            log.warning("no statistics: %s", error)
            return None

    def close(self, goodbye: bool = True) -> None:
        if goodbye:
            self._copy_due = True
            self.tidy()
        self._close_live()
        self._close_history()
        if self._lock:
            self._lock.close()

    def _read(self) -> live.Contents:
        path = self._folder / live.FILE
        try:
            contents = live.read(path)
            if contents.table or not files.good_copy(path).exists():
                return contents
            raise ValueError("it is empty or missing")
        except files.FromNewerRelease:
            return live.Contents()
        except FAULTS as error:
            log.warning("%s cannot be read: %s", path, error)
        self._unread = True
        contents = live.Contents()
        try:
            contents = live.read(files.good_copy(path))
        except FAULTS:
            with suppress(OSError):
                files.set_aside(files.good_copy(path))
        self.damage = Damaged("table", restored=contents.table is not None)
        return contents

    def _open_live(self) -> sqlite3.Connection:
        self._lock = self._lock or lock(self._folder)
        path = self._folder / live.FILE
        if self._unread:
            log.warning("keeping what could not be read as %s", files.set_aside(path))
            self._unread = False
        self._live = files.for_writing(path, live.SCHEMA)
        return self._live

    def _open_history(self) -> sqlite3.Connection:
        path = self._folder / history.FILE
        if files.is_lost(path):
            raise ValueError(f"{path} is empty or missing")
        self._history = files.for_writing(path, history.SCHEMA)
        return self._history

    def _file_outbox(self, outbox: sqlite3.Connection) -> None:
        database = self._history or self._open_history()
        if not self._outbox:
            return
        grew = history.add(database, self._outbox.values())
        with suppress(sqlite3.Error):  # Filing them again later does no harm.
            live.empty_outbox(outbox)
            self._outbox = {}
        copy = files.good_copy(self._folder / history.FILE)
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        (size,) = database.execute(query).fetchone()
        if grew and size > HISTORY_GROWTH * (copy.stat().st_size if copy.exists() else 0):
            files.copy(database, copy)

    def _history_failed(self, error: Exception) -> Damaged | None:
        """Games stay in the outbox meanwhile, so nothing is lost."""
        log.warning("not adding to the history: %s", error)
        self._close_history()
        if not files.is_damage(error):
            return None
        path = self._folder / history.FILE
        try:
            log.warning("keeping the damaged history as %s", files.set_aside(path))
        except OSError:
            return None
        return Damaged("history", restored=_restored(path))

    def _close_live(self) -> None:
        if self._live:
            self._live.close()
        self._live = None

    def _close_history(self) -> None:
        if self._history:
            self._history.close()
        self._history = None


def _restored(path: Path) -> bool:
    copy = files.good_copy(path)
    try:
        with closing(files.for_reading(copy)) as good:
            files.copy(good, path)
    except FAULTS:
        with suppress(OSError):
            files.set_aside(copy)
        return False
    return True
