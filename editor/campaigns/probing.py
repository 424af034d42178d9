"""What a campaign's rules can say at some place: put a formula there, and see how it is read. No Qt."""

from collections.abc import Sequence

from hexwright.editor.modes.rules.probing import Prospect, Reading
from hexwright.editor.widgets.choices import in_words
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.language.formulas.values import HEX, TRUTH, UNIT
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.engine.play.campaigns.stages import ANYWHERE, ON_THE_BOARD, Stage
from hexwright.schema.base.data import Data, KeyPath
from hexwright.schema.base.records import fields_of
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.model.campaigns import EACH, END, Campaign
from hexwright.schema.model.scripts import VERBS, Effect

_PROBE = "what_can_be_said_here"
_CALLED_BY = {"tables": "roll_on", "choices": "offer", "scripts": "run"}


def _board_at(campaign: Campaign, path: KeyPath) -> str:
    """The id of a battle on whose board the effects at a place happen. Nothing if they are away from any."""
    if path[0] == "battles":
        battle = campaign.battles[int(path[1])]
        if path[2] == "next":
            return to if (to := battle.links[int(path[3])].to) != END else ""
        return battle.id * (path[2] != "after")
    if trigger := campaign.triggers.get(str(path[1])) if path[0] == "triggers" else None:
        return next(iter(trigger.battles), campaign.first) * (trigger.when == "before-battle")
    return campaign.first * (path[0] in _CALLED_BY)


def idle_verbs(campaign: Campaign, path: KeyPath) -> frozenset[str]:
    return frozenset(VERBS).difference(ANYWHERE, ON_THE_BOARD if _board_at(campaign, path) else ())


def _stages(campaign: Campaign, plan: Plan, board: str) -> list[Stage]:
    """Only one battle is compiled, since a menu is waiting."""
    probed = Plan(
        campaign, {id_: it for id_, it in plan.scenarios.items() if id_ == (board or campaign.first)}
    )
    return [*(each.stage for each in probed.all_boards().values()), probed.camp]


def _read(campaign: Campaign, plan: Plan, path: KeyPath, probe: Data) -> dict[str, tuple[Compiler, str]]:
    """How each formula was read."""
    board = _board_at(campaign, path)
    campaign = set_at(campaign, path, probe)
    if path[0] == "triggers":
        campaign = set_at(campaign, (*path[:2], "enabled"), True)
    elif verb := _CALLED_BY.get(str(path[0])):
        # One that nothing calls is not read at all.
        campaign = set_at(campaign, ("triggers", _PROBE), {"side": EACH, "do": [{verb: path[1]}]})
    stages = _stages(campaign, plan, board)
    return {text: how for stage in stages for text, how in stage.formulas.read.items()}


def lacks_side(campaign: Campaign, plan: Plan, path: KeyPath) -> bool:
    """Whether the effect at a place would be right if only it said whose it is."""

    def faults(draft: Campaign) -> int:
        stages = _stages(draft, plan, _board_at(draft, path))
        return sum(fault.path[: len(path)] == path for stage in stages for fault in stage.problems)

    found = faults(campaign)
    return found > 0 and faults(set_at(campaign, (*path, "for"), "winner")) < found


def _reading(how: tuple[Compiler, str], context: Context) -> Reading:
    for name, word in how[0].names.items():
        if word.kind in (UNIT, HEX) and not context.noun(name):
            context = context.giving(name, word.kind, in_words(name).lower())
    return Reading(*how, context)


def reading_at(campaign: Campaign, plan: Plan, path: KeyPath, context: Context) -> Reading:
    return _reading(_read(campaign, plan, path, _PROBE).get(_PROBE, (plan.camp.sided, TRUTH)), context)


def prospects(
    campaign: Campaign, plan: Plan, path: KeyPath, script: Sequence[Data], context: Context
) -> dict[str, Prospect]:
    """For each verb that is a formula. `roll` is left out, as it would give the others a name."""
    verbs = (verb for verb in (*ANYWHERE, *ON_THE_BOARD) if verb != "roll")
    probes = {verb: f"{_PROBE}_{verb}" for verb in verbs if "x-formula" in fields_of(Effect)[verb].schema()}
    read = _read(campaign, plan, path, [*script, *({verb: probe} for verb, probe in probes.items())])
    return {
        verb: Prospect(_reading(read[probe], context), "") for verb, probe in probes.items() if probe in read
    }
