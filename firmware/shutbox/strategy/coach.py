"""The coach, who judges a choice by its odds and not by how the dice then fell."""

from shutbox.rules import Action, Game, Lower, Pass, Roll
from shutbox.strategy.advice import choices, position_in, ranked
from shutbox.strategy.questions import Decision, Verdict
from shutbox.strategy.tables import Tables
from shutbox.strategy.work import Work


def review(tables: Tables, game: Game) -> Work[tuple[Verdict, ...]]:
    if game.rules.dice == "real":
        return ()
    verdicts = []
    for before, action in game.steps():
        yield
        if (played := _decision(action)) is None:
            continue
        position = position_in(before)
        if len(choices(position)) < 2:
            continue
        worths = yield from ranked(tables, position)
        best = next(iter(worths))
        verdicts.append(
            Verdict(
                step=len(before.log),
                player=before.player,
                board=position.board,
                dice=position.dice,
                played=played,
                best=best,
                goal=position.goal.name,
                cost=abs(worths[best] - worths[played]),
            )
        )
    return tuple(verdicts)


def _decision(action: Action) -> Decision | None:
    if isinstance(action, Roll):
        return len(action.dice)
    return action if isinstance(action, Lower | Pass) else None
