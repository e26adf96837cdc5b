"""Best play of one turn on every board, in whole numbers with no rounding.

Each goal is a loss to keep low: the score, failing to shut the box, or losing the round.
"""

from collections.abc import Callable
from itertools import cycle
from typing import NamedTuple

from shutbox.rules import Rules, dice_allowed, score
from shutbox.strategy.throws import FALLS, Throws, boards_between, throws
from shutbox.strategy.work import Work, slices

SCORES_PER_SLICE = 64
BOARDS_PER_SLICE = 16


class Survey(NamedTuple):
    """What the rules say of every board. One that no turn can reach scores 0, like a shut box.

    A turn has at most a roll for each number, so every chance is a whole multiple of 1/`scale`.
    """

    scores: list[int]
    dice: list[tuple[int, ...]]
    throws: Throws
    scale: int


def survey(rules: Rules) -> Work[Survey]:
    start = rules.start_board
    scores = [0] * (start + 1)
    dice: list[tuple[int, ...]] = [()] * (start + 1)
    for boards in slices(boards_between(0, start), SCORES_PER_SLICE):
        yield
        for board in boards:
            scores[board] = score(rules, board)
            dice[board] = dice_allowed(rules, board)
    return Survey(scores, dice, (yield from throws(rules)), FALLS ** start.bit_count())


def least_losses(
    known: Survey, ending: Callable[[int], int], lesser: Callable[[int, int], int] = min
) -> Work[list[int]]:
    """Each board's mean loss under best play, given the loss for ending a turn on each score.

    That loss is a multiple of the scale, is 0 for a shut box, and never falls as the score rises.
    """
    losses = [0] * len(known.scores)
    one_die, two_dice = (zip(*map(cycle, known.throws[n]), strict=True) for n in (1, 2))
    rows = zip(known.scores, known.dice, one_die, two_dice, strict=False)
    # A move leads to a lower mask, so counting upward finds every result that it needs.
    for board, (points, counts, of_one, of_two) in enumerate(rows):
        if not board % BOARDS_PER_SLICE:
            yield
        # Until the board is solved it holds the loss of being stuck there, which move 0 finds.
        losses[board] = best = stuck = ending(points)
        if not stuck:
            continue
        for count in counts:
            total = 0
            for ways, first, others in of_two if count == 2 else of_one:
                least = losses[board - first]
                if others:
                    for move in others:
                        least = lesser(least, losses[board - move])
                total += ways * least
            best = total // FALLS if best is stuck else lesser(best, total // FALLS)
        losses[board] = best
    return losses
