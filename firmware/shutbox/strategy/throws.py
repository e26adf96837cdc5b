"""The rules' move table turned inside out: for each throw, the moves to try on each board."""

from collections import Counter
from functools import cache, partial
from itertools import combinations

from shutbox.rules import Rules, mask, move_table, numbers
from shutbox.strategy.work import Work, slices

FALLS = 36
BOARDS_PER_SLICE = 256

# How many of 36 falls make the throw, its first move (0 if it has none), and its other moves.
Throw = tuple[int, int, tuple[int, ...]]
# By number of dice, a list for each distinct throw, by board. A list stops at the highest number
# that its throw can lower, and repeats from there on.
Throws = dict[int, list[list[Throw]]]


def throws(rules: Rules) -> Work[Throws]:
    found: Throws = {1: [], 2: []}
    for count, lists in found.items():
        alike = Counter(moves for dice, moves in move_table(rules).items() if len(dice) == count)
        for moves, ways in alike.items():
            lists.append((yield from _by_board(rules, ways * FALLS // alike.total(), moves)))
    return found


def boards_between(least: int, most: int) -> list[int]:
    """The boards with all of `least` open and nothing beyond `most`, in ascending order."""
    boards = [least]
    for number in numbers(most & ~least):
        bit = 1 << (number - 1)
        boards += [board | bit for board in boards]
    return boards


def _by_board(rules: Rules, ways: int, moves: tuple[int, ...]) -> Work[list[Throw]]:
    size = 1 << max(moves, default=0).bit_length()
    stuck: Throw = (ways, 0, ())
    found = [stuck] * size
    for move in moves:
        # Boards with the same moves share one throw, which spares the garbage collector.
        only, joined = (ways, move, ()), cache(partial(_with, move))
        worth_trying = boards_between(move, (size - 1) & ~_better_to_lower(rules, move))
        for boards in slices(worth_trying, BOARDS_PER_SLICE):
            yield
            for board in boards:
                known = found[board]
                found[board] = only if known is stuck else joined(known)
    return found


def _with(move: int, throw: Throw) -> Throw:
    ways, first, others = throw
    return ways, first, (*others, move)


def _better_to_lower(rules: Rules, move: int) -> int:
    """The numbers which, if open, make this move pointless to try.

    Lowering 7 is never worse than lowering 3 and 4, which can later do all that the 7 could and
    score the same. Not so if moves are limited, scores are not sums, or the 7 keeps two dice.
    """
    keeps_two_dice = rules.one_die == "high-down" and rules.one_die_forced
    if rules.moves != "any" or rules.scoring != "sum" or keeps_two_dice:
        return 0
    parts = numbers(move)
    sums = (sum(some) for size in range(2, len(parts) + 1) for some in combinations(parts, size))
    return mask(sums) & ~move
