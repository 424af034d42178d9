"""A campaign's CPU time beside that of its battles: python benchmarks/campaigns.py [CAMPAIGN] [RUNS]

After each run, the same battles are played as they are printed, with none of the campaign's rules. Both start cold.
"""

import gc
import sys
import time

from hexwright.engine.analysis.campaign_figures import figures_of, findings, tables
from hexwright.engine.analysis.campaigns import Simulation
from hexwright.engine.analysis.stats import with_span
from hexwright.engine.bots.playing import play
from hexwright.engine.play.campaigns.checks import prepare
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.campaign_files import open_campaign


def main(name: str = "normandy", runs: str = "300") -> Simulation:
    gc.set_threshold(50_000)  # As the workers of a batch do.
    simulation = Simulation(prepare(open_campaign(name).campaign)[0])
    start, whole = time.process_time(), 0.0
    printed = {id_: assemble(scenario) for id_, scenario in simulation.plan.scenarios.items()}
    for number in range(int(runs)):
        before = time.process_time()
        simulation.add(simulation.job(number, 1)())
        whole += time.process_time() - before
        for fought in simulation.runs[-1].battles:
            play(printed[fought.battle], number)
    battles, figures = time.process_time() - start - whole, figures_of(simulation)
    print(f"{name}: {whole:.1f} CPU-seconds for {runs} runs, {whole / battles:.2f} times their battles")
    print(", ".join(f"{side} {with_span(figures.score.win_rate(n))}" for n, side in enumerate(figures.names)))
    for table in tables(figures):
        print(*(" | ".join(cell.text for cell in row.cells) for row in table.rows), sep="\n")
    print(*(finding.text for finding in findings(figures)), sep="\n")
    return simulation


if __name__ == "__main__":
    main(*sys.argv[1:])
