"""The playable page's Python with no browser: it keeps the elements that the script would show, and clicks them."""

import json
import random
import zlib

from hexwright.editor.export.playable.art import art_of
from hexwright.editor.export.playable.worker.session import Session
from hexwright.engine.checks import prepare
from hexwright.engine.play.codes import for_players, version_of
from hexwright.schema.base.records import write_record


def packed(scenario):
    """What a page holds of a scenario: its version, and itself with its art."""
    data = {"scenario": write_record(for_players(scenario)), "art": art_of(prepare(scenario), scenario)}
    return [version_of(scenario)], [zlib.compress(json.dumps(data).encode(), 1)]


def walk(nodes):
    for node in nodes:
        yield node
        if not isinstance(node, str):
            yield from walk(node[2])


class Page:
    def __init__(self, held):
        self.session, self.regions, self.kept = Session(*held), {}, {}
        self.by_touch, self.pace, self.frame = False, "Instant", None
        self._random = random.Random(1)

    @property
    def play(self):
        return self.session.screen.play

    def ask(self, *command, serial=None):
        request = {"command": command, "serial": serial, "pace": self.pace, "byTouch": self.by_touch}
        reply = json.loads(self.session.handle(json.dumps(request)))
        if keep := reply.get("keep"):
            self.kept[keep["name"]] = self.turn = keep["turn"]
        self.frame = reply.get("frame", self.frame)
        for name, (kept, nodes) in reply.get("frame", {"regions": {}})["regions"].items():
            self.regions[name] = self.regions.get(name, [])[:kept] + nodes
        return reply

    def do(self, *command):
        """And wait for the other side."""
        reply = self.ask(*command)
        assert "problem" not in reply, reply["problem"]
        return self.do("step") and reply if self.frame and self.frame["wait"] is not None else reply

    def text(self, *regions):
        nodes = walk(node for name in regions or self.regions for node in self.regions[name])
        return " ".join(each if isinstance(each, str) else each[1].get("alt", "") for each in nodes)

    def commands(self, region, kind=""):
        found = (each[1] for each in walk(self.regions[region]) if not isinstance(each, str))
        return [json.loads(a["data-do"]) for a in found if "data-do" in a and kind in a.get("class", "")]

    def click_any(self):
        """False once only sending is left to do."""
        buttons = self.commands("question")
        if buttons and buttons[0][0].startswith("-"):
            return False
        eager = self.commands("menu")[:-1] or self.commands("spots", "target")
        choices = (
            eager or self.commands("hand", "playable") + self.commands("spots", "spot") + buttons[-1:] * 2
        )
        self.do(*self._random.choice(choices if self._random.random() < 0.9 or not buttons else buttons))
        return True
