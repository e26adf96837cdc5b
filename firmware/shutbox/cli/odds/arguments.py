"""Reading a position as people type it for `shutbox odds`."""

import re
from collections.abc import Iterator

from shutbox.cli.options import Mistake
from shutbox.config.errors import spelled
from shutbox.rules import Rules, dice_allowed, mask, numbers
from shutbox.rules.actions import rolls
from shutbox.rules.moves import legal_moves
from shutbox.strategy.game_show import most_markers
from shutbox.strategy.goals import PAYOUT, SHUT, WIN, BadGoal, Goal, GoalName, Markers

_SEPARATORS = re.compile(r"[\s,+]+")
_SMALL_NUMBER = re.compile(r"[0-9]{1,3}")


def read_open(rules: Rules, text: str) -> int:
    """The board that OPEN spells."""
    said = f"OPEN {spelled(text)}"
    text = text.strip()
    chosen = _run_together(rules, text, said) if re.fullmatch("[0-9]+", text) else _listed(text)
    if not chosen:
        raise Mistake(f"{said}: write the open numbers as 146789 or 1,4,10")
    for number in chosen:
        if chosen.count(number) > 1:
            raise Mistake(f"{said}: {number} is there twice; give each number once")
        if number not in numbers(rules.start_board):
            raise Mistake(f"{said}: {_why_not_open(rules, number)}")
    if rules.traits.has_insurance and chosen == (1,):
        raise Mistake(f'{said}: in mode "{rules.mode}" nobody rolls at a lone 1; list more numbers')
    return mask(chosen)


def read_roll(rules: Rules, board: int, text: str) -> tuple[int, ...]:
    """The faces that `--roll` gives, or faces that stand for its total."""
    said = f"--roll {spelled(text)}"
    given = _listed(text)
    falls = [roll.dice for count in (1, 2) for roll in rolls(count)]
    falls = [dice for dice in falls if given in (dice, (sum(dice),))]
    if not falls:
        raise Mistake(f"{said}: give a total from 1 to 12, or two faces from 1 to 6, such as 2,5")
    allowed = dice_allowed(rules, board)
    falls = [dice for dice in falls if len(dice) in allowed]
    if not falls:
        fix = "two dice; give a total from 2 to 12" if 2 in allowed else "one die; give 1 to 6"
        raise Mistake(f"{said}: with these numbers open, the rules call for {fix}")
    # One die comes before two, and a double is never first unless it alone makes the total.
    first = falls[0]
    if len(first) == 2 and len({legal_moves(rules, board, dice) for dice in falls}) > 1:
        example = f"--roll {first[0]},{first[1]}"
        raise Mistake(f'{said}: with moves = "{rules.moves}" the faces matter; try {example}')
    return first


def read_goal(rules: Rules, name: GoalName | None, others: dict[str, int | None]) -> Goal:
    """`others` holds the flags that describe the other players, by the names that `Goal` has."""
    given = {key: value for key, value in others.items() if value is not None}
    if rules.traits.high_wins or rules.traits.shares_board:
        return _goal_without_a_round(rules, name, next(iter(given), None))
    implied: GoalName = "chips" if "seats" in given else "win" if given else "score"
    try:
        return Goal(name or implied, **given)
    except BadGoal as error:
        raise Mistake(f"--{error.key} {error.value}: {error.reason}") from None


def _goal_without_a_round(rules: Rules, name: GoalName | None, flag: str | None) -> Goal:
    if flag:
        reason = f'mode "{rules.mode}" has no score to beat, and no players to follow'
        raise Mistake(f"--{flag}: {reason}; leave it out")
    if rules.traits.shares_board:
        if name not in (None, "win"):
            raise Mistake(f"--goal {name}: a shared board is only won or lost; use --goal win")
        return WIN
    if name == "chips":
        raise Mistake(f'--goal chips: mode "{rules.mode}" has no stakes; use --goal score')
    return PAYOUT if name == "score" else SHUT


def read_markers(rules: Rules, board: int, text: str) -> Markers:
    said = f"--markers {spelled(text)}"
    if not rules.traits.has_insurance:
        raise Mistake(f"{said}: these need --mode high-rollers or --mode big-numbers")
    held = _listed(text)
    if not rules.traits.shares_board and len(held) != 1:
        raise Mistake(f"{said}: give how many you hold, such as 1")
    if len(held) not in (1, 2):
        raise Mistake(f"{said}: give how many you hold and how many the opponent does, such as 1,0")
    if sum(held) > (most := most_markers(board)):
        reason = f"the numbers that are down can have earned {most} at most"
        raise Mistake(f"{said}: {reason}; give fewer markers, or fewer numbers in OPEN")
    return held[0], sum(held[1:])


def _listed(text: str) -> tuple[int, ...]:
    """The numbers in a list, or none if it holds anything else."""
    words = list(filter(None, _SEPARATORS.split(text)))
    return tuple(map(int, words)) if all(map(_SMALL_NUMBER.fullmatch, words)) else ()


def _run_together(rules: Rules, digits: str, said: str) -> tuple[int, ...]:
    highest = 9 if rules.traits.nine_numbers else rules.levers
    found = {mask(one): one for one in _readings(digits, range(1, highest + 1))}
    if len(found) > 1:
        first, second, *_ = (",".join(map(str, one)) for one in found.values())
        second = second if "," in second else f'"{second},"'
        raise Mistake(f"{said} is ambiguous on {highest} levers; write {first} or {second}")
    # With no reading, take the one that best shows what is wrong.
    on_any_box = _readings(digits, range(1, 13))
    return next(iter(found.values()), None) or next(on_any_box, tuple(map(int, digits)))


def _readings(digits: str, levers: range, used: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    """Every way to cut digits into different numbers."""
    if not digits:
        yield used
    for number in levers:
        if number not in used and digits.startswith(str(number)):
            yield from _readings(digits.removeprefix(str(number)), levers, (*used, number))


def _why_not_open(rules: Rules, number: int) -> str:
    if number in rules.start_down:
        return f"{number} is in start_down, so it is never open; leave it out"
    if rules.traits.nine_numbers:
        return f'mode "{rules.mode}" uses 1 to 9; leave out {number}'
    fix = "add --levers 12" if rules.levers < number <= 12 else f"use 1 to {rules.levers}"
    return f"a box of {rules.levers} levers has no {number}; {fix}"
