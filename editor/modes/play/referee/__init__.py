"""Refereeing a game: staging a test, and keeping the tally of a match."""
