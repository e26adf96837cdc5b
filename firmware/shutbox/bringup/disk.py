"""The doctor's checks of storage. They change nothing: the daemon does its own repairs."""

import os
import shutil
import tempfile
from pathlib import Path

from shutbox.bringup.findings import Fault
from shutbox.config import places
from shutbox.devices.mounts import kept_in_ram
from shutbox.storage.contents import Contents
from shutbox.storage.faults import FromNewerRelease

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
    _try_reading(folder)
    return f"{folder}, {free // MEGABYTE:,} MB free"


def check_not_in_ram(folder: Path) -> str:
    if kept_in_ram(folder):
        raise Fault(
            f"{folder} is kept in RAM, by a tmpfs or the overlay file system, so every game is"
            " lost at power-off",
            "turn the overlay file system off, under Performance Options in `sudo raspi-config`,"
            " and reboot; or keep the data in a folder on a real disk",
        )
    return "the data is not on a tmpfs or a RAM overlay"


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


def _try_reading(folder: Path) -> None:
    try:
        contents = Contents(folder)
        is_damaged = contents.has_new_damage()
    except FromNewerRelease:
        fix = "install the newer release again; until then, games are not saved"
        raise Fault(f"{folder} is from a newer shutbox", fix) from None
    except OSError as error:
        fix = "try again with sudo; if that is no help, replace the card"
        raise Fault(f"cannot read {error.filename or folder} ({error.strerror})", fix) from None
    if is_damaged:
        fix = (
            "start the box, which mends what it can; then `shutbox backup`, as the card may be worn"
        )
        raise Fault(f"the data in {folder} is damaged", fix)
