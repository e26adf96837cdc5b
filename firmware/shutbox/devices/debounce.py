"""From raw readings to events. A level counts once it has lasted, so the last edge always does."""

from math import inf

from shutbox.devices.switches import BUTTON
from shutbox.play.events import Button, Levers

# Seconds for which a level must last. A lever's need only outlast a spike: play judges positions,
# so a long bounce merely flickers.
LEVER_SETTLES = 0.0025
PRESS_SETTLES = 0.010
# This is long enough to join a bouncing press into one, and short enough for presses 150 ms apart.
RELEASE_SETTLES = 0.045


class Debouncer:
    def __init__(self, reading: int) -> None:
        self.reading = self._settled = reading
        self._changed_at: dict[int, float] = {}

    @property
    def levers(self) -> int:
        return self._settled & ~BUTTON

    @property
    def settling(self) -> bool:
        return bool(self._changed_at)

    @property
    def deadline(self) -> float:
        """When the earliest change in progress will have lasted long enough."""
        return min(map(self._settles_at, self._changed_at), default=inf)

    def sample(self, reading: int, now: float) -> list[Levers | Button]:
        self.reading = reading
        differing = reading ^ self._settled
        if not differing and not self._changed_at:
            return []
        bits = (1 << at for at in range(differing.bit_length()) if differing >> at & 1)
        self._changed_at = {bit: self._changed_at.get(bit, now) for bit in bits}
        settled = {bit: at for bit, at in self._changed_at.items() if now >= self._settles_at(bit)}
        for bit in settled:
            self._settled ^= bit
            del self._changed_at[bit]
        events: list[Levers | Button] = []
        if settled.keys() - {BUTTON}:
            events.append(Levers(self.levers))
        if BUTTON in settled:
            events.append(Button(bool(self._settled & BUTTON), settled[BUTTON]))
        return events

    def _settles_at(self, bit: int) -> float:
        if bit != BUTTON:
            return self._changed_at[bit] + LEVER_SETTLES
        return self._changed_at[bit] + (RELEASE_SETTLES if self._settled & bit else PRESS_SETTLES)
