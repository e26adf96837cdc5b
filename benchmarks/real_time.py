"""The real `shutbox run` against the baseline, in real time. Linux only."""

import compileall
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import shutbox
from shutbox.sim.controller import Controller

CONTENDERS = ("shutbox", "baseline")
SPEEDS = (100_000, 400_000)
STARTS = 15


class Run(NamedTuple):
    """`changes` holds, for each message that altered the picture, when the last such byte came."""

    began: float
    notes: list[tuple[float, str, str]]
    changes: list[tuple[float, int]]

    def times(self, word: str) -> list[float]:
        return [at for at, said, _ in self.notes if said == word]

    def figure(self, word: str) -> float:
        return next(float(detail) for _, said, detail in self.notes if said == word)


def run(
    who: str, hertz: int, exercise: str, prepare: Callable[[Path], object] | None = None
) -> Run:
    with TemporaryDirectory() as folder:
        if prepare:
            prepare(Path(folder))
        command = [sys.executable, "-W", "ignore", "-m", "benchmarks.contender"]
        began = time.monotonic()
        subprocess.run([*command, who, str(hertz), exercise, folder], check=True, timeout=300)
        lines = [line.split(" ") for line in Path(folder, "log").read_text().splitlines()]
    notes = [(float(at), word, detail) for at, word, detail in lines]
    return Run(began, notes, list(_changes(notes, hertz)))


def first_picture(done: Run) -> float:
    """Seconds from the start of the process until the first picture is complete."""
    until = done.times("tap")[0]
    return max(at for at, _ in done.changes if at < until) - done.began


def latencies(done: Run) -> list[float]:
    edges = pairwise([*done.times("lever"), float("inf")])
    return [max(at for at, _ in done.changes if edge < at < end) - edge for edge, end in edges]


def frame_rate(done: Run) -> float:
    """A frame is sent from the top down, so each jump back up begins another."""
    tumble = [change for change in done.changes if change[0] > done.times("tap")[0]]
    frames = [at for (_, above), (at, row) in pairwise(tumble) if row < above]
    # The last one is the dice at rest.
    return (len(frames) - 2) / (frames[-2] - frames[0])


def main() -> None:
    # As pip leaves it.
    compileall.compile_dir(Path(shutbox.__file__).parent, quiet=1)
    print("| measure | shutbox | baseline | ratio |\n|---|---|---|---|")
    flips = {hertz: [run(who, hertz, "flip") for who in CONTENDERS] for hertz in SPEEDS}
    for hertz, runs in flips.items():
        waits = [[1000 * wait for wait in latencies(done)] for done in runs]
        _row(f"lever to pixel, median, {hertz // 1000} kHz", "ms", *map(median, waits))
        _row("the same, 99th percentile", "ms", *(quantiles(w, n=100)[98] for w in waits))
    for hertz in SPEEDS:
        rolls = [[run(who, hertz, "roll") for who in CONTENDERS] for _ in range(STARTS)]
        starts = (
            median(1000 * first_picture(one) for one in runs) for runs in zip(*rolls, strict=True)
        )
        _row(f"start to first picture, {hertz // 1000} kHz", "ms", *starts)
        _row(
            f"tumble, {hertz // 1000} kHz",
            "frames/s",
            median(frame_rate(ours) for ours, _ in rolls),
        )
    _row("resident memory", "MB", *(done.figure("resident") / 1e6 for done in flips[SPEEDS[0]]))
    for state in ("awake", "asleep"):
        _row(f"processor, {state}", "%", 100 * run("shutbox", SPEEDS[0], state).figure("busy"))


def _row(measure: str, unit: str, ours: float, baseline: float | None = None) -> None:
    against = f"{baseline:.1f} {unit} | {ours / baseline:.2f}" if baseline else " | "
    print(f"| {measure} | {ours:.1f} {unit} | {against} |", flush=True)


def _changes(notes: list[tuple[float, str, str]], hertz: int) -> Iterator[tuple[float, int]]:
    """Each with the page of the panel that it altered."""
    panel = Controller()
    shown = panel.picture().tobytes()
    for ended, word, detail in notes:
        message = bytes.fromhex(detail) if word == "bus" else b""
        last = None
        for left, byte in zip(reversed(range(len(message) - 1)), message[1:], strict=True):
            panel.i2c_write(bytes([message[0], byte]))
            if (picture := panel.picture().tobytes()) != shown:
                altered = int.from_bytes(picture) ^ int.from_bytes(shown)
                page = 7 - ((altered & -altered).bit_length() - 1) // 1024
                last, shown = (ended - 9 * left / hertz, page), picture
        if last:
            yield last


if __name__ == "__main__":
    main()
