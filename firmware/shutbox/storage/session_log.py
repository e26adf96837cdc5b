"""Writing the session's log: the whole session as a game begins, and then only what changes."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from shutbox.play.session import GameRecord, Session
from shutbox.rules import Game
from shutbox.storage import codec, layout, session_fields
from shutbox.storage.codec import Json
from shutbox.storage.lines import line_at
from shutbox.storage.saved_state import Ledger
from shutbox.storage.twins import Twins

log = logging.getLogger(__name__)


class _Written(NamedTuple):
    session: Session
    outbox: Sequence[GameRecord]
    ledger: Ledger
    end: int


class SessionLog:
    """The first write begins the log afresh, which also mends whatever was wrong with it."""

    def __init__(self, folder: Path, generation: int = 0) -> None:
        self._twins = Twins(folder, layout.SESSION)
        self._generation = generation
        self._written: _Written | None = None

    def write(self, session: Session, outbox: Sequence[GameRecord], ledger: Ledger) -> None:
        # After a failure nobody knows what the files hold, so the next write begins afresh.
        old, self._written = self._written, None
        if (
            old
            and session_fields.is_same_game(old.session, session)
            and self._twins.are_in_step(old.end)
        ):
            change = session_fields.changes(old.session, session)
            if _outbox_key(outbox, session) != _outbox_key(old.outbox, old.session):
                change["outbox"] = _outbox_json(outbox, session)
            if ledger != old.ledger:
                change["ledger"] = ledger
            end = self._twins.append(old.end, [self._text(change)]) if change else old.end
        else:
            rest = {"outbox": _outbox_json(outbox, session), "ledger": ledger}
            end = self._begin(
                {"format": layout.FORMAT} | session_fields.session_json(session) | rest
            )
        self._written = _Written(session, outbox, ledger, end)

    def set_aside(self) -> None:
        """Keep what the files hold, since not all of it is going into the next write."""
        for path in self._twins.paths:
            try:
                contents = path.read_bytes()
            except FileNotFoundError:
                continue
            except OSError:
                layout.set_aside(path.parent, path)
            else:
                layout.set_bytes_aside(path, 0, contents)
        log.warning("the saved game's files are kept in %s", path.parent / layout.SET_ASIDE)

    def _begin(self, whole: Json) -> int:
        self._generation += 1
        line = line_at(0, self._text(whole))
        for path in self._twins.paths:
            layout.write_whole(path, line.raw)
        return line.end

    def _text(self, change: Json) -> bytes:
        return f"{self._generation} {codec.compact(change)}".encode()


def _is_current(record: GameRecord, session: Session) -> bool:
    return record.game is session.game and record.game_id == session.game_id


def _outbox_key(outbox: Sequence[GameRecord], session: Session) -> list[tuple[int, bool]]:
    return [(id(record), _is_current(record, session)) for record in outbox]


def _outbox_json(outbox: Sequence[GameRecord], session: Session) -> list[Json]:
    """The log has the current game's steps already, so its last roll need not repeat them."""
    game = session.game
    unplayed = Game.start(game.rules, game.players, game.opener)
    return [
        codec.record_json(replace(record, game=unplayed)) | {"is_current": True}
        if _is_current(record, session)
        else codec.record_json(record)
        for record in outbox
    ]
