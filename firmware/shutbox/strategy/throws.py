"""The rules' move table, arranged for visiting every board quickly."""

from collections import Counter
from collections.abc import Iterator

from shutbox.rules import Rules, move_table
from shutbox.strategy.work import Work

# How many of 36 equally likely falls allow just these moves.
Throws = tuple[tuple[int, tuple[int, ...]], ...]

FALLS = 36
LOW_SIX = 0b111111


def throws(rules: Rules, count: int) -> Throws:
    """The falls of `count` dice, those with the same moves taken together."""
    alike = Counter(moves for dice, moves in move_table(rules).items() if len(dice) == count)
    return tuple((ways * FALLS // alike.total(), moves) for moves, ways in alike.items())


def shortlists(rules: Rules) -> Work[dict[int, list[Throws]]]:
    """`[count][board & LOW_SIX]`: the throws, less the moves that need a low number that is down.

    Most moves need a low number, so this spares over half the tests of whether a move fits.
    """
    found: dict[int, list[Throws]] = {1: [], 2: []}
    for count, lists in found.items():
        every = throws(rules, count)
        for low in range(LOW_SIX + 1):
            down = LOW_SIX & ~low
            lists.append(tuple((n, tuple([m for m in ms if not m & down])) for n, ms in every))
            if low % 8 == 0:
                yield
    return found


def boards_within(start: int) -> Iterator[int]:
    """Every board with something open that `start` can lead to, each after all that it leads to."""
    board = 0
    while board := (board - start) & start:
        yield board


def exact_scale(rules: Rules) -> int:
    """The denominator of every chance in a turn, which has at most one roll for each number."""
    return int(FALLS ** rules.start_board.bit_count())
