"""Filing games. Nothing is overwritten: a later line with the same number replaces a game."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from shutbox.play.session import GameRecord
from shutbox.storage import codec, entries, layout
from shutbox.storage.entries import Entry
from shutbox.storage.faults import is_about_one_file
from shutbox.storage.twins import Twins


class _Filed(NamedTuple):
    number: int
    filed: str
    digest: int
    judged: bool


class RecentGames:
    """Gives games their numbers. `count` is the last that was given.

    A game is filed again when the coach has judged it, or when its last step is taken back. Either
    happens within a few games, so only the latest need be remembered.
    """

    LINES_RECALLED = 16
    _MOST = 500

    def __init__(self, count: int) -> None:
        self.count = count
        self._games: dict[str, _Filed] = {}

    def remember(self, text: bytes) -> None:
        number, stored = entries.number_of(text), entries.json_of(text)
        record = stored["record"]
        judged = record["verdicts"] is not None
        self._games[_identity(record)] = _Filed(number, stored["filed"], _digest(record), judged)
        self.count = max(self.count, number)
        if len(self._games) > self._MOST:
            del self._games[next(iter(self._games))]

    def lines_for(self, records: Iterable[GameRecord]) -> list[bytes]:
        """The lines to file for these games. One that is filed and unchanged needs none."""
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        count, changed = self.count, []
        for record in records:
            stored = codec.record_json(record)
            old = self._games.get(_identity(stored))
            if not old:
                count += 1
                changed.append(Entry(count, now, record))
            elif old.digest != _digest(stored) or (record.verdicts is not None and not old.judged):
                changed.append(Entry(old.number, old.filed, record))
        return list(map(entries.entry_text, changed))


class History:
    """Opening reads only the log's tail, and finishes whatever a power cut interrupted there.

    `count` is the last number that is known to be taken. `unfinished` is how many of the last lines
    may have reached only the first twin.
    """

    def __init__(self, folder: Path, count: int = 0, unfinished: int = 0) -> None:
        self.twins = Twins(folder, layout.GAMES)
        self.recent = RecentGames(count)
        tail = self.twins.tail(RecentGames.LINES_RECALLED + unfinished)
        for line in tail.lines:
            self.recent.remember(line.text)
        if unfinished:
            last = tail._replace(lines=tail.lines[-unfinished:])
            try:
                # Only the second twin can have been left behind. The scrub reports anything worse.
                self.twins.mend(last._replace(lines=last.lacking(1)))
            except OSError as error:
                if not is_about_one_file(error):
                    raise
        self.end = self.twins.drop_torn_line(tail)

    def file(self, records: Iterable[GameRecord]) -> None:
        self.append(self.recent.lines_for(records))

    def append(self, texts: list[bytes]) -> None:
        if texts:
            self.end = self.twins.append(self.end, texts)
        for text in texts:
            self.recent.remember(text)


def _identity(record: codec.Json) -> str:
    """A script's `restore` line can bring an old id back with other people."""
    return codec.compact([record["id"], codec.keys_of(record)])


def _digest(record: codec.Json) -> int:
    """This tells whether the play itself has changed, whatever has been added about it since."""
    return hash(codec.compact(record | {"verdicts": None, "occasion": None}))
