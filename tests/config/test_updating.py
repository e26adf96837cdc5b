import os
from pathlib import Path

import pytest

from shutbox.config import ConfigError, load
from shutbox.config.writing import EXAMPLE, check_writable, update

PINS = (26, 4, 19, 27, 13, 17, 21, 5, 24, 16)
CHANGES = {
    ("game", "levers"): 10,
    ("game", "players"): ['Zoé "Z" #1', "Ben\\"],
    ("pins", "levers"): PINS,
    ("pins", "roll"): 20,
    ("display", "address"): 0x3D,
}
MINE = "# Café\n[game]\nlevers = 9 # nine\nstake = 3\n\n[pins]\nroll = 21\n# the end"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "config.toml"


def updated(path):
    update(path, CHANGES)
    config = load(path)
    assert config.players == ('Zoé "Z" #1', "Ben\\")
    assert config.pins.levers == PINS
    assert config.pins.roll == 20
    assert config.display.address == 0x3D
    assert list(path.parent.iterdir()) == [path]
    return path.read_bytes().decode()


def test_with_no_file_the_examples_own_lines_come_to_life(tmp_path):
    path = tmp_path / "new" / "config.toml"
    lines, example = updated(path).splitlines(), EXAMPLE.read_text().splitlines()
    changed = [new for new, old in zip(lines, example, strict=True) if new != old]
    assert len(changed) == len(CHANGES)
    assert "levers = 10                 # 9, 10, 12; the numbers on the box" in changed
    assert "address = 0x3D              # 0x3C, 0x3D" in changed
    assert path.stat().st_mode & 0o044 == 0o044


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_comments_other_keys_and_line_ends_are_kept(path, encoding, line_end):
    path.write_bytes(MINE.replace("\n", line_end).encode(encoding))
    text = updated(path)
    assert {"# Café", "levers = 10 # nine", "stake = 3", "# the end"} <= set(text.split(line_end))


@pytest.mark.parametrize(
    "text",
    [
        "[Game]\nLEVERS = 9\nStake = 3\n[PINS]\nRoll = 21\n[Display]\nADDRESS = '3c'",
        "[game]\nstake = 3\n[pins]\n[Game]\nLevers = 12",
        "game.stake = 3\npins.roll = 21\ngame.levers = 9",
        "game.stake = 3",
        "pins.hold_time = 1\n[game]\nstake = 3",
        "game = {stake = 3, levers = 9}\npins = {}",
        "[game]\nstake = 3\nplayers = [“Ana”, “Ben”]\nhints = True",
        '[game]\nstake = 3\nplayers = "Ana, Ben"\nlevers = true\n[pins]\nlevers = 17',
        EXAMPLE.read_text().replace("# stake = 1", "stake = 3\nLevers = 12"),
    ],
)
def test_any_way_of_writing_a_key_is_found(path, text):
    path.write_text(text, "utf-8")
    updated(path)
    assert load(path).rules.stake == 3


@pytest.mark.parametrize("count", [9, 12])
def test_comments_inside_a_list_are_kept(path, count):
    items = "".join(f"  {pin}, # wire {pin}\n" for pin in range(4, 4 + count))
    path.write_text(f"[pins]\nlevers = [\n{items}]\n")
    assert "  4, # wire 5\n" in updated(path)


def test_a_value_that_is_already_right_keeps_its_spelling(path):
    path.write_text('[pins]\nroll = "BOARD38"\n')
    assert 'roll = "BOARD38"' in updated(path)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_owner_mode_and_a_link_are_kept(path):
    real = path.with_name("real.toml")
    real.write_text(MINE, "utf-8")
    real.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(real, 1234, 4321)
    path.symlink_to(real)
    before = real.stat()
    update(path, CHANGES)
    after = real.stat()
    assert path.is_symlink()
    assert after.st_ino != before.st_ino
    assert after.st_mode == 0o100640
    assert after.st_uid == before.st_uid
    assert after.st_gid == before.st_gid


def test_a_result_that_would_not_load_is_not_written(path):
    path.write_text("[pins]\nbuzzer = 20\n")
    with pytest.raises(ConfigError, match="GPIO20 cannot serve both") as refused:
        update(path, CHANGES)
    assert refused.value.source == str(path)
    assert path.read_text() == "[pins]\nbuzzer = 20\n"
    assert list(path.parent.iterdir()) == [path]


def test_a_disk_that_fails_leaves_the_old_file(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path.write_text(MINE, "utf-8")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ConfigError, match="No space left"):
        update(path, CHANGES)
    assert [one.read_text("utf-8") for one in path.parent.iterdir()] == [MINE]


def test_a_file_that_needs_sudo_says_so_beforehand(path, monkeypatch):
    def denied(*_):
        raise PermissionError

    path.touch()
    monkeypatch.setattr(Path, "open", denied)
    with pytest.raises(ConfigError, match="try again with sudo"):
        check_writable(path)
