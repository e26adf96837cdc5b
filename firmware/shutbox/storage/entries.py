"""A line of the history: a game under its number, with the results that statistics add up."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from shutbox.play.session import GameRecord
from shutbox.storage import codec, tally
from shutbox.storage.lines import Line
from shutbox.storage.twins import Twins

_MARGIN = 16


class Entry(NamedTuple):
    """Order comes from `number`. A Pi has no clock battery, so `filed` is only a label."""

    number: int
    filed: str
    record: GameRecord


def entry_text(entry: Entry) -> bytes:
    """The results are stored too, so that building the index need not play every game again."""
    record, game = entry.record, entry.record.game
    stored = {
        "filed": entry.filed,
        "finished": game.outcome is not None,
        "results": [tally.result(record, name) for name in game.players],
        "dice": tally.dice_counts(game),
        "record": codec.record_json(record),
    }
    return f"{entry.number} {codec.compact(stored)}".encode()


def number_of(text: bytes) -> int:
    return int(text[: text.index(b" ")])


def json_of(text: bytes) -> codec.Json:
    stored: codec.Json = json.loads(text.partition(b" ")[2])
    return stored


@codec.reading()
def entry_from(text: bytes) -> Entry:
    stored = json_of(text)
    return Entry(number_of(text), stored["filed"], codec.record_from(stored["record"]))


def all_texts(games: Twins) -> Iterator[bytes]:
    """Each game's last sound line, in the order of their numbers."""
    places = {
        number_of(line.text): (line.at, line.end)
        for stretch in games.stretches(0, max(games.sizes()))
        for line in stretch.lines
    }
    nearby: dict[int, Line] = {}
    for number in sorted(places):
        at, end = places[number]
        if at not in nearby:
            lines = games.stretch(at, max(end, *games.sizes())).lines
            nearby = {line.at: line for line in lines}
        if at in nearby:
            yield nearby[at].text


def last_texts(games: Twins, count: int) -> dict[int, bytes]:
    """The last sound lines of at least the latest `count` games, or of all if there are fewer."""
    lines = 2 * count
    while True:
        tail = games.tail(lines)
        found = {number_of(line.text): line.text for line in tail.lines}
        # A game or two may have been filed again after later ones, so a margin is read as well.
        if len(found) >= count + _MARGIN or not tail.start:
            return found
        lines *= 2
