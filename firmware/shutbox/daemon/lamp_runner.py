"""Keeping the lamps in step with the box, in the gaps that the panel leaves on the bus."""

from functools import partial
from math import inf

from shutbox.daemon.workers import Worker
from shutbox.devices.lamp_driver import LampDriver
from shutbox.play import lamps
from shutbox.play.box import Box

# The longest that one write to the lamps keeps the bus, in seconds.
WRITE_TIME = 0.003


class LampRunner:
    """The lamps have a worker of their own, so that a bus that hangs cannot hold an SPI panel."""

    def __init__(self, driver: LampDriver, worker: Worker) -> None:
        self._driver = driver
        self._worker = worker
        self._box: Box | None = None
        self._pattern = lamps.Pattern(())
        self._levels: lamps.Levels | None = None
        self._driver_due = -inf

    def update(self, box: Box, now: float, next_picture: float) -> float:
        """Returns when to call again, or `inf` if the worker's reply or a picture comes first."""
        if not self._worker.idle or next_picture < now + WRITE_TIME:
            return inf
        if box is not self._box:
            self._box, self._pattern = box, lamps.pattern(box)
        levels = lamps.levels(self._pattern, now)
        if levels != self._levels or now >= self._driver_due:
            self._levels = levels
            self._worker.submit(partial(self._driver.update, levels, now), self._written)
            return inf
        return min(self._driver_due, lamps.next_change(self._pattern, now))

    def close(self, cleanly: bool) -> None:
        self._worker.finish(partial(self._driver.close, cleanly))

    def _written(self, due: float) -> None:
        self._driver_due = due
