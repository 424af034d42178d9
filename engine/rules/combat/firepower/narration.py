"""Squad combat in words: its lines of the log, and its rules."""

from hexwright.engine.base.words import counted
from hexwright.engine.core.actions import Event
from hexwright.engine.rules.combat.firepower.settings import Numbers

_LINES = {
    "marched": "{unit} move{s} from {hex} to {to}.",
    "attacked": "{unit} at {hex} attack{s} {target} at {to} ({text}, {amount}+): {faces}.",
    "shelled": "{unit} at {hex} shell{s} {to} ({text}, {amount}+): {faces}.",
    "barrage": "Shells fall on {to} ({amount}+): {faces}.",
    "shot": "{text} falls on {hex} ({amount}+): {faces}.",
    "joined": "{unit} at {hex} join{s} in.",
    "suppressed": "{unit} at {hex} {be} {text}.",
    "recovered": "{unit} at {hex} {be} now {text}.",
    "repaired": "{unit} at {hex} {be} repaired: {text}.",
    "revealed": "{unit} {be} revealed at {hex}.",
    "watching": "{unit} at {hex} prepare{s} op fire.",
    "stood-down": "{unit} at {hex} leave{s} op-fire mode.",
    "rested": "{unit} at {hex} do{es} nothing.",
    "fortified": "{unit} get{s} into the {text} at {hex}.",
    "unfortified": "{unit} leave{s} the fortification at {hex}.",
    "boarded": "{unit} board{s} a transport at {hex}.",
    "unloaded": "{unit} get{s} out at {hex}.",
    "transferred": "{unit} at {hex} pass{es} a figure to another squad.",
    "took-over": "{text} abandons the tank at {hex} and takes over {target} at {to}.",
    "cornered": "{unit} at {hex} cannot retreat.",
    "assault-won": "The assault on {to} succeeds.",
    "assault-lost": "The assault on {to} is thrown back.",
}


def line_for(event: Event) -> str | None:
    kind, hits = event.kind, counted(event.amount, "hit") if event.amount else "no hits"
    if kind == "moved":
        # A move is told once, when it ends or is interrupted.
        return "" if event.text == "move" else None
    if kind == "defended":
        dice = ": {faces}{text}" if event.words else ""
        return f"{{unit}} at {{hex}} defend{{s}}{dice}. That leaves {hits}."
    if kind == "fought-back":
        return f"The defenders fight back: {{faces}}. That is {hits}."
    if kind == "mined":
        return (
            f"{{unit}} run{{s}} onto the mines at {{hex}}{': {faces}' * bool(event.words)}. That is {hits}."
        )
    if kind == "damaged" and event.words:
        return f"{{unit}} at {{hex}} take{{s}} {hits}: {{text}}."
    if kind == "assigned":
        return "{unit} at {hex} get{s} {faces}." if event.words else "{unit} at {hex} get{s} a token."
    if kind == "drifted":
        where = f"{counted(event.amount, 'hex')} {{text}}, to {{to}}" if event.amount else "none"
        return f"Drift from {{hex}} ({{faces}}): {where}."
    return _LINES.get(kind)


def sentences(numbers: Numbers) -> list[str]:
    light, heavy, removed = (*numbers.hit_steps, 99, 99, 99)[:3]
    return [
        "A unit that acts does one thing: advance, concentrated fire, fire and movement, assault, prepare op "
        "fire, or a special action. It is then fatigued until the round ends.",
        f"An attack rolls a die for each point of firepower. A die succeeds on {numbers.close_roll}+ next to the "
        f"target, on {numbers.normal_roll}+ within range and on {numbers.long_roll}+ within twice the range. "
        f"Higher ground adds {numbers.high_ground_range} to the range.",
        f"The target rolls its armor and cover, and each {numbers.defence_roll}+ cancels a success. The rest are "
        "hits. A normal hit costs a squad one figure.",
        f"In one attack, {counted(light, 'suppressive hit')} pins a squad, {heavy} disrupt it and {removed} rout "
        "it. The same numbers give a vehicle light damage, heavy damage or its end. A unit already shaken is "
        "that much nearer the end.",
        "A pinned or disrupted squad neither moves nor fires, but an officer lets a pinned one fire at half. "
        "Light damage costs 1 movement point and 1 armor. Heavy damage stops a vehicle and halves its fire.",
        "Other fresh units may join concentrated fire at half firepower. The worst range among them counts.",
        f"Fire and movement is at half firepower, without long range or heavy weapons. It costs a squad "
        f"{counted(numbers.squad_fire_cost, 'movement point')} and a vehicle {numbers.vehicle_fire_cost}.",
        "A unit in op-fire mode may fire at an enemy as it enters a hex, and is then fatigued. A mover that is "
        "pinned or damaged stops.",
        f"A squad with {counted(numbers.assault_cost, 'movement point')} left may assault an adjacent hex, helped "
        f"by up to {numbers.assault_support} others. Both sides hit on {numbers.assault_roll}+, and only the "
        "defender has cover. With more hits than it takes, the attacker drives the defenders out.",
        f"A hex holds {counted(numbers.stacking, 'unit')}, no more than {numbers.vehicle_stacking} of them "
        f"vehicles. Going up a level costs {numbers.climb_cost} more off the road; two at once cannot be done.",
        "Units never block sight. A line along a hex edge is clear if either side of it is.",
        "A concealed unit is revealed when it attacks, is hit, is next to an enemy, or is seen with no cover. "
        "Until then only area attacks can hit it.",
        "As a round ends, units become fresh, pins lift, disrupted squads become pinned, and smoke clears.",
    ]
