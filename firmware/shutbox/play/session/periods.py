"""Evenings and seasons. They are counted and not dated, since a Pi has no clock battery."""

from typing import Literal, NamedTuple

EVENING_ENDS_AFTER = 6 * 3600

Period = Literal["evening", "season", "all"]
EveningEnd = Literal["power-on", "idle"]


class Calendar(NamedTuple):
    """Games that were filed before there was a calendar are of evening 0 and season 0."""

    evening: int = 1
    # Tonight is every evening from this one on, which is more than one after `carried_on`.
    tonight_from: int = 1
    # Where the evening before began, as long as tonight could still be joined to it.
    earlier_from: int | None = None
    games_tonight: int = 0
    season: int = 0

    @property
    def may_carry_on(self) -> bool:
        return self.earlier_from is not None

    def next_evening(self, end: EveningEnd) -> "Calendar":
        """Only an evening that a power cut ended can be carried on. An empty one is reused."""
        if not self.games_tonight:
            return self if end == "power-on" else self._replace(earlier_from=None)
        earlier = self.tonight_from if end == "power-on" else None
        return Calendar(self.evening + 1, self.evening + 1, earlier, 0, self.season)

    def carried_on(self) -> "Calendar":
        assert self.earlier_from is not None
        games = self.games_tonight + 1
        return self._replace(tonight_from=self.earlier_from, earlier_from=None, games_tonight=games)
