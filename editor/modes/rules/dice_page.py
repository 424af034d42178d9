"""The faces of the battle die, the hands, and the make-up of the deck."""

from collections import Counter
from functools import partial

from hexwright.editor.art.icons import die_icon
from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.page import Page, card
from hexwright.editor.modes.rules.tally import DeckTally, Tally
from hexwright.editor.widgets.basic import label, push_button, say
from hexwright.editor.widgets.choices import in_words
from hexwright.editor.widgets.form import Edit
from hexwright.editor.widgets.layouts import Grow, column, holding, row, scrolling
from hexwright.editor.widgets.records import RecordForm
from hexwright.engine.base.words import counted
from hexwright.schema.edits.keyed import set_at, unused_id
from hexwright.schema.model.scenario import Side

_HAND = {"cards": {"title": "Cards in hand"}, "draws": {"x-blank": "1 card a turn"}}


class DicePage(Page):
    def __init__(self, controller: RulesController) -> None:
        super().__init__(controller)
        self._faces = Tally(
            self._set_face, self._edit_face, lambda face: die_icon(face, controller.stack.rules)
        )
        self._cards = DeckTally(controller)
        self._faces.setObjectName("die")
        self._die_heading, self._deck_heading = label(role="heading"), label(role="heading")
        self._trouble = label(role="warning")
        self._add = push_button("Add a face…", self._add_face, "Then say, under Units, whom it hits.")
        self._hands = [
            (label(role="heading"), RecordForm(Side, keys=tuple(_HAND), patches=_HAND)) for _ in (0, 1)
        ]
        for number, (_, form) in enumerate(self._hands):
            form.setObjectName(f"hand-{number}")
            form.edited.connect(partial(self._set_hand, number))
        die = card(self._die_heading, self._faces, self._trouble, holding(row(self._add, None)))
        self._hand_cards = [card(*hand) for hand in self._hands]
        self._deck = card(self._deck_heading, self._cards)
        left, right = column(die, *self._hand_cards, None, spacing=8), column(self._deck, None)
        self.setLayout(column(scrolling(row(Grow(left), Grow(right), margin=(0, 0, 6, 0), spacing=8))))

    def refresh(self) -> None:
        controller, stack = self.controller, self.controller.stack
        die, usual = Counter(stack.rules.die), Counter(stack.beneath.die)
        later = stack.overriding_variant(("die",))
        names = {face: self._name_of(face) for face in (*usual, *die)}
        fixed = dict.fromkeys(names, f"The variant {later.title} decides this.") if later else {}
        self._faces.show_counts(names, die, usual, fixed)
        self._add.setEnabled(later is None)
        self._die_heading.setText(f"The battle die: {counted(die.total(), 'face')}")
        faults = [p for p in controller.document.problems if "die" in p.path or "die face" in p.message]
        say(self._trouble, "\n".join(dict.fromkeys(problem.message for problem in faults)))
        sides, cards = controller.scenario.sides, stack.rules.command_cards
        for number, (heading, form) in enumerate(self._hands):
            self._hand_cards[number].setVisible(number < len(sides))
            if number < len(sides):
                heading.setText(f"The hand of {sides[number].title}")
                form.show_records([sides[number]])
        self._deck.setVisible(bool(cards))
        self._deck_heading.setText(f"The deck: {counted(sum(each.count for each in cards.values()), 'card')}")
        self._cards.show_deck("")

    def _name_of(self, face: str) -> str:
        faces = self.controller.stack.rules.faces
        return faces[face].name if face in faces else in_words(face)

    def _edit_face(self, face: str) -> None:
        if face not in self.controller.stack.rules.faces:
            self.controller.put(f"Name the face {face}", ("faces", face), {"name": in_words(face)})
        self.controller.go_to(("faces", face))

    def _set_face(self, face: str, count: int) -> None:
        stack = self.controller.stack
        die = Counter(stack.rules.die)
        die[face] = count
        faces = None if die == Counter(stack.beneath.die) else list(die.elements())
        self.controller.put("Change the die", ("die",), faces, ("die", face))

    def _add_face(self) -> None:
        if name := (self.controller.shell.ask("Add a face", "What does the face show?") or "").strip():
            face = unused_id(name, set(), "face")
            self._set_face(face, self.controller.stack.rules.die.count(face) + 1)

    def _set_hand(self, number: int, edit: Edit) -> None:
        scenario = set_at(self.controller.scenario, ("sides", number, *edit.path), edit.value)
        self.controller.commit(f"Change the hand of {scenario.sides[number].title}", scenario, edit.run)
