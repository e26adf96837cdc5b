"""A single round worked out in fractions, seat by seat, sharing nothing with the solver."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from tests.strategy.plain_odds import dice_counts, moves_on, points, start_of


def plain_round(rules, pay):
    """Gives `outlook(scores, to_play, up)`: the chance of each way for a round to go from here.

    A way is the tuple of all its scores, in seat order, and ends early at a shut box.
    `pay(scores, seat)` is what a seat gets for it. Each player takes the choice that pays most,
    and of equal ones that with the lowest mean score, or else the most dice and highest numbers.
    """

    def throws(up, count):
        return [moves_on(rules, up, dice) for dice in product(range(1, 7), repeat=count)]

    @cache
    def mean_score(up):
        return min(rolled_mean(up, n) for n in dice_counts(rules, up)) if up else 0

    @cache
    def rolled_mean(up, count):
        ends = (
            min([mean_score(up - move) for move in moves] or [points(rules, up)])
            for moves in throws(up, count)
        )
        return Fraction(sum(ends), 6**count)

    @cache
    def ended(scores, to_play):
        if not to_play or scores[-1] == 0:
            return {scores: Fraction(1)}
        return outlook(scores, to_play, start_of(rules))

    @cache
    def gain(scores, seat, to_play):
        return sum(chance * pay(way, seat) for way, chance in ended(scores, to_play).items())

    @cache
    def own_scores(scores, to_play, up):
        """What this player's turn will score, and what that is worth to them."""
        if not up:
            return {0: Fraction(1)}, gain((*scores, 0), len(scores), 0)

        def preference(left):
            return -own_scores(scores, to_play, left)[1], mean_score(left)

        def rolling(count):
            found = Counter()
            for moves, ways in Counter(throws(up, count)).items():
                left = min((up - move for move in moves), key=preference, default=None)
                then = own_scores(scores, to_play, left)[0] if moves else {points(rules, up): 1}
                found.update({end: Fraction(ways, 6**count) * p for end, p in then.items()})
            seat = len(scores)
            return found, sum(p * gain((*scores, n), seat, to_play - 1) for n, p in found.items())

        counts = sorted(dice_counts(rules, up), key=lambda n: (rolled_mean(up, n), -n))
        return max(map(rolling, counts), key=lambda found: found[1])

    def outlook(scores, to_play, up):
        return {
            way: chance * then
            for end, chance in own_scores(scores, to_play, up)[0].items()
            for way, then in ended((*scores, end), to_play - 1).items()
        }

    return outlook


def share_of_the_win(scores, seat):
    return Fraction(seat < len(scores) and scores[seat] == min(scores), scores.count(min(scores)))


def chips_won(seats, left=0):
    """Those who have left put in their stake, and pay no more."""

    def pay(scores, seat):
        if 0 in scores:
            return 2 * (seats - 1 - left) + left if scores.index(0) == seat else -2
        return seats * share_of_the_win(scores, seat) - 1

    return pay


def mean_of(ways, pay, seat):
    return float(sum(chance * pay(way, seat) for way, chance in ways.items()))
