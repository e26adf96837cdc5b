"""A survey that leaves no move out, for goals to which a lower score is not always better.

With chips at stake and players to follow, a low score can drive them to shut the box. The choices
are in the order of their mean scores, which is how the box decides between equally good ones.
"""

from functools import cache

from shutbox.rules import Rules
from shutbox.rules.moves import legal_among
from shutbox.strategy.turn import Survey, Throw, Throws, distinct_falls, least_losses, survey
from shutbox.strategy.work import Work

BOARDS_PER_SLICE = 8


def unpruned_survey(rules: Rules) -> Work[Survey]:
    known = yield from survey(rules)
    means = yield from least_losses(known, lambda points: points * known.scale)
    falls = {count: distinct_falls(rules, count) for count in (1, 2)}
    throws: Throws = {count: [[] for _ in falls[count]] for count in falls}
    # Boards with the same moves share one throw, which saves memory.
    shared = cache(lambda throw: throw)
    dice = []
    for board, counts in enumerate(known.dice):
        if not board % BOARDS_PER_SLICE:
            yield
        stuck, totals = known.scores[board] * known.scale, {}
        for count in falls:
            total = 0
            for (ways, moves), by_board in zip(falls[count], throws[count], strict=True):
                legal = legal_among(rules, board, moves) if count in counts else ()
                throw = _throw(means, board, ways, legal)
                by_board.append(shared(throw))
                total += ways * (means[board - throw[1]] if throw[1] else stuck)
            totals[count] = total
        dice.append(tuple(sorted(counts, key=lambda count: (totals[count], -count))))
    of_one, of_two = ([by_board[-1] for by_board in throws[count]] for count in (1, 2))
    return known._replace(dice=dice, throws=throws, opening=(of_one, of_two))


def _throw(means: list[int], board: int, ways: int, moves: tuple[int, ...]) -> Throw:
    ordered = sorted(moves, key=lambda move: means[board - move])
    return (ways, ordered[0], tuple(ordered[1:])) if ordered else (ways, 0, ())
