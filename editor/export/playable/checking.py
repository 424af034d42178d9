"""Which scenarios a page can play. The page itself validates nothing."""

from collections.abc import Callable, Sequence

from hexwright.engine.checks import Unplayable, prepare_with_warnings
from hexwright.engine.core import plugins
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.rules.hosted import roster
from hexwright.schema.base.problems import HexwrightError, quoted
from hexwright.schema.catalog import art_sets
from hexwright.schema.catalog.rulebook import SEAMS, rules_for
from hexwright.schema.model.scenario import Scenario


def playable_setups(scenarios: Sequence[Scenario], warn: Callable[[str], object]) -> dict[int, Setup]:
    """By their places. An event among others is left to be read. Raises `HexwrightError`."""
    setups = {}
    for number, scenario in enumerate(scenarios):
        setup = _prepared(scenario, warn)
        if not roster.is_event(Game(setup)):
            setups[number] = setup
            continue
        cause = f"{scenario.title} is an event, which needs a referee and cannot be played in a page."
        if not setups and number == len(scenarios) - 1:
            raise HexwrightError(cause)
        warn(f"{cause} Its sheet is there to read.")
    return setups


def _prepared(scenario: Scenario, warn: Callable[[str], object]) -> Setup:
    rules = rules_for(scenario)
    for seam in SEAMS:
        name = getattr(rules, seam).use
        if (package := plugins.package_of(seam, name)) not in (None, "hexwright"):
            raise HexwrightError(
                f"{scenario.title} needs the plug-in {plugins.GROUPS[seam]} {quoted(name)}"
                f"{f', from {package}' * bool(package)}. A page can play only the built-in rules and house rules."
            )
    try:
        setup, warnings = prepare_with_warnings(scenario)
    except Unplayable as error:
        raise HexwrightError(f"{scenario.title}: {error}") from None
    # The sheet tells of the art.
    told = {problem.message for problem in art_sets.problems(scenario)}
    for warning in (each for each in warnings if each.message not in told):
        warn(f"{scenario.title}: {warning.message}")
    return setup
