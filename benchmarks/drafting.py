"""How long `draft` takes, and how its battles then play: `python benchmarks/drafting.py GEOJSON [LAT,LON]`.

The forces are made up. CPU time includes the workers, except on Windows.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GOAL, FRESH_GAMES = 90, 300
TABLES = {
    "card-battles": """US,1st Battalion,infantry,760
US,2nd Battalion,infantry,610
US,A Company,Shermans,34
US,Field Battery,howitzers,6
German,Kampfgruppe,grenadiers,520
German,Volkssturm,militia,300
German,Flak Battery,flak,4
German,Panzer Company,tanks,14""",
    "squad-battles": """British,7 Platoon,infantry,38
British,8 Platoon,infantry,31
British,Troop,Shermans,2
German,1. Zug,grenadiers,32
German,2. Zug,grenadiers,28
German,MG-Gruppe,MG 42,9""",
    "horse-and-musket": """Prussian,1st Brigade,musketeers,4200
Prussian,Dragoons,dragoons,1300
Prussian,Battery,cannon,12
Austrian,Main Body,infantry,3600
Austrian,Croats,croats,700
Austrian,Battery,guns,10""",
}


def hexwright(*arguments: object) -> dict:
    command = [sys.executable, "-m", "hexwright.cli", *map(str, arguments), "--json"]
    result = subprocess.run(command, capture_output=True, check=False)
    if result.returncode:
        sys.exit(result.stderr.decode(errors="replace"))
    return json.loads(result.stdout)


def children_cpu() -> float:
    return os.times().children_user + os.times().children_system


def main(data: str, centre: str = "50.015,11.51") -> None:
    with tempfile.TemporaryDirectory() as folder:
        table, out = Path(folder, "forces.csv"), Path(folder, "battle.yaml")
        for ruleset, rows in TABLES.items():
            table.write_text(f"side,formation,type,strength\n{rows}\n", "utf-8")
            started, cpu = time.perf_counter(), children_cpu()
            made = hexwright("draft", data, table, "--center", centre, "--ruleset", ruleset, "-o", out)
            wall, cpu = time.perf_counter() - started, children_cpu() - cpu
            fresh = hexwright("balance", out, "--games", FRESH_GAMES, "--seed", 7)
            said, found = (each["win_rate"][made["attacker"]]["value"] for each in (made, fresh))
            print(
                f"{ruleset:17} {wall:4.0f} s (goal {GOAL})   CPU {cpu:4.0f} s   "
                f"the attacker wins {said:.0%}, and {found:.0%} of {FRESH_GAMES} other games"
            )


if __name__ == "__main__":
    if not 1 < len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
