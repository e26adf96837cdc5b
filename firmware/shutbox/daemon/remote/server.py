"""The daemon's socket. It has no thread: the loop that owns the box calls it between ticks."""

import logging
import os
import socket
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from select import select
from typing import Any

from shutbox.daemon.remote import address, messages, mirror, published
from shutbox.daemon.remote.connection import Connection
from shutbox.daemon.remote.messages import Message
from shutbox.daemon.remote.request_json import BadMessage, request_from
from shutbox.daemon.tickets import Outcome, Tell
from shutbox.play import Box
from shutbox.play.requests.phones import ForgetPhones, OfferCode
from shutbox.play.requests.request import Request
from shutbox.screen import Frame

MOST_CLIENTS = 16

log = logging.getLogger(__name__)


class Server:
    """If there is nowhere to listen, `path` is None and the box plays on without clients."""

    def __init__(self, data: Path) -> None:
        self.path: Path | None = None
        self._listeners: list[socket.socket] = []
        self._clients: list[Connection] = []
        self._shown: tuple[Box | None, Frame | None] = (None, None)
        self._table = b""
        self._mirror: mirror.Mirror | None = None
        places = address.places(data)
        for place in places:
            with suppress(OSError):
                self._listeners, self.path = [_listen(place)], place
                break
        if places and not self.path:
            log.warning("commands cannot reach this box: no socket can be made for %s", data)

    def wait(self, seconds: float) -> bool:
        """Sleep, but wake and return true as soon as `receive` has work."""
        if not self._listeners:
            time.sleep(seconds)
            return False
        return self._has_message() or any(self._ready(seconds))

    def wait_to_read(self, descriptor: int) -> bool:
        """Sleep until a file can be read, or else return false once `receive` has work."""
        return descriptor in self._ready(0 if self._has_message() else None, descriptor)[0]

    def receive(self) -> list[tuple[Request, Tell]]:
        """Take at most one message from each client, so that none can keep the levers waiting."""
        if not self._listeners:
            return []
        requests: list[tuple[Request, Tell]] = []
        readable, writable = self._ready(0)
        for client in self._clients:
            try:
                if client in writable:
                    client.send()
                if client in readable and not client.has_message:
                    client.receive()
                if client.has_message and (request := self._take(client, client.next_message())):
                    client.awaits_reply = True
                    requests.append((request, partial(_reply, client)))
            except BadMessage as error:
                client.turn_away(str(error))
        self._clients = [client for client in self._clients if client.is_open]
        if self._listeners[0] in readable:
            self._accept()
        return requests

    def publish(self, box: Box, frame: Frame | None) -> None:
        """A subscriber that is still taking one table skips those that come meanwhile."""
        ready = [one for one in self._clients if (one.subscribed or one.follows) and not one.unsent]
        if ready and (box is not self._shown[0] or frame is not self._shown[1]):
            self._shown, table = (box, frame), published.table(box, frame)
            self._table = messages.encoded({"type": "table", "table": table})
            self._mirror = mirror.mirror_of(box, table)
        for client in ready:
            if client.subscribed and client.last_table != self._table:
                client.last_table = self._table
                client.send(self._table)
            if client.follows and self._mirror and client.last_mirror is not self._mirror:
                if news := mirror.news(client.last_mirror, self._mirror):
                    client.send(messages.encoded({"type": "mirror"} | news))
                client.last_mirror = self._mirror

    def close(self) -> None:
        if self.path:
            with suppress(OSError):
                self.path.unlink()
        for client in self._clients:
            client.close()
        for listener in self._listeners:
            listener.close()
        self.path, self._clients, self._listeners = None, [], []

    def _has_message(self) -> bool:
        return any(client.has_message for client in self._clients)

    def _ready(self, seconds: float | None, *others: int) -> tuple[list[Any], list[Any]]:
        senders = [client for client in self._clients if client.may_be_read]
        owed = [client for client in self._clients if client.is_open and client.unsent]
        watched: list[Any] = [*self._listeners, *senders, *others]
        return select(watched, owed, [], seconds)[:2]

    def _accept(self) -> None:
        with suppress(OSError):
            line, _ = self._listeners[0].accept()
            client = Connection(line)
            if not address.may_connect(line):
                client.turn_away("this user may not change the box; try again with sudo")
            elif len(self._clients) >= MOST_CLIENTS:
                client.turn_away(f"the box has {MOST_CLIENTS} clients already; try again later")
            else:
                self._clients.append(client)

    def _take(self, client: Connection, message: Message) -> Request | None:
        """Deal with a message, or return the request in it, which only the box can judge."""
        match message:
            case {"type": "request", "request": sent, **rest} if not rest:
                request = request_from(sent)
                if isinstance(request, OfferCode | ForgetPhones) and not client.is_owner:
                    raise BadMessage("the page's server may not make codes or forget phones")
                return request
            case {"type": "subscribe", **rest} if not rest:
                client.subscribed = True
            case {"type": "follow", **rest} if not rest:
                client.follows = True
            case _:
                raise BadMessage("the box knows no such message")
        return None


def _reply(client: Connection, outcome: Outcome) -> None:
    client.awaits_reply = False
    client.send(messages.encoded(messages.reply(outcome)))


def _listen(place: Path) -> socket.socket:
    """Raises `OSError` if this place will not do."""
    if place.parent == address.SERVICE_FOLDER and place.parent.stat().st_uid != os.geteuid():
        raise PermissionError("the folder is the service's, and goes when that stops")
    with socket.socket(socket.AF_UNIX) as probe, suppress(FileNotFoundError):
        probe.setblocking(False)
        try:
            probe.connect(str(place))
        except ConnectionRefusedError:
            # A daemon that was killed has left its socket behind.
            if place.is_socket():
                place.unlink()
    listener = socket.socket(socket.AF_UNIX)
    try:
        listener.bind(str(place))
        place.chmod(0o666 if address.CAN_NAME_PEERS else 0o600)
        listener.listen(MOST_CLIENTS)
        listener.setblocking(False)
    except OSError:
        listener.close()
        raise
    return listener
