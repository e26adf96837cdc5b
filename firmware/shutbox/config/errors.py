"""How a bad setting is reported."""

import json
from collections.abc import Iterable

# What the menu, or habit, calls some of the values.
_ALSO_CALLED = {"classic": "round", "knockout": "elimination", "hard": "perfect", "medium": "fair"}


class ConfigError(Exception):
    """A mistake in the settings. `source` is the file or flag, and `problem` stands alone."""

    def __init__(self, source: str, problem: str) -> None:
        super().__init__(f"{source}: {problem}")
        self.source = source
        self.problem = problem


def spelled(value: object) -> str:
    """A value much as it would be written in the file, cut short if it is long."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    text = "".join(c if c.isprintable() else f"\\u{ord(c):04x}" for c in text)
    return text if len(text) <= 80 else text[:77] + "..."


def nearest(word: str, choices: Iterable[str]) -> str:
    """The choice that is spelled most like `word`."""
    from difflib import get_close_matches

    word = _ALSO_CALLED.get(word, word)
    return get_close_matches(word[:40], list(choices), n=1, cutoff=0)[0]
