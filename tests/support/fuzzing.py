"""Seeded damage to files, and what must hold for whatever is still read."""

import contextlib
import copy
import os
import re
from random import Random

from hexwright.api import Game
from hexwright.editor.export.pictures import map_image
from hexwright.engine.bots import make_bot
from hexwright.engine.checks import validate
from hexwright.engine.core.actions import BrokenRule
from hexwright.engine.text.narration import tell
from hexwright.schema.base.problems import errors_in
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.opening import source_of

EFFORT = int(os.environ.get("HEXWRIGHT_FUZZ", "1"))
"""Set it to 30 for a long hunt."""

NUMBERS = [0, 0, 1, 1, 2, -1, 9, 20, 30, 99, 999, 0.5, "1e99", 10**17]
JUNK = [
    None,
    True,
    False,
    "",
    " ",
    "x",
    "A1",
    "ZZ99",
    "Прохоровка",
    "{x}",
    [],
    {},
    [[]],
    [None],
    {"": {}},
    *NUMBERS,
]
SCRAPS = [
    "",
    " ",
    "\n",
    "\t",
    ",",
    ";",
    '"',
    "<",
    "-",
    ".",
    "0",
    "-1",
    "nan",
    "inf",
    "1e999",
    "9" * 30,
    "é",
    "²",
    "٣",
]


def chances(count):
    """So many seeded generators, times the effort. A failure shows the last seed printed."""
    for seed in range(count * EFFORT):
        print("seed", seed)
        yield Random(seed)


def places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def spoilt_data(data, chance, most=3):
    """A copy with a few values lost, doubled or replaced: as a rule by ones that could pass validation."""
    data = copy.deepcopy(data)
    for _ in range(chance.randint(1, most)):
        everywhere = list(places(data))
        holder, key = chance.choice(everywhere)
        how, kind = chance.randrange(10), type(holder[key])
        if how < 2 and len(everywhere) > len(list(places([holder[key]]))):
            del holder[key]
        elif how < 3 and isinstance(holder, list):
            holder.append(copy.deepcopy(holder[key]))
        elif how < 8 and kind in (int, float):
            holder[key] = chance.choice(NUMBERS)
        elif how < 8:
            alike = [(at, it[at]) for it, at in everywhere if type(it[at]) is kind]
            same_key = [each for each in alike if each[0] == key]
            holder[key] = copy.deepcopy(
                chance.choice(same_key if how < 7 and len(same_key) > 1 else alike)[1]
            )
        else:
            holder[key] = copy.deepcopy(chance.choice(JUNK))
    return data


def spoilt_text(text, chance):
    words = re.findall(r"\w+|.|\n", text)
    for _ in range(chance.randint(1, 3)):
        words[chance.randrange(len(words))] = chance.choice(chance.choice([SCRAPS, words]))
    return "".join(words)


def spoilt_bytes(content, chance):
    at = chance.randrange(len(content))
    return (
        content[:at]
        + chance.randbytes(chance.randint(0, 2))
        + content[at + chance.choice([1, 1, 1, 9, 10**6]) :]
    )


def assert_usable(scenario, chance, steps=25):
    """It is saved whole and drawn, and played unless it has errors. Gives whether it was played."""
    saved = read_scenario(source_of(scenario).data)
    assert write_record(saved) == write_record(scenario)
    assert not map_image(scenario, rules_for(scenario), 120).isNull()
    if errors_in(validate(scenario)):
        return False
    # A formula that cannot be worked out stops the game with its name.
    with contextlib.suppress(BrokenRule):
        game, bots = Game(scenario, chance.randrange(99)), {}
        for _ in range(steps * min(EFFORT, 8)):
            if player := game.to_act:
                if player not in bots:
                    bots[player] = make_bot(chance.choice(["greedy", "random"]), 1, player)
                assert game.legal_actions() and game.decision.prompt(game)
                for event in game.apply(bots[player].choose(game.view(player))):
                    tell(game, event)
    return True
