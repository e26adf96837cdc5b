"""Choosing a back end, with stand-ins for the kernel's files and for lgpio."""

import os
import subprocess
import sys

import pytest

from shutbox.config import Pins
from shutbox.devices import backend
from shutbox.devices.backend import PinFault
from shutbox.devices.switches import Switches

LGPIO = """
import os
open(os.path.join(os.environ.get("LG_WD", "."), ".lgd-nfy0"), "w").close()
BOTH_EDGES, RISING_EDGE, FALLING_EDGE, SET_PULL_NONE = 3, 1, 2, 128
def gpiochip_open(chip):
    print("opened chip", chip)
"""
ON_A_PI = """
import pathlib, sys
import gpiozero.pins.local
gpiozero.pins.local.get_pi_revision = lambda: 0x902120
from shutbox.devices import backend
backend.GPIO_DEVICES = pathlib.Path(sys.argv[1])
try:
    backend.pin_factory("auto")
except backend.PinFault as fault:
    print(fault)
"""


def chips(folder, **compatibles):
    for name, compatible in compatibles.items():
        (folder / name / "of_node").mkdir(parents=True)
        if compatible:
            (folder / name / "of_node" / "compatible").write_bytes(compatible + b"\0")
    return folder


def on_a_pi(tmp_path, lgpio):
    (tmp_path / "lgpio.py").write_text(lgpio)
    devices = chips(tmp_path / "sys", gpiochip0=None, gpiochip15=b"brcm,bcm2835-gpio")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    command = [sys.executable, "-c", ON_A_PI, devices]
    # Not even root can make a file in /proc.
    folder = "/proc" if sys.platform == "linux" else tmp_path
    return subprocess.check_output(command, env=environment, cwd=folder, text=True)


@pytest.mark.parametrize("header", [b"raspberrypi,rp1-gpio", b"brcm,bcm2711-gpio"])
@pytest.mark.parametrize("number", [0, 4, 571])
def test_the_header_is_found_at_any_chip_number(tmp_path, monkeypatch, header, number):
    others = {"gpiochip1": b"raspberrypi,firmware-gpio", "gpiochip2": None}
    monkeypatch.setattr(
        backend, "GPIO_DEVICES", chips(tmp_path, **others, **{f"gpiochip{number}": header})
    )
    assert backend.header_chip() == number


def test_lgpio_opens_that_chip_from_a_folder_that_cannot_be_written(tmp_path):
    assert on_a_pi(tmp_path, LGPIO) == "opened chip 15\n"


def test_an_empty_lgpio_names_the_apt_package(tmp_path):
    assert "sudo apt install python3-lgpio" in on_a_pi(tmp_path, "")


def test_mock_pins_only_when_asked_for(monkeypatch):
    monkeypatch.setattr(backend, "on_a_pi", lambda: False)
    with pytest.raises(PinFault, match="shutbox sim"):
        backend.pin_factory("auto")
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    assert type(backend.pin_factory("auto")).__name__ == "MockFactory"


def test_a_pin_that_is_taken_is_named():
    factory = backend.pin_factory("mock")
    holder = Switches(Pins(levers=(), roll=23), factory)
    with pytest.raises(PinFault, match="GPIO23 cannot be used"):
        Switches(Pins(), factory)
    holder.close()
    assert Switches(Pins(), factory).read() == 0b111_111_111
