"""Where the socket of a data folder is, and who may be at either end of it."""

import os
import socket
import struct
import sys
import zlib
from contextlib import suppress
from pathlib import Path

PAGE_USER = "shutbox-page"
# The unit's RuntimeDirectory. The service has a /tmp and a network of its own, so neither a socket
# there nor an abstract one could be reached.
SERVICE_FOLDER = Path("/run/shutbox")
# This is not $TMPDIR, which sudo changes.
SHARED_FOLDER = Path("/tmp")
# Where the kernel cannot say who a client is, the socket's own permissions keep strangers out.
CAN_NAME_PEERS = hasattr(socket, "SO_PEERCRED") and sys.platform == "linux"


def places(data: Path) -> list[Path]:
    """The daemon listens at the first of these that it can, and a client tries each in turn.

    The data folder comes last, since it may be full or read-only, or have too long a path.
    A daemon that is killed leaves its socket behind, and the next on that folder replaces it.
    """
    if not hasattr(socket, "AF_UNIX"):
        return []
    path = os.fsencode(os.path.realpath(data))
    name = f"shutbox-{zlib.crc32(path):08x}{zlib.adler32(path):08x}.socket"
    return [SERVICE_FOLDER / name, SHARED_FOLDER / name, data / "socket"]


def is_trusted(place: Path, data: Path) -> bool:
    """Anyone can make a file in /tmp, so a client believes only those who could write the data."""
    owners = {0, os.geteuid()}
    with suppress(OSError):
        owners.add(data.stat().st_uid)
        owners.add((data / "lock").stat().st_uid)
    return place.lstat().st_uid in owners


def may_connect(line: socket.socket) -> bool:
    return is_owner(line) or _peer(line) == _page_user()


def is_owner(line: socket.socket) -> bool:
    """Whether the client is root or the daemon's own user, and so not the page's server."""
    return not CAN_NAME_PEERS or _peer(line) in (0, os.geteuid())


def _peer(line: socket.socket) -> int:
    credentials = struct.Struct("iII")
    peer = line.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, credentials.size)
    _, user, _ = credentials.unpack(peer)
    return int(user)


def _page_user() -> int | None:
    import pwd

    try:
        return pwd.getpwnam(PAGE_USER).pw_uid
    except KeyError:
        return None
