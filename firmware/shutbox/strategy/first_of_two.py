"""A short cut for the commonest round: two players, each of whom wins what the other loses."""

from bisect import bisect_left, bisect_right
from functools import lru_cache

from shutbox.strategy.turn import FALLS, Survey, least_losses
from shutbox.strategy.work import Work, slices

# Enough for every sum. Digits take several passes, which bounds the memory.
MOST_LANES = 80


def replies(known: Survey) -> Work[dict[int, int]]:
    """For each score but 0, a perfect last player's chance of losing, out of twice the scale.

    The scores are solved side by side, as in `lanes`, but a lane holds only a loss. The lowest
    score has the lowest lane: a board that already beats the higher scores has zeros there, which
    keeps its integer short.
    """
    found: dict[int, int] = {}
    for targets in slices(sorted(set(known.scores) - {0}), MOST_LANES):
        found |= yield from _against(known, targets)
    return found


def _against(known: Survey, targets: list[int]) -> Work[dict[int, int]]:
    # A lane has room for a whole loss on all 36 falls, and above that a guard bit.
    guard_bit = (2 * known.scale * FALLS).bit_length()
    width = guard_bit + 1
    ones = [0]
    for _ in targets:
        ones.append(ones[-1] << width | 1)
    guards = [lanes << guard_bit for lanes in ones]

    @lru_cache(MOST_LANES)
    def ending(points: int) -> int:
        """Half a loss to each target that is not beaten, and another half to each that is lower."""
        halves = ones[bisect_right(targets, points)] + ones[bisect_left(targets, points)]
        return halves * known.scale

    def lesser(a: int, b: int) -> int:
        """The minimum, lane by lane: a guard bit is borrowed only where b is the smaller."""
        guard = guards[(a if a > b else b).bit_length() // width + 1]
        excess = (b | guard) - a
        kept = excess & guard
        return a if kept == guard else b - (excess & (kept - (kept >> guard_bit)))

    at_start = (yield from least_losses(known, ending, lesser))[-1]
    return {target: at_start >> n * width & (1 << width) - 1 for n, target in enumerate(targets)}
