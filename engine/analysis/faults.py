"""Rules that the games left out: those that the engine does not apply, and those that broke in a bot's trial."""

from collections.abc import Iterable, Mapping

from hexwright.engine.checks import dead
from hexwright.schema.base.problems import Problem


def unapplied(problems: Iterable[Problem]) -> list[Problem]:
    def is_left_out(problem: Problem) -> bool:
        is_in_rules = problem.path[:1] in (("rules",), ("variants",), ("ruleset",))
        return problem.code in ("not-enforced", *dead.CODES) or (
            problem.code == "unknown-key" and is_in_rules
        )

    return [problem for problem in problems if problem.severity == "warning" and is_left_out(problem)]


def first_of(*faults: Mapping[str, int]) -> dict[str, int]:
    """Each fault of some `Setup.trial_faults` once, with its earliest seed."""
    found: dict[str, int] = {}
    for each in faults:
        found.update({cause: min(seed, found.get(cause, seed)) for cause, seed in each.items()})
    return found


def trial_warnings(faults: Mapping[str, int]) -> list[Problem]:
    return [
        Problem(
            "warning", "trial-fault", f"A rule broke down as a bot tried it out, with seed {seed}: {cause}"
        )
        for cause, seed in faults.items()
    ]
