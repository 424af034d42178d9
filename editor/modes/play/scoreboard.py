"""Each side's score against its target, what else is known of it, and who plays it."""

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QComboBox, QFrame, QSizePolicy, QWidget

from hexwright.editor.art import ink, medals
from hexwright.editor.art.palette import Livery, livery
from hexwright.editor.modes.play.markers import MarkerList
from hexwright.editor.widgets.basic import combo_box, discard, label, say, tip
from hexwright.editor.widgets.layouts import column, row
from hexwright.engine.base.words import counted
from hexwright.engine.bots import bot_names
from hexwright.engine.core.players import Player
from hexwright.engine.play.playthrough import OPPONENT, PERSON, Playthrough
from hexwright.engine.play.scores import score_of, status_of, top_first
from hexwright.engine.play.tokens import Token, tokens_of

_SLOT, _MOST_SLOTS = 21, 8


class Track(QWidget):
    """A slot for each medal of the target, filled once it is won. Any other score is a bar."""

    def __init__(self, colours: Livery) -> None:
        super().__init__()
        self._colours, self._score, self._target, self._slots = colours, 0, 0, False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(_SLOT, 30)

    def show_score(self, score: int, target: int, slots: bool) -> None:
        self._score, self._target, self._slots = score, target, slots
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        empty = ink.faint(self.palette().placeholderText().color().name(), 0.6)
        with QPainter(self) as painter:
            ink.sharpen(painter)
            if self._target and not self._slots:
                width = self.width() - 2
                won = width * max(0, min(1, self._score / self._target))
                ink.fill(painter, ink.rounded(1, 10, won, 10, 5), medals.GOLD)
                ink.stroke(painter, ink.rounded(1, 10, width, 10, 5), empty, 1)
                return
            step = min(_SLOT, (self.width() - _SLOT) / max(1, self._target - 1))
            for slot in range(self._target):
                with ink.moved(painter, QPointF(_SLOT / 2 + step * slot, 15.5), scale=0.68):
                    if slot < self._score:
                        medals.paint_medal(painter, "temporary", (self._colours,), 1)
                    else:
                        ink.stroke(painter, "O0 3 11.5", empty, 1.5, dash=(3.5, 3.7))


