"""Unpacks, once, Debian's 32-bit ARM Python and an emulator for it. Nothing is installed."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from functools import partial
from pathlib import Path

import platformdirs

CHECKOUT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("SHUTBOX_ARM_CACHE", platformdirs.user_cache_dir("shutbox-arm")))
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"

PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
FROM_APT = ("python3", "python3-pil", "python3-luma.oled", "python3-rpi.gpio")
# Raspberry Pi OS has this version of gpiozero, and Debian Bookworm an older one.
GPIOZERO = "gpiozero==2.0.1"


def mirror():
    """The Debian mirror that the environment names, or else the host's own, or else None."""
    if named := os.environ.get("SHUTBOX_BOOT_MIRROR"):
        return named
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    return next(iter(subprocess.check_output(query, text=True).split()), None)


def emulator():
    """Bookworm's build is static, so it runs on any host."""
    host = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    packages = ("qemu-user-static",)
    return cached("qemu", packages, partial(unpack, "bookworm", host)) / "usr/bin/qemu-arm-static"


def root(suite):
    return cached(suite, FROM_APT, partial(unpack, suite, "armhf"))


def pure_python(suite):
    """The rest of our dependencies, which pip must find for the oldest Pi with no compiler."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    wanted = [one for one in project["dependencies"] if not re.match("luma|Pillow", one)]

    def install(packages, folder):
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--only-binary=:all:"]
        for_a_pi = ["--platform=linux_armv6l", f"--python-version={PYTHONS[suite]}"]
        subprocess.run([*pip, *for_a_pi, "--no-compile", f"-t{folder}", *packages], check=True)

    return cached(f"pip-{suite}", (*wanted, GPIOZERO), install)


def cached(name, packages, build):
    """The folder that `build` fills. Another list of packages builds it anew."""
    folder = CACHE / f"{name}-{hashlib.sha256(repr(packages).encode()).hexdigest()[:12]}"
    if not folder.exists():
        for stale in CACHE.glob(f"{name}-*"):
            shutil.rmtree(stale)
        unfinished = CACHE / f"{name}-unfinished"
        unfinished.mkdir(parents=True)
        build(packages, unfinished)
        unfinished.rename(folder)
    return folder


def unpack(suite, architecture, packages, folder):
    """The packages and all that they depend on, through an apt with a state of its own."""
    with tempfile.TemporaryDirectory() as name:
        state = Path(name)
        for needed in ("lists/partial", "archives/partial", "no-sources"):
            (state / needed).mkdir(parents=True)
        (state / "status").touch()
        (state / "sources.list").write_text(f"deb [signed-by={KEYRING}] {mirror()} {suite} main\n")
        settings = {
            "Dir::State": state,
            "Dir::State::status": state / "status",
            "Dir::Cache": state,
            "Dir::Etc::sourcelist": state / "sources.list",
            "Dir::Etc::sourceparts": state / "no-sources",
            "APT::Architecture": architecture,
            "APT::Architectures": architecture,
            "APT::Sandbox::User": "root",
            "APT::Install-Recommends": "false",
        }
        apt = ["apt-get", "-qq", *(f"-o{key}={value}" for key, value in settings.items())]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "--download-only", *packages], check=True)
        for package in (state / "archives").glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)
    # The loader is looked for in /lib, which on an installed system is a link to /usr/lib.
    if not (folder / "lib").exists():
        (folder / "lib").symlink_to("usr/lib")
