"""The history as the daemon keeps it: filing games, and slow work in slices between the saves."""

import logging
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from pathlib import Path

from shutbox.play.events import Damaged
from shutbox.play.session import GameRecord
from shutbox.storage import layout
from shutbox.storage.history import History
from shutbox.storage.index import Index
from shutbox.storage.saved_state import Ledger
from shutbox.storage.scrub import Scrub

# The history is read through at each start, and again whenever it has grown by a tenth.
_GROWTH = 1.1

# Work that yields after each slice, with any damage that the players should hear of.
Slices = Iterator[Damaged | None]

log = logging.getLogger(__name__)


class Archive:
    """`waiting` is how many games the outbox holds, which a power cut may have left half filed."""

    def __init__(self, folder: Path, ledger: Ledger, waiting: int) -> None:
        self._folder = folder
        self._converting = layout.is_version_1(folder)
        if self._converting:
            from shutbox.storage.version_1 import conversion

            conversion.move_old_files(folder)
            waiting += conversion.GAMES_IN_A_SLICE
        layout.renew_marks(folder)
        self._history = History(folder, ledger.filed, waiting)
        self._lost = ledger.lost
        # The history is scrubbed again, and its index renewed, once it has grown to these sizes.
        self._scrub_after = -1.0
        self._index_after = 0
        self._work: Slices | None = self._convert() if self._converting else self._maintain()

    @property
    def busy(self) -> bool:
        return self._work is not None

    @property
    def ledger(self) -> Ledger:
        """It is empty during a conversion, when the history is not meant to be whole yet."""
        return Ledger() if self._converting else Ledger(self._history.recent.count, self._lost)

    def file(self, records: Collection[GameRecord]) -> bool:
        """Returns false if the games must wait, since older ones are still taking their numbers."""
        if self._converting or not records:
            return not records
        history = self._history
        were_in_step = history.twins.are_in_step(history.end)
        history.file(records)
        if not (history.twins.are_in_step(history.end) and were_in_step):
            self._scrub_after = -1
        self._work = self._work or self._maintain()
        return True

    def advance(self) -> Damaged | None:
        """Do one slice of whatever there is to do."""
        try:
            return next(self._work) if self._work else None
        except StopIteration:
            self._work = None
            return None

    def check_index(self) -> None:
        """Look at the index again, and rebuild it if it has been damaged since the start."""
        self._index_after = 0
        self._work = self._work or self._maintain()

    def close(self) -> None:
        """Drop the work in hand, and the files that it has open."""
        self._work = None

    def _convert(self) -> Slices:
        from shutbox.storage.version_1 import conversion

        self._lost, was_damaged = yield from conversion.convert(self._folder, self._history)
        self._converting = False
        yield Damaged("history", "some") if was_damaged else None
        yield from self._maintain()

    def _maintain(self) -> Slices:
        """A fault of the disk here stops no game from being filed, and the next one tries again."""
        try:
            while self._history.end > self._scrub_after:
                yield from self._scrub()
            if self._history.end >= self._index_after:
                yield from self._renew_index()
        except OSError as error:
            log.warning("cannot look after the history: %s", error)
            self._scrub_after = -1

    def _scrub(self) -> Slices:
        history = self._history
        self._scrub_after = _GROWTH * history.end
        scrub = Scrub(history.twins, history.end, history.recent.count)
        scrub.advance()
        while not scrub.done:
            yield None
            scrub.advance()
        has_new_loss = scrub.found_new_gap or scrub.missing > self._lost
        self._lost = scrub.missing
        if has_new_loss:
            log.warning("%d games of the history cannot be read", scrub.missing)
            self._index_after = 0
            for derived in (layout.INDEX, layout.SCOREBOARD):
                with suppress(OSError):
                    (self._folder / derived).unlink()
            yield Damaged("history", "some")
        elif scrub.mended:
            yield Damaged("history", "nothing")

    def _renew_index(self) -> Slices:
        with closing(Index(self._folder, from_snapshot=False)) as index:
            yield from index.check()
            if self._history.end >= index.stale_at:
                yield from index.load()
                while index.covered < self._history.end:
                    yield None
                    index.advance(self._history.end)
                yield from index.save()
            self._index_after = index.stale_at
