"""Ctrl-C, a kill and a dropped line, which all mean stop."""

import signal
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

_STOPS = ("SIGINT", "SIGTERM", "SIGHUP")


def as_ctrl_c() -> AbstractContextManager[None]:
    """Let each unwind, so that the panel is not left lit. Ctrl-Z would leave the service off."""
    return _set(dict.fromkeys(_STOPS, signal.default_int_handler) | {"SIGTSTP": signal.SIG_IGN})


def ignored() -> AbstractContextManager[None]:
    return _set(dict.fromkeys(_STOPS, signal.SIG_IGN))


@contextmanager
def _set(actions: dict[str, Any]) -> Iterator[None]:
    """By name, since Windows lacks some."""
    known = (number for number in signal.Signals if number.name in actions)
    before = {number: signal.signal(number, actions[number.name]) for number in known}
    try:
        yield
    finally:
        for number, action in before.items():
            signal.signal(number, action)
