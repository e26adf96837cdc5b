"""What the box plays for, in each seat of each game."""

from functools import lru_cache

from shutbox.rules import Game, Rules, numbers
from shutbox.rules.traits import MOST_PLAYERS
from shutbox.strategy.goals import SCORE, SHUT, WIN, Goal

# The most boards that the box solves for one seat, counting a board again for each state of the
# round. That is some minutes of a Pi Zero's spare time.
MOST_BOARDS = 3_300_000


def goal_in(game: Game) -> Goal:
    """The goal of the player whose turn it is."""
    if game.shared:
        return WIN
    if game.rules.traits.high_wins:
        return SHUT
    goal = _against_the_table(game)
    return goal if goal and goal.after <= most_to_follow(game.rules) else SCORE


def hardest_goal(game: Game) -> Goal | None:
    """A goal whose table takes in the long work of every seat that is still to play, if any."""
    goal = None if game.outcome else _against_the_table(game)
    most = most_to_follow(game.rules)
    if not goal or not goal.after or not most:
        return None
    return goal if goal.after <= most else _goal(game, most)


@lru_cache(maxsize=1)
def most_to_follow(rules: Rules) -> int:
    """With more players than this to follow, a seat is too much work for a Pi Zero."""
    up = numbers(rules.start_board)
    boards = 1 << len(up)
    scores = {"sum": sum(up), "count": len(up), "digits": boards - 1}[rules.scoring]
    # The next player meets one holder of the best score, the one after that one or two, and so on.
    return max(n for n in range(MOST_PLAYERS) if boards * scores * n * (n + 1) // 2 <= MOST_BOARDS)


def _against_the_table(game: Game) -> Goal | None:
    rivals = set(game.present) - {game.player}
    if game.rules.turns_each != 1 or not rivals:
        return None
    scores = [turn.score for turn in game.finished_turns if turn.player in rivals]
    if not scores:
        return _goal(game, len(rivals))
    return _goal(game, len(rivals) - len(scores), min(scores), scores.count(min(scores)))


def _goal(game: Game, after: int, beat: int | None = None, tied: int = 1) -> Goal:
    if game.rules.traits.has_chips:
        seats, left = len(game.players), len(game.left)
        return Goal("chips", beat, after=after, tied=tied, seats=seats, left=left)
    return Goal("win", beat, after=after, tied=tied)
