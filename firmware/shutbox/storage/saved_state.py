"""Reading the session's log: all that start-up needs. Nothing here changes a file."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from shutbox.play.events import Damaged
from shutbox.play.session import GameRecord, Session
from shutbox.storage import codec, entries, layout, session_fields
from shutbox.storage.codec import Json
from shutbox.storage.faults import Damage, FromNewerRelease
from shutbox.storage.lines import Line, sound_lines
from shutbox.storage.twins import Twins


class Ledger(NamedTuple):
    """What the history should hold: the last number given, and how many are known to be lost."""

    filed: int = 0
    lost: int = 0


class SavedState(NamedTuple):
    session: Session | None = None
    # Games that have ended, and that the history may not have yet.
    outbox: tuple[GameRecord, ...] = ()
    ledger: Ledger = Ledger()
    damage: Damaged | None = None
    # This counts the times that the log was begun afresh, which tells a stale twin from a new one.
    generation: int = 0


def read(folder: Path) -> SavedState:
    """Raises `FromNewerRelease`, or `OSError` if neither twin can be read."""
    layout.refuse_if_newer(folder)
    try:
        with codec.reading():
            return _read(folder)
    except Damage:
        return SavedState(damage=Damaged("session", "all"))


def _read(folder: Path) -> SavedState:
    twins = Twins(folder, layout.SESSION)
    # A running box may add to the log meanwhile.
    copies = twins.read(0, max(twins.sizes()) + 2**16)
    found = [sound_lines(copy) for copy in copies]
    generation = max((_generation(line) for lines in found for line in lines), default=0)
    bases = [_generation(lines[0]) for lines in found if lines and lines[0].at == 0]
    if not bases:
        return _without_log(folder, any(copies))._replace(generation=generation)
    current = {one.at: one for lines in found for one in lines if _generation(one) == max(bases)}
    lines = sorted(current.values())
    stored, end = _replayed(lines, folder)
    state = from_json(stored)._replace(generation=generation)
    second_is_stale = bool(found[1]) and _generation(found[1][0]) < max(bases)
    has_gap = end < lines[-1].end
    # A broken last line was a finished save if the second twin has begun it. If that twin is cut
    # short, it cannot say, and the line counts as lost too.
    lost_its_end = end < len(copies[1]) and not second_is_stale
    if has_gap or lost_its_end or len(copies[1]) < end < len(copies[0]):
        return _caught_up_with_history(state, folder)
    if not state.damage and not _is_sound(copies, lines, second_is_stale):
        return state._replace(damage=Damaged("session", "nothing"))
    return state


def from_json(stored: Json) -> SavedState:
    session, is_whole = session_fields.salvaged(stored)
    outbox = []
    for waiting in stored.get("outbox", ()):
        with suppress(Damage), codec.reading():
            record = codec.record_from(waiting)
            if not waiting.get("is_current"):
                outbox.append(record)
            elif record.game_id == session.game_id:
                outbox.append(replace(record, game=session.game))
    is_new_game = session.game_id != stored.get("id")
    damage = None if is_whole else Damaged("session", "all" if is_new_game else "some")
    return SavedState(session, tuple(outbox), Ledger(*stored.get("ledger", ())), damage)


def _generation(line: Line) -> int:
    return entries.number_of(line.text)


def _without_log(folder: Path, has_remains: bool) -> SavedState:
    if layout.is_version_1(folder):
        from shutbox.storage.version_1.session import saved_state

        return saved_state(folder)
    was_used = has_remains or any((folder / name).exists() for name in layout.MARKS)
    return SavedState(damage=Damaged("session", "all") if was_used else None)


def _replayed(lines: list[Line], folder: Path) -> tuple[Json, int]:
    """The session that the lines add up to, and where the first gap between them begins."""
    stored: Json = {}
    end = 0
    for line in lines:
        change = json.loads(line.text.partition(b" ")[2])
        if change.get("format", 0) > layout.FORMAT:
            raise FromNewerRelease(folder)
        if line.at == end:
            end = line.end
        else:
            # Past a gap the game cannot be followed, and the chips must stay in step with it.
            for key in ("steps", "hints_toggled", "chips", *session_fields.OF_THE_GAME):
                change.pop(key, None)
            change["outbox"] = [one for one in change.get("outbox", ()) if "is_current" not in one]
        with suppress(Damage), codec.reading():
            session_fields.apply(stored, change)
    return stored, end


def _is_sound(copies: tuple[bytes, ...], lines: list[Line], second_is_stale: bool) -> bool:
    """Whether the twins differ by no more than a power cut in the last save would explain."""
    whole = b"".join(line.raw for line in lines)
    first, second = copies
    if not first.startswith(whole):
        return False
    if len(lines) == 1:
        return second == whole or second_is_stale or (not second and _generation(lines[0]) == 1)
    return second.startswith(whole[: lines[-1].at])


def _caught_up_with_history(state: SavedState, folder: Path) -> SavedState:
    """Steps are lost. If the game went on to be finished, it must not get a second ending."""
    session = state.session
    assert session
    with suppress(OSError, Damage):
        for line in reversed(Twins(folder, layout.GAMES).tail(2).lines):
            if entries.json_of(line.text)["record"]["id"] != session.game_id:
                continue
            game = entries.entry_from(line.text).record.game
            if game.outcome and not session.game.outcome:
                chips = session.chips
                session = replace(session, game=game, chips=chips.after(game), chips_before=chips)
            break
    return state._replace(session=session, damage=state.damage or Damaged("session", "some"))
