"""A window in Play mode."""

from support.window import words


class Playing:
    def __init__(self, editor):
        self.editor, self.mode, self.keys = editor, editor.window.mode, editor.keys

    @property
    def play(self):
        return self.mode.screen.play

    @property
    def said(self):
        return words(self.mode.tray)

    @property
    def buttons(self):
        return [answer.text for answer in self.mode.tray.asking.question.answers]
