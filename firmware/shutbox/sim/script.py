"""Scripts: one command a line, carried out on a rig as it is read."""

import json
from collections.abc import Callable, Iterable
from functools import partial

from shutbox.config.errors import close_match, spelled
from shutbox.sim.chance import WrongDice
from shutbox.sim.rig import Rig
from shutbox.sim.script_commands import WITH_ARGUMENTS, BadLine, gesture

Output = Callable[[str], None]


class ScriptError(Exception):
    def __init__(self, number: int, problem: str) -> None:
        super().__init__(f"line {number}: {problem}")


def run(rig: Rig, lines: Iterable[str], output: Output) -> None:
    for number, line in enumerate(lines, 1):
        command, *rest = line.partition("#")[0].split(maxsplit=1) or [""]
        try:
            if command:
                _carry_out(rig, command.lower(), "".join(rest).strip(), output)
        except BadLine as error:
            raise ScriptError(number, f"{spelled(line.strip())}: {error}") from None
        except WrongDice as error:
            raise ScriptError(number, str(error)) from None


def _carry_out(rig: Rig, command: str, rest: str, output: Output) -> None:
    bare: dict[str, Callable[[], None]] = {
        "tap": partial(gesture, rig, "tap"),
        "hold": partial(gesture, rig, "hold"),
        "long": partial(gesture, rig, "long"),
        "powercut": rig.powercut,
        "state": lambda: output(json.dumps(rig.state())),
    }
    if command in WITH_ARGUMENTS:
        WITH_ARGUMENTS[command](rig, rest)
    elif command not in bare:
        known = [*bare, *WITH_ARGUMENTS]
        guess = close_match(command, known)
        advice = f'did you mean "{guess}"?' if guess else f"the commands are {', '.join(known)}"
        raise BadLine(f"unknown command; {advice}")
    elif rest:
        raise BadLine(f"{command} takes nothing after it")
    else:
        bare[command]()
