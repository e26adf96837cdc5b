"""What is wrong with a box, and the list of what has been checked."""

from collections.abc import Callable

from shutbox.bringup.console import Console, listed

_COLUMN = 19


class Fault(Exception):
    """Something wrong with the box, together with the fix that the builder is told."""

    def __init__(self, problem: str, fix: str) -> None:
        super().__init__(f"{problem}; {fix}")
        self.problem = problem
        self.fix = fix

    def tell(self, console: Console) -> None:
        console.tell(self.problem, first="Problem: ")
        console.tell(self.fix, first="    Fix: ")


class Report:
    """Prints each finding as it is made."""

    def __init__(self, console: Console) -> None:
        self.failed: list[str] = []
        self._console = console

    def check(self, name: str, check: Callable[[], str]) -> bool:
        """Run a check, which says what it found or raises a `Fault`. True if it passed."""
        try:
            self._line("ok", name, check())
        except Fault as fault:
            self.fail(name, fault)
            return False
        return True

    def fail(self, name: str, fault: Fault) -> None:
        self.failed.append(name)
        self._line("FAIL", name, fault.problem)
        self._console.tell(fault.fix, first="Fix: ".rjust(_COLUMN))

    def skip(self, name: str, reason: str) -> None:
        self._line("--", name, f"not checked: {reason}")

    def sum_up(self, if_well: str) -> None:
        to_fix = self.failed and f"To fix: {listed(dict.fromkeys(self.failed))}."
        self._console.tell()
        self._console.tell(f"{to_fix} Then run the doctor again." if to_fix else if_well)

    def _line(self, verdict: str, name: str, text: str) -> None:
        self._console.tell(text, first=f"{verdict:<6}{name}", indent=_COLUMN)
