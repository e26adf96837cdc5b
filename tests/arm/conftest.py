import os
import shutil
import subprocess

import pytest

from tests.arm import roots


class Arm:
    """Runs a Debian release's 32-bit Python on this checkout, with none of the host's modules."""

    def __init__(self, suite):
        self.suite = suite
        self.root = roots.root(suite)
        self._emulator = roots.emulator()
        path = [roots.CHECKOUT / "firmware", roots.pure_python(suite)]
        self._environment = {
            "LC_ALL": "C.UTF-8",
            "HOME": "/nonexistent",
            "PYTHONPATH": os.pathsep.join(map(str, path)),
            "PYTHONPYCACHEPREFIX": str(self.root / "bytecode"),
        }

    def launch(self, *arguments, root=None):
        """The emulator looks for every absolute path under `root` first."""
        command = [self._emulator, "-L", root or self.root, self.root / "usr/bin/python3"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(
            [*command, *arguments], env=self._environment, encoding="utf-8", **pipes
        )

    def python(self, *arguments, script=""):
        process = self.launch(*arguments)
        printed, complaints = process.communicate(script, timeout=1200)
        assert process.returncode == 0, complaints
        return printed

    def shutbox(self, *arguments, script=""):
        return self.python("-m", "shutbox", *arguments, script=script)


@pytest.fixture(scope="session", params=roots.PYTHONS)
def arm(request):
    if not shutil.which("apt-get") or not os.access(roots.KEYRING, os.R_OK):
        pytest.exit("The ARM test needs apt-get and debian-archive-keyring", returncode=2)
    if not roots.mirror():
        pytest.exit("apt knows no Debian mirror: set SHUTBOX_BOOT_MIRROR to one", returncode=2)
    return Arm(request.param)
