"""Edits: pure functions from one scenario to the next.

What an edit does not touch stays the same object, in the same place, and an edit that changes nothing returns
the scenario that it was given. One that can lose things returns an `Edited`, which says what.
"""