class SidePanel(QFrame):
    seated = Signal(str, str)
    """A player's id, and a bot's name or `PERSON`."""

    def __init__(self, play: Playthrough, side: int) -> None:
        super().__init__()
        self._side, self._active = side, False
        self._colours = livery(play.setup.scenario, play.setup.sides[side].id)
        self._track, self._score = Track(self._colours), label(role="total", wrap=False)
        self._status = label(role="quiet")
        self._face_up = label(role="quiet")
        self._face_up.setCursor(Qt.CursorShape.WhatsThisCursor)
        players = play.setup.teams[side]
        self._seats = {player.id: self._seat_box(player, play) for player in players}
        generals = players[1:] if play.game.command.has_generals else []
        heads = [row(label(e.title, "heading"), self._seats[e.id]) for e in players if e not in generals]
        if generals:
            heads.append(self._generals_row(generals[:: -1 if play.setup.sides[side].seat == "top" else 1]))
        self._markers = MarkerList()
        facts = (row(self._track, self._score), self._status, self._face_up, self._markers)
        self.setLayout(column(*heads, *facts, margin=(16, 6, 8, 6), spacing=1))
        if play.is_event and not play.setup.pieces:
            # The roster says who plays, and the points have no target to be shown against.
            heads[0].addWidget(self._score, 0, Qt.AlignmentFlag.AlignRight)
            for widget in (*self._seats.values(), self._track):
                widget.hide()

    def _generals_row(self, generals: list[Player]) -> QBoxLayout:
        """Side by side, as their commands lie on the screen."""
        places = []
        for general in generals:
            box = self._seats[general.id]
            for index in range(box.count()):
                box.setItemText(index, box.itemText(index).removeprefix("Bot: "))
            box.setFixedWidth(box.fontMetrics().horizontalAdvance("random") + 38)
            title = label(general.title.rpartition(", ")[2].split()[0].capitalize(), "quiet", wrap=False)
            places.append(column(title, box, spacing=0))
        return row(*places, spacing=3)

    def _seat_box(self, player: Player, play: Playthrough) -> QComboBox:
        seats = {PERSON: "Person"} | {name: f"Bot: {name}" for name in bot_names()}
        hint = f"Who plays: {player.title}. It can be changed at any point of the game."
        if by_link := OPPONENT in play.playing.values():
            seats, hint = {PERSON: "You", OPPONENT: "Opponent"}, ""
        box = combo_box(f"Who plays {player.title}", items=seats, hint=hint)
        box.setEnabled(not by_link)
        box.setFixedWidth(box.fontMetrics().horizontalAdvance("Bot: random") + 44)
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.activated.connect(lambda _: self.seated.emit(player.id, box.currentData()))
        return box

    def show_game(self, play: Playthrough, tokens: list[Token], *, is_open: bool, list_cards: bool) -> None:
        game, side, facts = play.game, self._side, play.facts
        self._markers.show_tokens(
            game, [each for each in tokens if (each.kind.per, each.side) == ("side", side)]
        )
        score, target = game.scores[side], facts.targets[side]
        unit, longest = game.victory.unit, max(each or 0 for each in facts.targets)
        self._track.show_score(score, target or 0, unit == "medal" and longest <= _MOST_SLOTS)
        self._score.setText(score_of(play, side))
        lines = status_of(play, side, is_open=is_open)
        if list_cards:
            lines.append(", ".join(play.setup.rules.cards[card].name for card in facts.hands[side]))
        say(self._status, "\n".join(filter(None, lines)))
        cards = facts.face_up[side]
        standing = sum(card.cost is None for card in cards)
        kinds = {"strategy card": len(cards) - standing, "operations card": standing}
        say(self._face_up, ", ".join(counted(count, kind) for kind, count in kinds.items() if count))
        prices = ("" if card.cost is None else f" ({card.cost} CP)" for card in cards)
        told = (f"{card.name}{price}: {card.text}" for card, price in zip(cards, prices, strict=True))
        self._face_up.setToolTip(tip("\n\n".join(told)))
        for player, box in self._seats.items():
            box.setCurrentIndex(box.findData(play.playing[player]))
        self._active = play.player is not None and play.player.side == side
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        shape = ink.rounded(1, 1, self.width() - 2, self.height() - 2, 6)
        with QPainter(self) as painter:
            ink.sharpen(painter)
            ink.fill(painter, shape, palette.button().color().name())
            painter.setClipRect(0, 0, 9, self.height())
            ink.fill(painter, shape, self._colours.colour)
            painter.setClipping(False)
            ink.stroke(
                painter, shape, *(("#d9a521", 2) if self._active else (palette.mid().color().name(), 1))
            )


class Scoreboard(QWidget):
    seated = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self._play: Playthrough | None = None
        self._panels: dict[int, SidePanel] = {}
        self._box = column(spacing=4)
        self._shared = label()
        self._markers = MarkerList()
        self.setLayout(column(self._box, self._shared, self._markers, spacing=4))

    def show_game(self, play: Playthrough, open_sides: frozenset[int], listed: frozenset[int]) -> None:
        """The cards of the `listed` sides are named."""
        if play is not self._play:
            self._play = play
            for panel in self._panels.values():
                discard(panel)
            self._panels = {side: SidePanel(play, side) for side in top_first(play)}
            for panel in self._panels.values():
                panel.seated.connect(self.seated)
                self._box.addWidget(panel)
        tokens = tokens_of(play.game, open_sides)
        for side, panel in self._panels.items():
            panel.show_game(play, tokens, is_open=side in open_sides, list_cards=side in listed)
        self._markers.show_tokens(play.game, [token for token in tokens if token.kind.per == "game"])
        say(self._shared, " · ".join(f"{name}: {text}" for name, text in play.facts.shared.items()))
