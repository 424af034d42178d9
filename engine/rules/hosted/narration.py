"""An event in words: its lines of the log, and its rules. In a line, `faces` is the player's name."""

from hexwright.engine.base.words import counted, listed
from hexwright.engine.core.actions import Event
from hexwright.engine.rules.hosted.settings import EventRules
from hexwright.schema.model.factions import Faction
from hexwright.schema.model.rules import Rules

_LINES = {
    "signed-up": "{faces} signs up{text}.",
    "enlisted": "{faces} joins the {side}.",
    "squad-die": "{faces} rolls {text}.",
    "squad-rolled": "{faces} commands: {text}.",
    "seated": "{faces} takes a seat.",
    "rally-points": "The rally points are at {text}.",
    "order-drawn": "The order for turn {amount}: {faces}.",
    "called": "Turn {amount}: {faces}",
    "board-rolled": "{faces} rolls {text} for the board.",
    "no-landing": "{faces} finds nowhere to land, and drifts again.",
    "landed": "{faces} arrives at {text}.",
    "sat-out": "{unit} has no action this turn: {text}.",
    "spent": "{faces} spends {text}.",
    "supply-rolled": "{faces} rolls for supplies: {text}.",
    "supply-left": "{faces} leaves the supplies.",
    "supplied": "{faces} now commands: {text}.",
    "knocked-out": "{faces} is knocked out.",
    "withdrew": "{faces} leaves the event.",
    "turn-started": "",
    "ordered": "",
}


def line_for(event: Event) -> str | None:
    if event.kind == "called" and not event.words:
        return "Turn {amount}: {unit}"
    if event.kind == "landed" and event.unit >= 0:
        # On the screen, the unit's own arrival has been told.
        return ""
    return _LINES.get(event.kind)


def describe_faction(rules: Rules, faction: Faction) -> str:
    def name(table: str, key: str) -> str:
        return rules.name_of(table, key) if key else "…"

    limits = listed(f"{most} × {name('figures', key)}" for key, most in faction.limits.items())
    allowed = [
        f"at most {limits}" * bool(limits),
        "one kind of heavy weapon" * (not faction.mixed_weapons),
        "one specialization, and none with a heavy weapon",
    ]
    found = [
        f"a new squad is rolled on the table {name('tables', faction.table)} until it is full.",
        f"It may have {'; '.join(filter(None, allowed))}.",
        "What breaks a limit, or does not fit, is rolled again.",
        f"It drops on a board picked by a d{faction.board_die}, with high drift from the middle hex."
        if faction.arrives == "drop"
        else "It comes on at an entry hex of its player's choice.",
        f"At a rally point it may roll on the table {name('tables', faction.supply)}." * bool(faction.supply),
    ]
    return " ".join(filter(None, found))


def sentences(rules: EventRules) -> list[str]:
    settings, rollers = rules.settings, [roller for roller in rules.rollers if roller]
    fire = "Fresh friends may join in an attack, and lose their own action by it."
    found = [
        f"Each turn, every {'player' if rollers else 'unit'} has one go, in an order that is drawn afresh. A "
        "fresh unit takes one action. One in op-fire mode stays in it until it fires or its next go comes.",
        fire if settings.combined_fire else "Units do not combine their fire in an action.",
        "As the turn ends, units become fresh.",
    ]
    if not rollers:
        return found
    found = [
        f"There {'is' if settings.seats == 1 else 'are'} {counted(settings.seats, 'seat')}, and each player "
        "commands one unit. The others wait on the roster, and take the free seats in order as a turn starts.",
        "A newcomer joins the side with fewer units, on the table and the roster together, and rolls a squad on "
        "its table. A tie is drawn by lot.",
        *found,
        "A new unit comes on at the start of its player's go. A squad is then fatigued, unless it has an "
        "officer. A vehicle is fresh.",
        "A player whose unit is eliminated is knocked out. They keep their points, and may sign up again.",
    ]
    supplied = [roller.faction.name for roller in rollers if roller.faction.supply]
    if supplied and settings.rally_points:
        found.append(
            f"{listed(supplied)}: a squad that ends its go on one of the "
            f"{counted(settings.rally_points, 'rally point')}, placed at random, may spend "
            f"{counted(settings.supply_cost, 'point')} on one roll for supplies, and take or leave them. A crew "
            f"replaces figures of the player's choice. {counted(settings.replacement_cost, 'point')} replace all "
            "its lost figures."
        )
    return found
