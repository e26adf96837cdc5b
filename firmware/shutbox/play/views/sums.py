"""The move being chosen as a sum, and the few words for what a sum cannot show."""

from shutbox.play.box import Box
from shutbox.play.turn import computer, position
from shutbox.play.views.large import Figure, OneOf, Sum
from shutbox.rules import Game, numbers
from shutbox.rules.actions import Move
from shutbox.rules.moves import legal_moves, required
from shutbox.words import Text, added, any_of, say


def of_person(box: Box, chosen: int) -> Sum | OneOf:
    """The terms are in the order that they were moved, so each takes the question mark's place."""
    game, order = box.game, box.controls.moved_in_order
    moves = legal_moves(game.rules, game.movable, game.dice)
    terms = tuple(sorted(numbers(chosen), key=lambda n: order.index(n) if n in order else -1))
    if chosen in moves:
        return _made(game, terms)
    if game.rules.moves == "thai" and game.dice:
        return Sum(terms, None, verdict="wrong") if chosen else _options(game, moves)
    on_the_way = any(move & chosen == chosen for move in moves)
    if not game.dice:
        if on_the_way:
            more = say("Raise more") if game.raising else say("Lower more")
            return Sum(terms, None, unfinished=True, remark=more)
        return Sum(terms, sum(terms) if len(terms) > 1 else None, verdict="wrong")
    total = sum(game.dice)
    missing = total - sum(terms)
    if on_the_way:
        remark = say("{n} short", n=missing) if chosen else _instruction(game)
        return Sum(terms, total, unfinished=True, remark=remark)
    if not missing:
        return Sum(terms, total, verdict="wrong")
    if missing < 0:
        return Sum(terms, total, remark=say("{n} too much", n=-missing))
    return Sum(terms, total, remark=say("{n} short: try others", n=missing))


def of_computer(box: Box) -> Sum:
    game, decided = box.game, computer.shown_decision(box)
    if not isinstance(decided, Move):
        return Sum((), sum(game.dice), unfinished=True)
    move = added(decided.numbers)
    does = say("Raises {move}", move=move) if game.raising else say("Lowers {move}", move=move)
    return _made(game, decided.numbers)._replace(remark=does)


def spelled_out(shown: Sum | OneOf) -> Sum | OneOf | Figure:
    """For a player who taps before the sum is finished: the number that the gap stands for."""
    if isinstance(shown, Sum) and shown.unfinished and shown.terms and shown.total:
        return Figure(say("Missing"), shown.total - sum(shown.terms))
    return shown


def rule_in_the_way(box: Box) -> Text | None:
    """The rule, other than adding up, that the levers have yet to obey."""
    game, rules, chosen = box.game, box.game.rules, position.chosen(box)
    if box.turn.tumble or not position.is_choosing(box):
        return None
    if rules.to_go and lacks_to_go(box):
        return say("Must use the {n}", n=rules.to_go)
    if rules.moves == "any" and game.dice:
        return None
    if chosen and not game.dice and sum(numbers(chosen)) == rules.unlucky:
        return say("Unlucky {n}!", n=rules.unlucky)
    moves = legal_moves(rules, game.movable, game.dice)
    if any(move & chosen == chosen for move in moves) or not chosen:
        return None
    if rules.moves == "thai" and chosen.bit_count() > 1:
        return say("One lever only")
    if rules.moves == "pair" and chosen.bit_count() > 2:
        return say("Two levers at most")
    if not game.dice:
        return say("No throw makes that")
    if rules.moves == "thai":
        return say("Only {options}", options=any_of(numbers(sum(moves))))
    return None


def lacks_to_go(box: Box) -> bool:
    return bool(required(box.game.rules, box.game.movable) & ~position.chosen(box))


def _made(game: Game, terms: tuple[int, ...]) -> Sum:
    alone = len(terms) == 1 and (game.rules.moves == "thai" or not game.dice)
    return Sum(terms, None if alone else sum(terms), verdict="right")


def _options(game: Game, moves: tuple[int, ...]) -> OneOf:
    options = numbers(sum(moves))
    listed = any_of(options)
    if game.raising:
        return OneOf(options, say("Raise one: {options}", options=listed))
    return OneOf(options, say("Lower one: {options}", options=listed))


def _instruction(game: Game) -> Text:
    if game.raising:
        return say("Raise levers that add up to {n}", n=sum(game.dice))
    return say("Lower levers that add up to {n}", n=sum(game.dice))
