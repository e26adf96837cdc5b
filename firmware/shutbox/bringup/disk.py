"""The doctor's check of storage. It changes nothing: the daemon does its own repairs."""

import os
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from shutbox.bringup.findings import Fault
from shutbox.config import places
from shutbox.storage import files, history, live

MEGABYTE = 1_000_000
LEAST_ROOM = 10 * MEGABYTE
_READ_ONLY = "turn off any overlay file system in `sudo raspi-config`; else replace the card"


def check(folder: Path) -> str:
    nearest = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
    if not nearest.is_dir():
        raise Fault(f"{nearest} is not a folder", "move it away, or give --data a folder")
    free = shutil.disk_usage(nearest).free
    if free < LEAST_ROOM:
        fix = "make room, as with `sudo apt clean` and `sudo journalctl --vacuum-size=20M`"
        raise Fault(f"the disk under {folder} is full", fix)
    _try_writing(nearest)
    for name in (live.FILE, history.FILE):
        _try_reading(folder / name)
    return f"{folder}, {free // MEGABYTE:,} MB free"


def _try_writing(folder: Path) -> None:
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(bytes(4096))
            os.fsync(file.fileno())
    except PermissionError:
        other = "" if folder == places.SERVICE_DATA else ", or give --data a folder of your own"
        raise Fault(f"you may not write in {folder}", f"try again with sudo{other}") from None
    except OSError as error:
        raise Fault(f"cannot write in {folder} ({error.strerror})", _READ_ONLY) from None


def _try_reading(path: Path) -> None:
    try:
        if path.name == live.FILE:
            live.read(path)
        elif path.exists():
            with closing(files.for_reading(path)) as database:
                files.check(database)
    except files.FromNewerRelease:
        fix = "install the newer release again; until then, games are not saved"
        raise Fault(f"{path} is from a newer shutbox", fix) from None
    except files.FAULTS as error:
        if not files.is_damage(error):
            fix = "try again with sudo; if that is no help, replace the card"
            raise Fault(f"cannot read {path} ({error})", fix) from None
        raise Fault(f"{path} is damaged ({error})", _repair(path)) from None


def _repair(path: Path) -> str:
    then = "restores the last good copy" if files.good_copy(path).exists() else "starts a new one"
    if path.name == live.FILE:
        return f"start the box and roll; it sets this file aside, and {then}"
    return f"stop the box, move {path.name}* to another folder, and start it; it {then}"
