"""The box's one way in to the solver."""

from typing import overload

from shutbox.rules import Lower
from shutbox.strategy.advice import best, position_in
from shutbox.strategy.coach import review
from shutbox.strategy.levels import computer_choice
from shutbox.strategy.outlook import chances
from shutbox.strategy.questions import (
    Chances,
    ComputerChoice,
    Decision,
    Hint,
    Outlook,
    Question,
    Review,
    Verdict,
)
from shutbox.strategy.tables import Tables
from shutbox.strategy.work import Work

Answer = Decision | Chances | tuple[Verdict, ...]


class Solver:
    """Answers questions, and keeps the last few tables that it needed.

    An answer is a generator that yields between slices of work and returns the result.
    It may be dropped part way or interleaved with others; the work done on a table is kept.
    """

    def __init__(self) -> None:
        self._tables = Tables()

    @overload
    def answer(self, question: Hint) -> Work[Lower]: ...
    @overload
    def answer(self, question: ComputerChoice) -> Work[Decision]: ...
    @overload
    def answer(self, question: Outlook) -> Work[Chances]: ...
    @overload
    def answer(self, question: Review) -> Work[tuple[Verdict, ...]]: ...

    def answer(self, question: Question) -> Work[Answer]:
        match question:
            case Hint(game):
                return best(self._tables, position_in(game))
            case ComputerChoice(game):
                return computer_choice(self._tables, game)
            case Outlook(game, count):
                return chances(self._tables, game, count)
            case Review(game):
                return review(self._tables, game)
