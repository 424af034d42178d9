"""Hosting an event: the referee's screen, the large scoreboard and the standings as a file."""
