"""Games as JSON. A game is its actions, and is read by playing them again."""

import json
import operator
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import lru_cache, reduce
from typing import Any

from shutbox.play.session import GameRecord, Occasion
from shutbox.play.session.people import first_key
from shutbox.rules import Action, Deal, Game, Leave, Lower, Pass, Roll, Rules, Stuck, TossUp
from shutbox.rules.actions import Move, Raise
from shutbox.storage.faults import Damage, FromNewerRelease
from shutbox.strategy.questions import Decision, Verdict

Json = dict[str, Any]

_ACTIONS: dict[str, type[Action]] = {
    "roll": Roll,
    "lower": Lower,
    "raise": Raise,
    "stuck": Stuck,
    "leave": Leave,
    "toss": TossUp,
    "pass": Pass,
    "deal": Deal,
}
_WORDS = {kind: word for word, kind in _ACTIONS.items()}


@contextmanager
def reading() -> Iterator[None]:
    """Whatever goes wrong in making sense of stored text means that it is not what was written."""
    try:
        yield
    except (OSError, MemoryError, FromNewerRelease):
        raise
    except Exception as error:
        raise Damage(f"a stored value makes no sense ({error})") from error


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def record_json(record: GameRecord) -> Json:
    verdicts = record.verdicts
    return {
        "id": record.game_id,
        "game": game_json(record.game),
        "hinted": sorted(record.hinted),
        "verdicts": None if verdicts is None else list(map(_verdict_json, verdicts)),
        "occasion": record.occasion,
    }


def record_from(saved: Json) -> GameRecord:
    verdicts = None if saved["verdicts"] is None else tuple(map(_verdict_from, saved["verdicts"]))
    game, hinted = game_from(saved["game"]), numbers_from(saved["hinted"])
    return GameRecord(saved["id"], game, hinted, verdicts, occasion_of(saved))


def occasion_of(record: Json) -> Occasion:
    return occasion_from(record["occasion"]) if "occasion" in record else Occasion()


def keys_of(record: Json) -> tuple[str, ...]:
    """Each seat's person. A game from release 1.0.0 has only their names to go by."""
    return occasion_of(record).keys or tuple(map(first_key, record["game"]["players"]))


def occasion_from(saved: list[Any]) -> Occasion:
    keys, evening, season, pot = Occasion(*saved)
    pot = None if pot is None else operator.index(pot)
    return Occasion(names_from(list(keys)), operator.index(evening), operator.index(season), pot)


def names_from(saved: list[str]) -> tuple[str, ...]:
    if not all(isinstance(name, str) and name for name in saved):
        raise ValueError(f"{saved} are not all names")
    return tuple(saved)


def numbers_from(saved: list[int]) -> frozenset[int]:
    return frozenset(map(operator.index, saved))


def rules_from(saved: Json) -> Rules:
    return Rules(**saved)


def rules_json(rules: Rules) -> Json:
    return {field.name: getattr(rules, field.name) for field in fields(rules)}


def action_json(action: Action) -> list[Any]:
    word = _WORDS[type(action)]
    match action:
        case Roll():
            return [word, *action.dice]
        case Move() | Deal():
            return [word, *action.numbers]
        case Leave() | TossUp():
            return [word, action.player]
    return [word]


@lru_cache(maxsize=4096)
def _action(word: str, *details: Any) -> Action:
    return _ACTIONS[word](*details)


def game_json(game: Game) -> Json:
    return {
        "rules": rules_json(game.rules),
        "players": game.players,
        "opener": game.opener,
        "log": list(map(action_json, game.actions)),
    }


def game_from(saved: Json) -> Game:
    start = Game.start(rules_from(saved["rules"]), saved["players"], saved["opener"])
    return reduce(Game.play, (_action(*action) for action in saved["log"]), start)


def _verdict_json(verdict: Verdict) -> list[Any]:
    played, best = (
        one if isinstance(one, int) else action_json(one) for one in (verdict.played, verdict.best)
    )
    where = (verdict.step, verdict.player, verdict.board, verdict.dice)
    return [*where, played, best, verdict.goal, verdict.cost]


def _verdict_from(saved: list[Any]) -> Verdict:
    step, player, board, dice, played, best, goal, cost = saved
    return Verdict(step, player, board, tuple(dice), _decision(played), _decision(best), goal, cost)


def _decision(saved: Any) -> Decision:
    decision = saved if isinstance(saved, int) else _action(*saved)
    if not isinstance(decision, Move | Pass | int):
        raise ValueError(f"{saved} is not a decision")
    return decision
