"""The other end of the daemon's socket."""

import socket
from contextlib import suppress
from pathlib import Path

from shutbox.daemon.remote import address, messages
from shutbox.daemon.remote.messages import Message
from shutbox.daemon.remote.request_json import request_json
from shutbox.daemon.tickets import Outcome
from shutbox.play.requests.request import Request

_CONNECT_PATIENCE = 2.0


class TurnedAway(Exception):
    """The daemon has closed the connection, for the reason given."""


def connect(data: Path) -> socket.socket | None:
    """A line to the daemon that is running on this folder, if there is one."""
    for place in address.places(data):
        line = socket.socket(socket.AF_UNIX)
        line.settimeout(_CONNECT_PATIENCE)
        with suppress(OSError):
            if address.is_trusted(place, data):
                line.connect(str(place))
                return line
        line.close()
    return None


class Client:
    """Waiting for the daemon raises `TimeoutError`, and `ConnectionError` if it has stopped."""

    def __init__(self, line: socket.socket, patience: float | None) -> None:
        line.settimeout(patience)
        self._line = line
        self._incoming = line.makefile("rb")

    def send(self, message: Message) -> None:
        # If the daemon has hung up, `receive` finds out why.
        with suppress(ConnectionError):
            self._line.sendall(messages.encoded(message))

    def receive(self) -> Message:
        line = self._incoming.readline()
        if not line.endswith(b"\n"):
            raise ConnectionResetError
        message = messages.decoded(line)
        if message["type"] == "error":
            raise TurnedAway(message["reason"])
        return message

    def request(self, request: Request) -> Outcome:
        self.send({"type": "request", "request": request_json(request)})
        replies = (one for one in iter(self.receive, None) if one["type"] == "reply")
        return messages.outcome_from(next(replies))

    def close(self) -> None:
        self._incoming.close()
        self._line.close()
