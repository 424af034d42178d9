"""Speed beside another version: python benchmarks/beside.py OTHER_PYTHON [SCENARIO] [GAMES]

OTHER_PYTHON has the other version installed, such as the `.venv/bin/python` of a checkout of 1.0.0.
The two take turns at the same seeds, so that a busy minute slows both.
"""

import subprocess
import sys

_TURNS = 100
_PLAYER = """
import gc, sys, time
from hexwright import api
from hexwright.engine.checks import prepare
try:
    from hexwright.engine.bots.playing import play
except ImportError:
    from hexwright.engine.playing import play

gc.set_threshold(50_000)
setup = prepare(api.load(sys.argv[1]))
for line in sys.stdin:
    start = time.process_time()
    for seed in range(*map(int, line.split())):
        play(setup, seed)
    print(time.process_time() - start, flush=True)
"""


def _seconds(player: "subprocess.Popen[str]", first: int, end: int) -> float:
    assert player.stdin and player.stdout
    print(first, end, file=player.stdin, flush=True)
    return float(player.stdout.readline())


def main(other: str, name: str = "sword-beach", games: str = "1000") -> None:
    count, ours, theirs = int(games), 0.0, 0.0
    step = max(1, count // _TURNS)
    this, that = (
        subprocess.Popen(
            [python, "-P", "-c", _PLAYER, name], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        for python in (sys.executable, other)
    )
    with this, that:
        for first in range(0, count, step):
            ours += _seconds(this, first, min(count, first + step))
            theirs += _seconds(that, first, min(count, first + step))
    print(
        f"{name}: {count / ours:.1f} games per CPU-second beside {count / theirs:.1f}: {theirs / ours:.2f} times"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
