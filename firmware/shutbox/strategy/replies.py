"""How well a perfect last player does against each score that the first could leave.

A table for each score would be 78 tables on twelve levers. Instead one long integer holds a
board's losses against many scores, side by side in lanes of equal width, so that one addition
serves them all. The lowest score has the lowest lane: a board that already beats the higher
scores has zeros there, which keeps its integer short.
"""

from bisect import bisect_left, bisect_right

from shutbox.rules import Rules, dice_allowed, score
from shutbox.strategy.throws import FALLS, LOW_SIX, Throws, boards_within, exact_scale, shortlists
from shutbox.strategy.work import Work

# Enough for every sum. Digits take several passes, which bounds the memory.
MOST_LANES = 80
BOARDS_PER_SLICE = 8
SCORES_PER_SLICE = 64


def replies(rules: Rules) -> Work[dict[int, int]]:
    """For each score but 0, the reply's chance of losing, out of twice `exact_scale`."""
    scores = {}
    for done, board in enumerate(boards_within(rules.start_board)):
        scores[board] = score(rules, board)
        if done % SCORES_PER_SLICE == 0:
            yield
    targets = sorted(set(scores.values()))
    found: dict[int, int] = {}
    for at in range(0, len(targets), MOST_LANES):
        found |= yield from _against(rules, scores, targets[at : at + MOST_LANES])
    return found


def _against(rules: Rules, scores: dict[int, int], targets: list[int]) -> Work[dict[int, int]]:
    half = exact_scale(rules)
    # A lane has room for a whole loss on all 36 falls, and above that a guard bit.
    guard_bit = (2 * half * FALLS).bit_length()
    width = guard_bit + 1
    ones = [0]
    for _ in targets:
        ones.append(ones[-1] << width | 1)
    halves = [lanes * half for lanes in ones]
    guards = [lanes << guard_bit for lanes in ones]
    shortlist = yield from shortlists(rules)
    losses = [0] * (rules.start_board + 1)
    for done, (board, mine) in enumerate(scores.items()):
        if unbeaten := bisect_right(targets, mine):
            least = stuck = halves[unbeaten] + halves[bisect_left(targets, mine)]
            guard = guards[unbeaten]
            for count in dice_allowed(rules, board):
                possible = shortlist[count][board & LOW_SIX]
                loss = _mean_loss(losses, board, possible, stuck, guard, guard_bit)
                least = loss if least is stuck else _lesser(least, loss, guard, guard_bit)
            losses[board] = least
        if done % BOARDS_PER_SLICE == 0:
            yield
    packed, lane = losses[rules.start_board], (1 << width) - 1
    return {target: packed >> at * width & lane for at, target in enumerate(targets)}


def _mean_loss(
    losses: list[int], board: int, possible: Throws, stuck: int, guard: int, guard_bit: int
) -> int:
    total = 0
    for ways, moves in possible:
        least = stuck
        for move in moves:
            if move & board == move:
                loss = losses[board - move]
                least = loss if least is stuck else _lesser(least, loss, guard, guard_bit)
        total += ways * least
    # Every lane divides exactly, so no remainder falls into the lane below.
    return total // FALLS


def _lesser(a: int, b: int, guard: int, guard_bit: int) -> int:
    """The minimum, lane by lane."""
    excess = (b | guard) - a
    # A lane's guard bit is borrowed only where b is the smaller.
    kept = excess & guard
    if kept == guard:
        return a
    return b - (excess & (kept - (kept >> guard_bit)))
