"""Finding the button and the levers on any pins, whatever slips the builder makes.

Which pin is which lever, and which way is up, are learnt apart, so a lever may start anywhere. The
order is taken twice, since nothing else can show that the wrong lever was flipped.
"""

from collections import Counter
from typing import NamedTuple

from shutbox.bringup.console import listed
from shutbox.bringup.contacts import Contacts, pin_name
from shutbox.bringup.hardware import Hardware

LEVER_COUNTS = (9, 10, 12)
# Moves closer together than this count together: two levers at once, or one that rattles.
SIMULTANEOUS = 0.25
LONGEST_TAP = 0.8
# Seconds with nothing moving before a hint.
HINT_AFTER = 20.0


class Wiring(NamedTuple):
    levers: tuple[int, ...]
    roll: int
    inverted: tuple[int, ...]
    roll_inverted: bool


class _StartOver(Exception):
    pass


class _KeepOldPins(Exception):
    pass


class SwitchFinder:
    def __init__(self, hardware: Hardware, contacts: Contacts) -> None:
        self._hardware = hardware
        self._tell = hardware.console.tell
        self._contacts = contacts
        self._keyboard = hardware.poll_keyboard()
        self._normally_closed = False

    def run(self) -> Wiring | None:
        """None if the builder leaves the switches as the config has them."""
        while True:
            try:
                roll = self._button()
                levers = self._levers(roll)
                return Wiring(levers, roll, self._inverted(levers, roll), self._normally_closed)
            except _StartOver:
                self._tell("Starting the switches again.")
            except _KeepOldPins:
                return None

    def _button(self) -> int:
        self._tell()
        while True:
            self._tell("Tap the roll button.")
            (pin, times), *others = self._wait_for_moves(LONGEST_TAP).items()
            if others:
                self._note("More than one switch moved. Touch only the button.")
            elif times % 2:
                self._note("That did not spring back. A short tap will do.")
            else:
                self._normally_closed = self._contacts.closed[pin]
                kind = ", and is normally closed" if self._normally_closed else ""
                self._note(f"The button is on {pin_name(pin)}{kind}.")
                return pin

    def _levers(self, roll: int) -> tuple[int, ...]:
        self._tell()
        self._tell("Now the levers, from 1. Flip each once, either way, and leave it there.")
        passes = [self._order_of_flips(roll, count=None)]
        self._tell()
        self._tell(f"That makes {len(passes[0])} levers. To be sure, flip them back, from 1 again.")
        while (order := self._order_of_flips(roll, count=len(passes[0]))) not in passes:
            differing = (n for n, pin in enumerate(order, 1) if pin != passes[-1][n - 1])
            self._tell()
            self._tell(f"That differs from last time at lever {listed(differing)}. Once more.")
            passes.append(order)
        return order

    def _order_of_flips(self, roll: int, count: int | None) -> tuple[int, ...]:
        """The pins in the order that they are flipped. Like play, it judges positions."""
        start = dict(self._contacts.closed)
        order: list[int] = []
        while len(order) < (count or LEVER_COUNTS[-1]):
            wanted = len(order) + 1
            may_end = not count and len(order) in LEVER_COUNTS
            otherwise = ", or tap the button if there is none" if may_end else ""
            self._tell(f"Flip lever {wanted}{otherwise}.")
            moves = self._wait_for_moves(SIMULTANEOUS, button=roll)
            moved = {pin for pin, closed in self._contacts.closed.items() if closed != start[pin]}
            if moves.keys() != {roll}:
                self._update_order(order, moved - {roll}, moves)
            elif may_end:
                break
            else:
                possible = count or listed(LEVER_COUNTS, "or")
                self._note(
                    f"That was the button, but a box has {possible} levers."
                    f" If lever {wanted} does nothing, check its wire and its ground."
                )
        return tuple(order)

    def _update_order(self, order: list[int], moved: set[int], moves: Counter[int]) -> None:
        """Bring `order` up to date with the pins that are not where they started."""
        before = list(order)
        while order and order[-1] not in moved:
            self._note(f"Lever {len(order)} went back, so it is forgotten.")
            order.pop()
        fresh = moved - set(order)
        if len(fresh) > 1:
            self._note(f"{len(fresh)} levers moved. Put back all but lever {len(order) + 1}.")
        elif fresh:
            order += fresh
            self._note(f"Lever {len(order)} is on {pin_name(order[-1])}.")
        elif order == before:
            known = [order.index(pin) + 1 for pin in moves if pin in order]
            self._note(f"That was lever {listed(known)} again." if known else "That went back.")

    def _inverted(self, levers: tuple[int, ...], roll: int) -> tuple[int, ...]:
        """The levers that are closed when up. The builder is asked, since one may just be down."""
        self._tell()
        self._tell("Last, see that every lever is up, then tap the button.")
        queried: tuple[int, ...] = ()
        while True:
            while roll not in self._wait_for_moves(SIMULTANEOUS, button=roll):
                pass
            closed = tuple(n for n, pin in enumerate(levers, 1) if self._contacts.closed[pin])
            if set(closed) <= set(queried):
                return closed
            queried = closed
            self._tell(
                f"Look at lever {listed(closed)}: either down, or wired the other way round, which"
                " is fine. Raise any that is down, then tap the button again."
            )

    def _wait_for_moves(self, quiet: float, button: int | None = None) -> Counter[int]:
        """Wait for the builder to do something, and count each pin's moves.

        The wait goes on while `button` is pressed, so a slow press is still one press.
        """
        moves: Counter[int] = Counter()
        last, hinted = self._hardware.now(), False
        while True:
            if (typed := next(self._keyboard)) is not None:
                self._follow_typed_word(typed.lower())
            now = self._hardware.now()
            for move in self._contacts.sample(now):
                moves[move.pin] += 1
                last = now
            pressed = any(self._is_pressed(pin) for pin in moves if pin == button)
            if moves and now - last >= quiet and not pressed:
                return moves
            if now - last >= HINT_AFTER and not hinted:
                hinted = True
                self._note("If nothing happens when you do, check that switch's wire and ground.")

    def _is_pressed(self, button: int) -> bool:
        return self._contacts.closed[button] != self._normally_closed

    def _follow_typed_word(self, typed: str) -> None:
        if typed == "again":
            raise _StartOver
        if typed == "leave":
            raise _KeepOldPins
        self._note('Work the box; or type "again" to start over, or "leave" to keep the old pins.')

    def _note(self, text: str) -> None:
        self._tell(text, indent=4)
