"""Drop-in events: people join one long game, command a unit each, are knocked out and sign up again."""
