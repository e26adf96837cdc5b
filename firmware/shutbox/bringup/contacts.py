"""Watching bare pins closely enough to tell a move from a spike, and to time its bounce."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from gpiozero import InputDevice

from shutbox.config.wiring import header_pin

# A contact has settled once it has kept still for this long.
SETTLING_TIME = 0.03


class Move(NamedTuple):
    """`bounce` is the time from its first edge to its last."""

    pin: int
    closed: bool
    bounce: float


class Contacts:
    """`closed` has each pin's settled state, and `refused` says why any could not be claimed."""

    def __init__(self, pins: Iterable[int], factory: Any) -> None:
        self.refused: dict[int, str] = {}
        self.spikes: Counter[int] = Counter()
        self._inputs: dict[int, Any] = {}
        for pin in pins:
            try:
                self._inputs[pin] = InputDevice(pin, pull_up=True, pin_factory=factory)
            except Exception as error:  # Each back end has errors of its own.
                self.refused[pin] = str(error).strip("'")
        self.closed = self.closed_now()
        self._levels = dict(self.closed)
        # The first and the latest edge on each pin that has not settled.
        self._bursts: dict[int, tuple[float, float]] = {}

    def closed_now(self) -> dict[int, bool]:
        """Whether each contact is closed at this instant, settled or not."""
        return {pin: bool(switch.value) for pin, switch in self._inputs.items()}

    def unsettled_for(self, pin: int, now: float) -> float:
        return now - self._bursts.get(pin, (now, now))[0]

    def sample(self, now: float) -> list[Move]:
        for pin, switch in self._inputs.items():
            if switch.value != self._levels[pin]:
                self._levels[pin] = not self._levels[pin]
                self._bursts[pin] = (self._bursts.get(pin, (now, now))[0], now)
        moves = []
        for pin, (first, last) in list(self._bursts.items()):
            if now - last < SETTLING_TIME:
                continue
            del self._bursts[pin]
            if self._levels[pin] == self.closed[pin]:
                self.spikes[pin] += 1
            else:
                self.closed[pin] = self._levels[pin]
                moves.append(Move(pin, self.closed[pin], last - first))
        return moves

    def close(self) -> None:
        for switch in self._inputs.values():
            switch.close()


def pin_name(pin: int) -> str:
    """Both of a pin's numbers, since the config has one and the builder counts the other."""
    return f"GPIO{pin} (header pin {header_pin(pin)})"
