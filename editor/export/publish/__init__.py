"""Scenarios on paper and on the web: sheets, booklets, a web page, and all that a game at a table needs.

`content` gives a scenario's text, as `blocks`. `web` sets those as HTML, and `typeset` and `flow` set
them on `pages`. The window and the commands import this package early, so it imports nothing itself.
"""
