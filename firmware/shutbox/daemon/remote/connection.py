"""The daemon's end of one client's connection. Nothing here blocks, or grows without limit."""

import socket

from shutbox.daemon.remote import address, messages
from shutbox.daemon.remote.messages import Message
from shutbox.daemon.remote.mirror import Mirror
from shutbox.daemon.remote.request_json import BadMessage

LONGEST_MESSAGE = 8192
# The kernel would otherwise queue hundreds of stale tables for a client that has stopped reading.
_SEND_BUFFER = 4096


class Connection:
    def __init__(self, line: socket.socket) -> None:
        line.setblocking(False)
        line.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        self.is_open = True
        self.is_owner = address.is_owner(line)
        self.subscribed = self.follows = self.awaits_reply = False
        self.last_mirror: Mirror | None = None
        self.last_table: bytes | None = None
        self.unsent = b""
        self._line = line
        self._received = b""

    @property
    def may_be_read(self) -> bool:
        """A client is not read until it has taken what it is owed, so nothing piles up."""
        return self.is_open and not (self.awaits_reply or self.unsent)

    @property
    def has_message(self) -> bool:
        return self.may_be_read and b"\n" in self._received

    def fileno(self) -> int:
        return self._line.fileno()

    def receive(self) -> None:
        """Raises `BadMessage` if the line is too long."""
        try:
            more = self._line.recv(LONGEST_MESSAGE - len(self._received))
        except BlockingIOError:
            return
        except OSError:
            more = b""
        self._received += more
        if not more:
            self.close()
        elif len(self._received) >= LONGEST_MESSAGE and b"\n" not in self._received:
            raise BadMessage(f"a message has at most {LONGEST_MESSAGE} bytes")

    def next_message(self) -> Message:
        line, _, self._received = self._received.partition(b"\n")
        return messages.decoded(line)

    def send(self, line: bytes = b"") -> None:
        """Send as much as the client will take now, and keep the rest."""
        self.unsent += line
        try:
            self.unsent = self.unsent[self._line.send(self.unsent) :]
        except BlockingIOError:
            pass
        except OSError:
            self.close()

    def turn_away(self, reason: str) -> None:
        self.send(messages.encoded({"type": "error", "reason": reason}))
        self.close()

    def close(self) -> None:
        self.is_open = False
        self._line.close()
