"""What mypyc gives: python benchmarks/compiled.py [GAMES]

It compiles the hot modules in a copy of the engine, and has that and the plain one play the same Sword Beach
games, in turns of ten so that both meet the same load. It needs the `lint` extra, setuptools and a C compiler.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOT = {
    "": "chance game pieces playing table view",
    "board": "grid movement tiles travel",
    "bots/greedy": "cards crowding field judgement",
    "combat/symbol_dice": "aiming model",
    "command/cards": "allowance deck",
    "victory": "objectives",
}
"""Left out: decisions and settings, which are dataclasses that mypyc misreads, and the cached ground."""
TURN = 10
PLAYER = """
import gc, sys, time
from hexwright.engine import game, playing
from hexwright.engine.checks import prepare
from hexwright.schema.opening import open_scenario

setup = prepare(open_scenario("sword-beach").scenario)
gc.set_threshold(50_000)
print(game.__file__.endswith(".py"), flush=True)
for line in sys.stdin:
    started = time.process_time()
    games = [playing.play(setup, seed) for seed in range(*map(int, line.split()))]
    print(time.process_time() - started, [(each.turns, each.scores) for each in games], flush=True)
"""


def compile_into(folder: Path) -> int:
    for part in ("engine", "scenarios", "schema"):
        shutil.copytree(ROOT / part, folder / "hexwright" / part)
    files = [f"hexwright/engine/{inner}/{name}.py" for inner, names in HOT.items() for name in names.split()]
    command = [sys.executable, "-m", "mypyc", "--explicit-package-bases", *map(os.path.normpath, files)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    return len(files)


def player(path: str) -> "subprocess.Popen[str]":
    pipe, surroundings = subprocess.PIPE, {**os.environ, "PYTHONPATH": path}
    return subprocess.Popen(
        [sys.executable, "-P", "-c", PLAYER], stdin=pipe, stdout=pipe, text=True, env=surroundings
    )


def answer(process: "subprocess.Popen[str]", question: str = "") -> str:
    assert process.stdin and process.stdout
    process.stdin.write(question)
    process.stdin.flush()
    return process.stdout.readline().strip() or sys.exit("A player has broken down.")


def main(games: str = "1000") -> None:
    starts, seconds = range(0, int(games), TURN), [0.0, 0.0]
    with tempfile.TemporaryDirectory() as folder:
        modules = compile_into(Path(folder))
        with player("") as plain, player(folder) as compiled:
            if (answer(plain), answer(compiled)) != ("True", "False"):
                sys.exit("The compiled modules were not the ones loaded.")
            for start in starts:
                rows = [answer(each, f"{start} {start + TURN}\n").split(" ", 1) for each in (plain, compiled)]
                if rows[0][1] != rows[1][1]:
                    sys.exit(f"The games from seed {start} differ.")
                seconds = [total + float(row[0]) for total, row in zip(seconds, rows, strict=True)]
    slow, fast = (TURN * len(starts) / each for each in seconds)
    print(
        f"Games per CPU-second: {slow:.0f} plain, {fast:.0f} with {modules} modules compiled ({fast / slow:.2f}×)."
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
