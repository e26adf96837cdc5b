"""The three ways to misuse the rules."""


class BadRules(ValueError):
    """A setting, or a mix of settings and players, that cannot be played."""

    def __init__(self, key: str, value: object, reason: str) -> None:
        super().__init__(f"{key} = {value!r}: {reason}")
        self.key = key
        self.value = value
        self.reason = reason


class MalformedAction(ValueError):
    """An action that no game could allow, such as a die that shows 7."""


class IllegalAction(ValueError):
    """A well-formed action that this game does not allow now."""
